# aite debug, step, continue and look --html: from a shell, over MCP, and at the prompt.
load ../support/helpers
load ../support/schemas
load ../support/servers

setup() {
	enter_scratch
	start_site "$BATS_TEST_DIRNAME/debug"
	export AITE_BASE_URL=$SITE
}

teardown() {
	exec 8>&-
	aite browser stop debug-default 2>/dev/null || true
	stop_servers
}

# Usage: write_test LINE... The first is line 4.
write_test() {
	printf '%s\n' 'test "desk"' 'start /desk.html' 'timeout 5s' "$@" >a.aite
}

sent() {
	curl -s "${SITE}log" | jq -r 'select(.path | startswith("/ok/")) | .path + " " + .body' | paste -sd,
}

@test "a test stops, is looked at and mended, and goes on with its values, mocks, clock and visitors" {
	export TOKEN=tangerine-77
	echo 'click text:"Break"' >part.aite
	write_test 'clock 2040-06-01' "mock GET /api/tax json:'{\"rate\": 19}'" 'step "make"' 'type label:"Name" "n{{runid}}"' 'capture who label:"Name"' \
		'as guest' 'as main' 'click text:"Make"' 'run part.aite' 'click role:button name:"Send" timeout:200ms' 'verify text:"Tax 19 in 2040"' \
		'verify sent:"POST /ok/make"' 'finally "tidy"' 'request POST /ok/tidy body:"{{who}}"'
	aite debug a.aite:8 --json 3>&- | tee paused | records_hold '.[0] | .status == "paused" and .next.line == 8 and (.commands | length) == 1'
	run -0 aite step
	[[ $output == *'{{who}} is "n'*'Stopped at a.aite:9: as guest' ]]
	run -1 aite continue
	[[ $output == *'sent POST '*'/ok/make'*'FAILED click role:button'*'/lost: 404'*'console said: no such thing'*'Stopped at a.aite:13'* ]]

	run -1 aite look --html 'role:button name:"Send"'
	[[ $output == *'0  name:"Send"  <- this part fails'*'class="drawer" style="display: none"> has display: none'* ]]
	run -1 aite look --html 'text:Make within:(css:p) index:2'
	[[ $output == *'1  text:"Make"'*'0  text:"Make" within:(css:"p")  <- this part fails' ]]
	aite look --html 'text:Under' --json | tee inspected | records_hold '.[0].elements[0] | .role == "button" and .visible and
		.reasons[0] == "it is disabled" and (.reasons[1] | startswith("its middle is covered by <button id=\"big\"")) and .ancestors == ["<html>", "<body>"]'
	run -0 aite look --html 'label:Password'
	[[ $output == *'<input type="password">'* ]]
	run -0 aite try 'type label:Name "{{secret:TOKEN}}"' 'set copy "{{secret:TOKEN}}"' 'goto "/desk.html#tax"' 'wait text~:2040' --look
	[[ $output == *'19 in 2040'* ]]
	run -0 aite look --html 'label:Name'
	[[ $output == *'holds    "••••"'* ]]
	aite look --vars --json | tee variables | records_hold '.[0].variables | .who == "n" + .runid and .copy == "••••"'
	cat paused inspected variables | schema_holds live

	echo 'click text:"Make"' >part.aite
	run -2 aite continue
	[[ $output == 'part.aite:1 has changed since it ran'*'--restart'* ]]
	echo 'click text:"Break" # as it was' >part.aite
	sed -i 's/^click role:button.*/verfy text:"Make"/' a.aite
	run -2 aite step
	[[ $output == *"did you mean 'verify'"* ]]
	sed -i 's/^verfy/verify/; 1i # moves every line' a.aite
	run -0 aite continue
	[[ $output == *'It was resumed'* ]]
	who=$(jq -r .variables.who variables)
	[ "$(sent)" = "/ok/make $who,/ok/tidy $who" ]
	[[ ! -e a.aite.lock.json && ! -e results ]]
	run -2 aite step
	[[ $output == *'no test is paused'* ]]
}

@test "over MCP it finds the file's failing test, skips and restarts, and closing runs finally" {
	write_test 'step "fine"' 'verify text:"Make"' 'test "second"' 'start /desk.html' 'mock GET /never' 'step "wrong"' 'verify text:"Gone" timeout:100ms' \
		'finally "tidy"' 'request POST /ok/tidy body:"{{runid}}" timeout:1s'
	jq -nc '["debug", {file: "a.aite"}], ["look", {html: "text:Make"}], ["picture"], ["step", {skip: true}], ["continue"], ["continue", {restart: true, to: 10}], ["close"] |
		{id: 1, method: "tools/call", params: {name: .[0], arguments: .[1]}}' | aite mcp 3>&- >replies
	records_hold 'map(.result) | map(.isError) == [true, false, false, false, true, false, false] and any(.[2].content[]; .type == "image") and (map(.content[0].text) |
		(.[0] | test("reached its end.*\ntest   second\nFAILED")) and (.[1] | contains("<button onclick")) and (.[3] | contains("Stopped at a.aite:12")) and
		(.[4] | test("^ok     request(.|\n)*GET /never answered nothing")) and (.[5] | contains("Stopped at a.aite:10")))' <replies
	[ "$(sent | tr , '\n' | sort -u | wc -l)" = 2 ]
	[ -z "$(aite browser list)" ]
}

shows() {
	grep -aqF -- "$1" screen
}

@test "the prompt completes a target, picks one in the window, pauses on Ctrl-C, and offers to start again" {
	local number window
	mkfifo display keys
	Xvfb -displayfd 5 -screen 0 1400x1000x24 -nolisten tcp 5>display 2>/dev/null 3>&- &
	echo $! >>"$BATS_TEST_TMPDIR/server.pids"
	read -r number <display
	export DISPLAY=:$number TERM=dumb
	write_test 'step "make"' 'set a 1' 'type label:"Name" "x"' 'sleep 1500ms' 'click text:"Break"'
	script -qfec 'exec aite debug a.aite:6' /dev/null <keys >screen 3>&- &
	local terminal=$!
	exec 8>keys
	eventually shows 'aite:6>'
	printf 'click role:button name:"M\t\n' >&8
	eventually shows 'ok     click role:button name:"Make"'

	echo pick >&8
	eventually shows 'Click an element'
	window=$(xdotool search --onlyvisible --name '^desk' | head -n 1)
	xdotool mousemove --window "$window" 400 600 sleep 0.1 click 1
	eventually shows 'role:button name:"Big"'
	[ "$(curl -s "${SITE}log" | grep -c WRONG)" = 0 ]

	sed -i 's/^sleep.*/request GET \/ok\/began\nsleep 1500ms/' a.aite
	echo c >&8
	eventually shows 'ok     type'
	printf '\003' >&8
	eventually grep -aqE 'aite:[89]>' screen
	sed -i 's/set a 1/set a 2/' a.aite
	echo step >&8
	eventually shows 'Start it again?'
	printf 'y\n' >&8
	eventually shows 'ok     set a 2'
	echo quit >&8
	wait "$terminal"
	[ -z "$(aite browser list)" ]
}
