# aite lsp, spoken to as an editor would, and from Neovim with the manual's lines.
load ../support/helpers

setup() {
	enter_scratch
	mkdir 'my scripts'
	FILE="$PWD/my scripts/a.aite"
	URI="file://$PWD/my%20scripts/a.aite"
}

frame() {
	printf 'Content-Length: %d\r\n\r\n%s' "$(printf %s "$1" | wc -c)" "$1"
}

unframe() {
	sed 's/Content-Length: [0-9]*\r$//' | jq -c .
}

# Usage: ask METHOD [LINE CHARACTER]... Opens FILE, and prints the result for each place, from 0.
ask() {
	local method=$1
	shift
	(($#)) || set -- 0 0
	{
		frame "$(jq -Rsc --arg uri "$URI" '{method: "textDocument/didOpen", params: {textDocument: {$uri, text: .}}}' "$FILE")"
		for (( ; $#; )); do
			frame "$(jq -nc --arg uri "$URI" --arg method "textDocument/$method" "{line: $1, character: $2} as \$at |
				{id: 1, \$method, params: {textDocument: {\$uri}, position: \$at, range: {start: \$at, end: {line: 9999}}}}")"
			shift 2
		done
		frame '{"id": 2, "method": "shutdown"}'
	} | aite lsp | unframe | tee messages | jq -c 'select(.id == 1).result'
}

# Each as "LINE:FROM-TO MESSAGE".
marks() {
	ask hover >/dev/null
	jq -r '.params.diagnostics[]? | "\(.range.start.line):\(.range.start.character)-\(.range.end.character) \(.message)"' messages
}

# Makes the edits of every quick fix. The text has no character outside the basic plane.
fix_all() {
	ask codeAction | jq -r --rawfile text "$FILE" 'reduce .[].edit.changes[][] as {$range, $newText} ($text | rtrimstr("\n") / "\n";
		.[$range.start.line] |= .[:$range.start.character] + $newText + .[$range.end.character:]) | .[]' >fixed
	mv fixed "$FILE"
}

offered() {
	ask completion "$1" "$2" | jq -r ".[] | select(${3:-true}).label"
}

@test "errors are marked in UTF-16 units, a fragment's on its run line, and quick fixes mend them" {
	echo 'hover' >'my scripts/part.aite'
	printf '%s\r\n' 'test "a"' 'step "b"' '  type "😀" kees:each' '  run part.aite' >"$FILE"
	diff <(marks) - <<-'END'
		2:12-21 unknown modifier 'kees:' for 'type'; did you mean 'keys'?
		3:2-15 part.aite:1: 'hover' needs a target; for example: hover text:"Menu"
	END
	printf '%s\n' 'test "a"' 'step "b"' 'clik text:"é"' 'click role:rol' 'click text:Sign in now # x' 'click text:"Go' \
		'click text: "Go"' 'type "a\b"' 'click css:a within:(role:row' >"$FILE"
	fix_all
	diff <(tail -n +3 "$FILE") - <<-'END'
		click text:"é"
		click role:row
		click text:"Sign in now" # x
		click text:"Go"
		click text:"Go"
		type "a\\b"
		click css:a within:(role:row)
	END
	[ -z "$(marks)" ]
}

@test "it completes commands, keys, values and the variables in reach, and finds where each is set" {
	echo 'capture token css:".t"' >'my scripts/part.aite'
	printf 'city,zip\nOslo,1\n' >'my scripts/rows.csv'
	printf '%s\n' 'test "other"' 'step "s"' 'set foreign 1' 'test "a"' 'each rows.csv' 'sta' 'step "b"' 'run part.aite who:"Ada"' \
		'type "{{}}"' 'cl' 'type keys:' 'click css:a within:(' 'verify var:who equals:"{{token}}"' 'set later 1 # ' >"$FILE"
	[ "$(offered 8 8 | xargs)" = 'city}} zip}} who}} token}} runid}} env: secret: totp:' ]
	ask completion 8 8 | records_hold '.[0][0].textEdit.range | [.start.character, .end.character] == [8, 10]'
	[[ $(offered 5 3 | xargs) == *' start '* && $(offered 9 2 | xargs) == *' click '* && $(offered 9 2) != *start* ]]
	[ "$(offered 10 10 | xargs)" = 'keys:each keys:paste keys:ime' ]
	[[ $(offered 11 12 | xargs) == *' hold: '* && $(offered 11 20 | xargs) == *' index: '* && $(offered 11 20) != *hold:* ]]
	[ -z "$(offered 13 14)" ]
	ask definition 7 6 12 12 12 27 2 0 | records_hold 'map(. and true) == [true, true, true, false] and
		(.[:3] | map([(.uri | sub(".*/my%20scripts/"; "")), .range.start[]])) == [["part.aite", 0, 0], ["a.aite", 7, 14], ["part.aite", 0, 8]]'
}

@test "hover quotes the manual for every command, header and key" {
	local words places=() line
	words=$(sed -n 's/^\t{"\([a-zA-Z]*\)", ".*/\1/p' "$ROOT/libaite/language/script/grammar.c")
	printf '%s\n' 'test "a"' '' 'step "b"' >"$FILE"
	# shellcheck disable=SC2086
	printf '%s \n' $words >>"$FILE"
	for ((line = 3; line < $(wc -l <"$FILE"); line++)); do places+=("$line" 99); done
	{
		echo "$words"
		ask completion 1 0 "${places[@]}" | jq -r '.[].label | if endswith(":") then "x \(.)1" else select(test("^(new|opener|idle|url|title|clipboard|accessible)$") | not) end'
	} | sort -u >all
	mv all "$FILE"
	places=()
	for ((line = 0; line < $(wc -l <"$FILE"); line++)); do places+=("$line" 2); done
	ask hover "${places[@]}" | jq -c '.contents.value // "" | sub("^```aite\n.*\n```"; "")' | paste "$FILE" - >hovers
	run -1 grep -v '`' hovers
	grep -q '^click.*Uses the pointer' hovers
	grep -q '^x keys:1.*Pastes the text' hovers
}

@test "it outlines, formats, and gives lenses the arguments that run a test" {
	echo '{"jbos": ' >aite.config.json
	printf '%s\n' 'test "a -b"' 'step "one"' 'CLICK   text:"Go"' '' 'finally "two"' 'back' >"$FILE"
	ask documentSymbol | records_hold '.[0] | map([.name, .range.end.line, (.children[] | .name, .range.end.line)]) == [["a -b", 5, "one", 2, "two", 5]]'
	diff <(ask formatting | jq -j '.[0].newText') <(AITE_SETTINGS='{}' aite fmt - <"$FILE")
	ask codeLens | records_hold '.[0] | map(.command | [.title] + .arguments[0].args)[:3] == [["Run", "run", "--name=a -b", "--", "my scripts/a.aite"],
		["Debug", "debug", "--name=a -b", "--", "my scripts/a.aite"], ["Debug to here", "debug", "--", "my scripts/a.aite:2"]]'
	echo 'clik' >>"$FILE"
	[ "$(ask formatting)" = null ]
}

@test "broken messages are refused, and the next is answered" {
	{
		printf 'Content-Length: nine\r\n\r\n'
		frame '{"id": 1, '
		frame '[]'
		frame '{"id": 2, "method": "nothing"}'
		frame '{"id": 3, "method": "textDocument/hover", "params": 7}'
		frame '{"id": 4, "method": "shutdown"}'
		frame '{"method": "exit"}'
	} | aite lsp | unframe | records_hold 'map([.id, .error.code]) == [[null, -32700], [null, -32700], [null, -32600], [2, -32601], [3, null], [4, null]]'
}

@test "the last run gives each line its page's targets, its failure, and its repair to accept" {
	cat >'my scripts/p.html' <<-'END'
		<label>Name <input id=field></label><label>PIN <input type=password></label><button hidden>Unseen</button>
		<button id=go class=main onclick="list.innerHTML = `<a href=#>Open ${field.value}</a><button>Drop</button><button>Drop</button>`">Make it</button>
		<p id=list>
	END
	printf '%s\n' 'test "a"' 'start p.html' 'timeout 1s' 'step "b"' 'type label:"Name" "n{{runid}}"' 'click text:"Make it"' >"$FILE"
	aite run "$FILE"
	sed -i '3a # moves every line' "$FILE"
	echo 'click role:link ' >>"$FILE"
	[ "$(offered 6 6 '.kind == 18' | paste -sd,)" = 'role:textbox name:"Name",role:textbox name:"PIN",role:button name:"Make it"' ]
	[ "$(offered 7 16 '.kind == 18')" = 'name:"Open n{{runid}}"' ]
	[ "$(offered 7 6 '.detail // "" | startswith("2 ")')" = 'role:button name:"Drop"' ]

	sed -i 's/Make it/Make it!/' 'my scripts/p.html'
	sed -i '$d' "$FILE"
	echo 'verify text:"Gone" timeout:100ms' >'my scripts/part.aite'
	echo 'run part.aite' >>"$FILE"
	run -1 aite run 'my scripts'
	sed -i '1i # moves every line' "$FILE"
	[[ $(marks) == '7:0-20 Repaired in the last run'*'8:0-13 Failed in the last run, at my scripts/part.aite:1: '*Gone* ]]
	[[ $(FILE=${FILE/a.aite/part.aite} URI=${URI/a.aite/part.aite} marks) == '0:0-32 Failed in the last run: '* ]]
	fix_all
	grep -qx 'click .*"Make it!"' "$FILE"
	[[ $(marks) == '8:0-13 Failed'* ]]
}

@test "Neovim shows an error and mends it, with the manual's lines" {
	sed -n '/^```lua$/,/^```$/{/^```/!p}' "$ROOT/docs/guides/editors.md" >init.lua
	printf '%s\n' 'test "a"' 'step "b"' '  clik text:"Go"' >"$FILE"
	cat >trial.lua <<-'END'
		local function count(n) return function() return #vim.diagnostic.get(0) == n end end
		assert(vim.wait(20000, count(1)))
		vim.api.nvim_win_set_cursor(0, { 3, 2 })
		vim.ui.select = function(items, _, choose) choose(items[1]) end
		vim.lsp.buf.code_action()
		assert(vim.wait(20000, count(0)))
		vim.cmd("write")
	END
	HOME=$PWD nvim --headless -n -u init.lua "$FILE" -c 'luafile trial.lua' -c 'quitall!'
	grep -qx '  click text:"Go"' "$FILE"
}
