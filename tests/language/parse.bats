# shellcheck disable=SC2154 # bats sets $stderr
load ../support/helpers

setup() {
	enter_scratch
	printf '%s\n' 'test "pay é"' 'tags smoke' 'covers J-1' 'start /pay' 'step "send"' \
		'  type label:"Amount" "{{n}}"  # why' "  verify css:'.b' number:value above:1" >a.aite
}

# Usage: many COUNT. A script of so many tests.
many() {
	seq "$1" | sed 's/.*/test "t&"\nstep "s"\nclick role:button name:"Go &"\nverify text:"Done"/'
}

# Usage: refused CODE WORDS FILE. Parsing fails, within 256 MB of memory.
refused() {
	run -2 --separate-stderr prlimit --as=256000000 aite-parse "$3"
	records_hold "any(.code == \"$1\" and (.message | contains(\"$2\"))) and all(.type != \"test\")" \
		<<<"$output"
}

@test "a script becomes a test record between parse and parsed" {
	aite-parse - <a.aite | records_hold '. == [{type: "parse", v: 1},
		{type: "test", v: 1, file: "-", line: 1, name: "pay é", tags: ["smoke"], covers: ["J-1"],
		 start: {url: "/pay", line: 4, source: "start /pay"},
		 steps: [{name: "send", line: 5, commands: [
			{line: 6, source: "type label:\"Amount\" \"{{n}}\"", verb: "type", args: ["{{n}}"],
			 options: {}, target: {source: "label:\"Amount\"", forms: [{by: "label", value: "Amount"}]}},
			{line: 7, source: "verify css:\u0027.b\u0027 number:value above:1", verb: "verify", args: [],
			 options: {}, target: {source: "css:\u0027.b\u0027", forms: [{by: "css", value: ".b"}]},
			 conditions: [{op: "above", value: "1", number: "value"}]}]}]},
		{type: "parsed", v: 1, tests: 1, errors: 0}]'
}

@test "all of a file's errors come at once, with carets, and sound files still give their tests" {
	printf '%s\n' 'test "x"' 'step' 'clik text:"Sign in"' $'\tclick text:"東京" timout:1s' 'start /' \
		'step "TODO name"' 'step "empty"' 'test "x"' 'back' >bad.aite
	run -2 --separate-stderr aite-parse bad.aite a.aite
	records_hold 'map(select(.code) | "\(.line):\(.column) \(.code)") ==
		["2:1 E001", "3:1 E002", "4:18 E002", "5:1 E004", "6:1 E001", "8:1 E004", "9:1 E004"]
		and map(select(.type == "test").file) == ["a.aite"] and last.errors == 7' <<<"$output"
	diff -u - <(sed -n 4,9p <<<"$stderr") <<'END'
bad.aite:3:1: E002 unknown command 'clik'
  3 | clik text:"Sign in"
    | ^^^^ did you mean 'click'?
bad.aite:4:18: E002 unknown modifier 'timout:' for 'click'
  4 |  click text:"東京" timout:1s
    |                    ^^^^^^^^^ did you mean 'timeout'?
END
}

@test "a script's terminal escapes are spelt out in its errors" {
	printf 'test "x"\nstep "s"\n\033[2Jclick\n' >bad.aite
	run -2 --separate-stderr aite-parse bad.aite
	[[ $stderr == *'\u001b[2J'* && $stderr != *$'\033'* ]]
}

@test "fragments are inlined with the way to them, and passed over in a folder" {
	mkdir parts
	printf '%s\n' 'test "x"' 'step "s"' 'run parts/one.aite who:ada' 'reload' >b.aite
	printf '%s\n' 'step "inner"' 'run two.aite' >parts/one.aite
	echo back >parts/two.aite
	aite-parse b.aite | records_hold '.[1].steps | length == 1 and (.[0].commands |
		map(.verb) == ["run", "run", "back", "reload"] and .[0].options.vars == {who: "ada"} and
		.[2].file == "parts/two.aite" and
		.[2].via == [{file: "b.aite", line: 3}, {file: "parts/one.aite", line: 2}])'
	aite-parse . ./a.aite | records_hold 'map(select(.type == "test").file) == ["a.aite", "b.aite"]'
	refused E004 fragment parts/one.aite
	refused E008 'no test' parts
	echo 'run ../parts/one.aite' >parts/two.aite
	refused E006 cycle b.aite
	cp a.aite parts/two.aite
	refused E006 'not a fragment' b.aite
	: >parts/two.aite
	refused E006 'no command' b.aite
	rm parts/two.aite
	refused E006 'cannot read' b.aite
}

@test "a file that has lost or misspelt its test line is not passed over as a fragment" {
	mkdir lost misspelt
	sed 1d a.aite >lost/a.aite
	printf '%s\n' 'tset "x"' 'step "s"' back >misspelt/a.aite
	refused E004 'starts with' lost
	refused E002 tset misspelt
	echo 'test "nothing"' >a.aite
	refused E004 'no step' a.aite
	refused E008 'cannot read' missing.aite
}

@test "scripts as people save them give the same tests" {
	meaning() { aite-parse - | jq -c 'del(.. | .source?)'; }
	clean=$(meaning <a.aite)
	[[ $(printf '\xef\xbb\xbf%s' "$(sed 's/$/\r/' a.aite)" | meaning) == "$clean" ]]
	[[ $(tr '\n ' '\r\t' <a.aite | meaning) == "$clean" ]]
	[[ $(iconv -t UTF-16 -f UTF-8 a.aite | meaning) == "$clean" ]]
	# shellcheck disable=SC1111 # curly quotes are the point
	[[ $(LC_ALL=C.UTF-8 sed -E "s/\"([^\"]*)\"/“\1”/g; s/'([^']*)'/‘\1’/; s/^(\w+) /\U\1\xc2\xa0/" a.aite | meaning) == "$clean" ]]
	iconv -f UTF-8 -t LATIN1 a.aite >latin.aite
	refused E003 'save it as UTF-8' latin.aite
}

@test "past a limit comes E007, under a cap on memory" {
	start=$'test "x"\nstep "s"'
	refused E007 'limit of 16777216' /dev/zero
	{ echo "$start" && printf 'type %02000000d\n' 0; } >line.aite
	refused E007 'line is over' line.aite
	{ echo "$start" && printf 'click text:a' && printf ' within:(text:a%.0s' {1..5000}; } >nest.aite
	refused E007 nest nest.aite
	{ echo "$start" && seq 20000 | sed 's/.*/back/'; } >long.aite
	refused E007 statements long.aite
	{ echo "$start" && seq 20000; } >errors.aite
	refused E007 '100 errors' errors.aite
	for level in {1..20}; do
		printf "run $((level + 1)).aite\n%.0s" {1..10} >"$level.aite"
	done
	echo back >21.aite
	printf '%s\nrun 1.aite\n' "$start" >deep.aite
	refused E007 'nest deeper' deep.aite
	printf '%s\nrun 7.aite\n' "$start" >wide.aite
	refused E007 statements wide.aite
}

@test "10,000 tests parse in 64 MB" {
	many 10000 >many.aite
	prlimit --as=64000000 aite-parse many.aite | tail -n 1 | records_hold '.[0].tests == 10000'
}

@test "select: by tag, covers id or name; matching nothing is an error" {
	many 3 >many.aite
	aite-parse . >all
	aite-select --tag smoke <all | records_hold 'map(.name // empty) == ["pay é"]'
	aite-select --tag J-1 --tag other <all | records_hold 'map(.name // empty) == ["pay é"]'
	aite-select --name t1 --name t3 <all | records_hold 'map(.name // empty) == ["t1", "t3"]'
	run -2 --separate-stderr aite-select --tag smok <all
	records_hold 'last.type == "error"' <<<"$output"
	run -2 aite-select --name t1 --name t9 <all
	[[ $output == *"named 't9'"* ]]
}

@test "select: shards share out every test once, and default from GitLab's variables" {
	many 7 | aite-parse - >all
	for index in 1 2 3; do
		CI_NODE_INDEX=$index CI_NODE_TOTAL=3 aite-select <all
	done | records_hold 'map(.name // .shard // empty) ==
		["1/3", "t1", "t4", "t7", "2/3", "t2", "t5", "3/3", "t3", "t6"]'
	CI_NODE_INDEX=1 CI_NODE_TOTAL=3 aite-select --shard 7/7 <all | aite-select --shard 7/7 |
		records_hold 'map(.name // empty) == ["t7"]'
	CI_NODE_TOTAL=1 aite-select <all >same
	cmp same all
	CI_NODE_INDEX=4 CI_NODE_TOTAL=3 run -2 aite-select <all
}

@test "select: a matrix's jobs are no shards, and a shard that nobody typed is mentioned" {
	printf 'test "%s"\nstep "s"\nback\n' a b c | aite-parse - >all
	export CI_NODE_INDEX=1 CI_NODE_TOTAL=3
	CI_JOB_NAME='e2e: [chrome]' aite-select <all >selected
	cmp selected all
	CI_JOB_NAME='e2e 1/3' run -0 aite-select <all
	[[ $output == *"running 1 of 3 tests"*CI_NODE_INDEX* ]]
}
