#!/usr/bin/env bats
# open, look, try, save and mcp: the commands for an agent at a shell.
load ../support/helpers
load ../support/schemas
load ../support/servers
load ../support/agent

setup_file() { share_a_browser; }
setup() { enter_shared_browser; }
teardown_file() { stop_shared_browser; }

@test "each target in the outline presses its own control, in rows, frames and shadow roots" {
	aite open "${SITE}controls.html" --json >page.json
	schema_holds live <page.json
	outline=$(jq -r .outline page.json)
	[[ $outline == *'heading "Controls"'*'"Plain words here.'* && $outline != *Hidden* ]]
	[[ $outline == *'role:button name:"Edit" within:"Qian"'* ]]
	[[ $outline == *'name:"Size" # disabled, holds "Large", options "Small | Large"'* ]]

	jq -r '[.controls[] | select(.kind != "combobox").target] as $targets |
		["alex", "qian", "first twin", "second twin", "odd", "icon", "div", "hinted", "tick", "outer", "shadow", "framed"] |
		to_entries[] | "click \($targets[.key])", "verify title:\"\(.value)\""' page.json | aite try -
}

@test "the outline keeps to its cap, and can be narrowed or continued" {
	run -0 aite open "${SITE}long.html"
	[ "${#output}" -le 4000 ]
	[[ ${lines[-1]} =~ --from\ ([0-9]+)$ ]]
	next=${BASH_REMATCH[1]}
	[ "${lines[-2]}" = "- role:button name:\"Row $((next - 1))\"" ]
	run -0 aite look --from "$next" --max-chars 400
	[ "${#output}" -le 400 ]
	[ "${lines[1]}" = "- role:button name:\"Row $next\"" ]
	aite look --find "row 299|tickets" --json | records_hold '.[0].controls | map(.words) == ["Row 299", "Tickets"]'
	aite look --within role:contentinfo --json | records_hold '.[0].controls | map(.href) == ["/tickets.html"]'
	run -2 aite look --within css:nav
	aite try 'click text:"Row 1"' --look --json | records_hold '.[0].page.controls | map(.words) == ["Stay"]'
}

@test "what worked is saved as a script that passes on another day, and what failed is not" {
	aite open "${SITE}tickets.html" --var who=Ada
	aite try --step "file a ticket" 'set title "bug {{runid}} by Ada"'
	run -1 aite try 'type label:"Title" "{{title}}"' 'click text:"Craete" timeout:100ms' 'reload'
	[[ $output == *'ok     type'*'FAILED click'*'near: button "Create"'* ]]
	aite try 'click text:"Create"' 'capture id css:".id"'
	run -0 aite look --changed
	[[ $output == *'"bug {{runid}} by Ada"'* && $output != *Total* ]]
	aite try --no-keep 'verify text:"Tickets"' --json | schema_holds live
	aite try --step "it is listed" 'verify css:"li" equals:"{{title}} {{id}}"'
	run -2 aite try 'clik text:"Create"'
	[[ $output == *E002* ]]

	run -0 aite save scripts/ticket.aite
	[[ $output == *"aite run --var who=Ada scripts/ticket.aite" ]]
	diff - scripts/ticket.aite <<-END
		test "ticket"
		base ${SITE%/}
		start /tickets.html

		step "file a ticket"
		  set title "bug {{runid}} by {{who}}"
		  type label:"Title" "{{title}}"
		  click text:"Create"
		  capture id css:".id"
		step "it is listed"
		  verify css:"li" equals:"{{title}} {{id}}"
	END
	aite run --attach default --var who=Grace scripts/ticket.aite
	aite run --attach default --json --base-url "$OTHER_SITE" --var who=Ada scripts/ticket.aite |
		records_hold 'map(.evidence.requests[0].url // empty) == [env.OTHER_SITE + "tickets.html"]'
	run -2 aite save scripts/ticket.aite
}

@test "secrets that the page shows stay out of the outline, yet work in later commands" {
	export PIN=open-sesame
	aite open "${SITE}tickets.html?note=made-up-key"
	{
		aite try 'type label:"Password" "{{secret:PIN}}"' 'click text:"Create"'
		aite try 'capture key css:"#note" secret:true'
		aite try 'type label:"Title" "{{key}}"' 'verify label:"Title" matches:"^made.up.key$"'
		aite look
		aite look --json
	} >said
	grep -q '"••••"' said
	run -1 grep -e open-sesame -e made-up-key said
}

@test "a saved script finds its files from its own folder" {
	echo hello >notes.txt
	aite open "${SITE}tickets.html"
	aite try 'verify file:"notes.txt" contains:"hello"'
	aite save scripts/deep/a.aite
	grep -F 'file:"../../notes.txt"' scripts/deep/a.aite
}

@test "a request's reply lasts until the next try, and only its keys are told" {
	aite open "${SITE}tickets.html"
	run -0 aite try 'request GET /token.json'
	[[ $output == *"answered 200, with .token" ]]
	aite try 'verify json:.token equals:made-up'
}

@test "with no browser open, each verb says how to begin" {
	for verb in look "try reload" "save a.aite"; do
		# shellcheck disable=SC2086 # the verb and its operand
		run -2 aite $verb --browser other
		[[ $output == *"aite open URL"* ]]
	done
	run -2 aite open tickets.html
}

@test "MCP offers the same verbs, and survives bad messages" {
	call() { jq -cn --argjson id "$1" --arg name "$2" "{jsonrpc: \"2.0\", \$id, method: \"tools/call\", params: {\$name, arguments: $3}}"; }
	{
		echo '{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2024-11-05"}}'
		echo '{"jsonrpc":"2.0","method":"notifications/initialized"}'
		echo '{"jsonrpc":"2.0","id":"two","method":"tools/list"}'
		echo 'not json'
		call 3 open "{url: \"${SITE}tickets.html\"}"
		call 4 try '{commands: "verify text:\"370.00\"\nverify text:\"9\" timeout:100ms", step: "--the total"}'
		call 5 look '{chrome: "/bin/false"}'
		call 6 save '{file: "a.aite"}'
		call 7 format '{}'
		call 8 close '{}'
	} | aite mcp >replies
	records_hold 'map(.id) == [1, "two", null, 3, 4, 5, 6, 7, 8]
		and .[0].result.protocolVersion == "2024-11-05"
		and (.[1].result.tools | map(.name)) == ["open", "look", "try", "undo", "picture", "run", "debug", "step", "continue", "save", "close"]
		and .[2].error.code == -32700 and .[7].error.code == -32602
		and (.[3].result.content[0].text | contains("role:button name:\"Create\""))
		and (.[3:7] | map(.result.isError)) == [false, true, true, false]' <replies
	grep -Fx 'step "--the total"' a.aite
	run -2 aite look
}

@test "MCP marks its tools, shows a picture, and returns a script's failure" {
	printf 'test "t"\nstart %stickets.html\nstep "s"\nverify css:"#total" equals:"9" timeout:100ms\n' "$SITE" >t.aite
	aite open "${SITE}tickets.html"
	jq -nc '{id: 1, method: "tools/list"}, {id: 2, method: "tools/call", params: {name: "picture"}},
		{id: 3, method: "tools/call", params: {name: "run", arguments: {file: "t.aite"}}}' | aite mcp >replies
	records_hold '(.[0].result.tools | all(.annotations | has("readOnlyHint")) and map(select(.annotations.readOnlyHint).name) == ["look", "picture"])
		and (.[1].result.content[0].data | startswith("iVBOR"))
		and (.[2].result | .isError and (.content[0].text | contains("line 4") and contains("370.00")) and .content[1].type == "image")' <replies
}

@test "a goto that meets the app's own navigation still arrives" {
	aite open "${SITE}hub.html"
	aite try 'click text:"Later"' 'goto /plans.html?delay=1500' 'verify title:"Plans"'
}

@test "kept commands can be taken back" {
	aite open "${SITE}tickets.html"
	aite try --step one 'type label:"Title" "a"' 'type label:"Title" "b"'
	aite try --step two 'click text:"Create"'
	aite undo 2 --json | schema_holds live
	run -0 aite save -
	[[ $output == *'"a"' && $output != *two* ]]
	run -0 aite undo
	[ "$output" = 'took back type label:"Title" "a"' ]
	run -2 aite undo
}

@test "look and try go on from the failure that a run left open, with its values and without its secrets" {
	export XDG_RUNTIME_DIR=$PWD/own
	mkdir -m 700 own
	cat >t.aite <<-END
		test "t"
		start ${SITE}tickets.html
		step "s"
		  capture sum css:"#total"
		  type label:"Title" "{{secret:KEY}} {{runid}}"
		  verify text:"absent" timeout:100ms
	END
	KEY=plum-heron-4471 run -1 aite run --keep-open --idle 1m t.aite 3>&-
	run -0 aite look
	[[ $output == *'holds "•••• {{runid}}"'* ]]
	aite try 'verify css:"#total" equals:"{{sum}}"'
	aite close
	[ -z "$(aite browser list)" ]
}

@test "records are told apart by their names, and a dialog without a role is outlined alone" {
	run -0 aite open "${SITE}records.html"
	[[ $output != *index:* && $output != *'within:"Reports"'* ]]
	[[ $output == *'name:"Remove" within:"Qian"'* && $output == *'input[value="Tea"]'* ]]
	[[ $output == *'- role:combobox text:"Assignees"'* ]]
	[[ $output == *'name:"Mute" within:"Far"'* && $output == *'"Last scan | Never"'* ]]
	run -1 aite try 'verifyNot css:".device" within:"Devices" timeout:100ms'
	[[ $output == *'found one: '*Lamp* ]]
	run -1 aite try 'click text:"Remove" timeout:100ms'
	[[ $output == *'match: '*'within:"Qian"'* ]]
	aite try 'click text:"Begin"'
	aite look --json | records_hold '.[0].controls | map(.words) == ["Finish"]'
	aite try 'click text:"Finish"'
	aite try 'click text:"Ask"'
	aite look --json | records_hold '.[0].controls | map(.words) == ["Yes"]'
}

@test "a secret that one command was given stays masked while the browser is open" {
	aite open "${SITE}tickets.html"
	KEY=plum-heron-4471 aite try 'type label:"Title" "{{secret:KEY}}"'
	run -0 aite look
	[[ $output == *'holds "••••"'* ]]
	run -1 aite try 'verify label:"Title" equals:"other" timeout:1ms'
	[[ $output == *'••••'* && $output != *heron* ]]
}

@test "a mock outlasts the command that set it" {
	aite open "${SITE}tickets.html"
	aite try 'mock GET /elsewhere body:"<h1>Stood in</h1>"'
	aite try 'goto /elsewhere' 'verify role:heading name:"Stood in"'
}

@test "an open that fails takes the Chrome that it started with it" {
	run -1 aite open --browser lost "${SITE}status/500/"
	run -0 aite browser list
	[[ $output != *lost* ]]
}

has_begun() { curl -fsS --noproxy '*' "${SITE}log" | grep -q /ok/began; }

@test "a cancelled MCP call is dropped, and a ping is answered meanwhile" {
	aite open "${SITE}tickets.html"
	{
		jq -nc '{id: 1, method: "tools/call", params: {name: "try", arguments: {commands: "request GET /ok/began\nsleep 60s"}}}'
		eventually has_begun
		jq -nc '{id: 2, method: "ping"}, {method: "notifications/cancelled", params: {requestId: 1}},
			{id: 3, method: "tools/call", params: {name: "look"}}'
	} | timeout 30 aite mcp | records_hold 'map(.id) == [2, 3] and (.[1].result.isError | not)'
}

@test "icons, draggable things and names with digits are outlined without counting" {
	run -0 aite open "${SITE}palette.html"
	[[ $output == *'a:has(> .icon-plus)'*'"Deploy" # greyed'*'text:"inject" # draggable'* ]]
	[[ $output != *index:* ]]
}

@test "the outline has symbols, values, styled and hovering controls, and a dialog over a backdrop alone" {
	run -0 aite open "${SITE}inn.html"
	[[ $output == *'★★★☆☆'*'on hover: button "Remove"'*'on hover: button "Edit", button "Move"'*'on hover: link "Open"'* ]]
	[[ $output == *'name:"Booked" # holds "62"'*'- role:slider # holds "35"'*'role:radio'*'"Twin" # may be editable'* ]]
	[[ $output == *'name:"Size" # collapsed, holds "Small"'* && $output != *Never* ]]
	aite try 'click text:"Ask"'
	aite look --json | records_hold '.[0].controls | map(.words) == ["Yes"]'
}

@test "try tells of exceptions, refused writes and new text, and leaves an open list open" {
	aite open "${SITE}inn.html"
	aite try 'click role:combobox'
	aite look
	aite try 'verify role:option count:2 timeout:1s'
	run -0 aite try 'click text:"Add"' 'click text:"Book"'
	[[ $output == *'REFUSED POST '*'/book: 409'*'THREW '*basket* ]]
	run -0 aite try 'click text:"Copy"' 'wait text:"Copied"' 'wait gone text:"Copied"'
	[[ $output == *'new text "Copied", gone again'* ]]
	aite try 'click text:"Save"' --json >tried.json
	schema_holds live <tried.json
	records_hold '.[0].news == [{text: "A title is needed", place: "out-of-view"}]' <tried.json
}

@test "open takes header lines, which last and are saved, with the check that failed last" {
	aite open "${SITE}inn.html" 'device phone' 'theme dark' 'zone Asia/Tokyo' 'clock 2031-03-14T09:00' 'mock GET /unused status:503'
	run -0 aite look
	[[ $output == *'narrow, dark, 2031, Asia/Tokyo'* ]]
	run -1 aite try 'verify text:"Mistaken" timeout:100ms'
	run -1 aite try --step "it is wide" reload 'verify css:"#climate" equals:"narrow, dark, 2031, Asia/Tokyo"' 'verify text~:"wide" timeout:100ms'
	run -0 aite save -
	[[ $output == *'device phone'*'mock GET /unused'*'step "it is wide"'*'verify text~:"wide"'* && $output != *Mistaken* ]]
	run -2 aite open "${SITE}inn.html" 'skip "no"'
	run -0 aite open "${SITE}inn.html"
	[[ $output == *'wide, light'* ]]
}
