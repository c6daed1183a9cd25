#!/usr/bin/env bats
# aite-lock, aite-locate and aite-accept on records made here; drift.bats has the browser.
load ../support/helpers

setup() {
	enter_scratch
	printf 'test "%s"\nstep "s"\n  click text:"Save"\n' one two >a.aite
}

SAVE='{"tag":"button","role":"button","text":"Save","id":"a","x":40,"y":40,"width":80,"height":20}'

# Usage: result NAME [CHANGE]. CHANGE is a jq filter on the learned element.
result() {
	jq -nc --arg name "$1" "{type: \"result\", v: 1, id: \$name, file: \"a.aite\", name: \$name,
		status: \"passed\", learned: {version: 1, steps: {s: {click: {element: ($SAVE | ${2:-.})}}}}}"
}

@test "a lock is sorted, and stays as it is until the element really changes" {
	{ result two && result one; } | aite-lock | records_hold 'length == 2'
	records_hold '.[0] | .version == 1 and (.tests | keys_unsorted) == ["one", "two"]' <a.aite.lock.json
	cp a.aite.lock.json first
	result one '.x = 60 | .class = "lit" | .neighbor_text = "Tuesday"' | aite-lock
	cmp first a.aite.lock.json
	result one '.text = "Keep"' | aite-lock
	records_hold '.[0].tests | .one.s.click.element.text == "Keep" and .two.s.click.element.text == "Save"' <a.aite.lock.json
}

@test "a strategy's misses add up, and wear off while it holds" {
	for change in . '.text = "B" | .id = "b"' '.text = "C" | .id = "c"' '.text = "D" | .id = "c"'; do
		result one "$change" | aite-lock
	done
	records_hold '.[0].tests.one.s.click.misses == {text: 3, id: 1}' <a.aite.lock.json
}

@test "effects that an older lock's rows share go to a row that passes with them" {
	printf 'n\n1\n' >rows.csv
	printf 'test "one"\neach "rows.csv"\nstep "s"\n  click text:"Save"\n' >a.aite
	result one | jq -c '.learned.steps.s.click.effects = [{kind: "dialog"}]' | aite-lock
	result one | jq -c --argjson each "$(aite-parse a.aite | jq -c '.each | values')" '.each = $each' | aite-lock
	records_hold '.[0].tests.one.s.click | .effects == null and [.rows[]] == [{effects: [{kind: "dialog"}]}]' <a.aite.lock.json
}

@test "a failed test, --freeze and --no-lock write no lock" {
	result one | jq -c '.status = "failed"' | aite-lock
	result one | aite-lock --no-lock
	[ ! -e results ]
	result one | aite-lock --freeze
	[ ! -e a.aite.lock.json ]
	[ -n "$(ls results/.green)" ]
}

@test "a test that left the script leaves the lock" {
	{ result one && result two; } | aite-lock
	sed -i 's/"two"/"three"/' a.aite
	result one | aite-lock
	records_hold '.[0].tests | keys == ["one"]' <a.aite.lock.json
}

@test "many results share a few writes, and all are in the lock before the run's end is passed on" {
	printf 'test "t%s"\nstep "s"\n  click text:"Save"\n' {1..100} >a.aite
	result t | jq -c 'range(100) as $n | .name = "t\($n + 1)" | .id = .name' >many
	aite-lock <many >/dev/null
	records_hold '.[0].tests | length == 100' <a.aite.lock.json
	rm a.aite.lock.json
	coproc aite-lock
	local in=${COPROC[1]} out=${COPROC[0]}
	{ echo '{"type":"run","v":1,"run":"r"}' && cat many; } >&"$in"
	for _ in {0..100}; do read -r <&"$out"; done
	records_hold '.[0].tests | length == 64' <a.aite.lock.json
	echo '{"type":"end","v":1,"run":"r"}' >&"$in"
	read -r <&"$out"
	records_hold '.[0].tests | length == 100' <a.aite.lock.json
	exec {in}>&-
}

@test "a damaged, conflicted or newer lock is named and left alone" {
	while IFS='|' read -r content message; do
		printf '%b' "$content" | tee kept >a.aite.lock.json
		run -2 --separate-stderr aite-lock < <(result one && result two)
		records_hold "map(.type) == [\"error\", \"result\", \"result\"] and
			(.[0].message | contains(\"a.aite.lock.json $message\"))" <<<"$output"
		cmp kept a.aite.lock.json
	done <<-'END'
		|is damaged
		{"version": 1, "tests": {"one"|is damaged
		{"version": 1, "tests": {"one": {"s": {"click": {"effects": 3}}}}}|is damaged
		{\n<<<<<<< HEAD\n=======\n>>>>>>> b\n}|has a merge conflict at line 2
		{"version": 2}|is from a newer aite
	END
}

@test "runs that finish together all reach the lock" {
	printf 'test "t%s"\nstep "s"\n  click text:"Save"\n' {1..12} >a.aite
	for n in {1..12}; do result "t$n" >"$n.ndjson"; done
	printf '%s\0' ./*.ndjson | xargs -0 -P 12 -I FILE sh -c 'aite-lock <FILE >/dev/null'
	records_hold '.[0].tests | length == 12' <a.aite.lock.json
}

@test "aite-locate answers each question with one line" {
	jq -nc "$SAVE as \$t | ([{}, \$t], [\$t | .text = \"Delete\"], []) |
		{type: \"locate\", v: 1, target: \$t, candidates: .}" | aite-locate |
		records_hold 'map([.outcome, .index]) == [["found", 1], ["drifted", 0], ["not-found", null]]'
	run -2 aite-locate <<<'{"type":"locate","v":1,"target":{}}'
	[[ $output == *"candidates array"* ]]
}

# Usage: reported_repair FILE... Line 3 of each was repaired from Save to Keep.
reported_repair() {
	mkdir -p results/r1
	jq -nc '{type: "run", v: 1, run: "r1"}, ($ARGS.positional[] |
		{type: "result", v: 1, file: ., name: "t", status: "passed", steps: [{commands: [
			{line: 3, status: "passed", repair: {kind: "text changed", from: "Save", to: "Keep",
			 written: "text:\"Save\"", target: "text:\"Keep\"", testid: "keep"}}]}]}),
		{type: "end", v: 1, run: "r1"}' --args "$@" >results/r1/records.ndjson
}

@test "one approval changes every script, and nothing but the target" {
	printf 'test "t"\r\nstep "s"\r\n\tclick   text:"Save"  timeout:2s # é' >b.aite
	iconv -f UTF-8 -t UTF-16 b.aite >c.aite
	sed 's/Save/Keep/' b.aite >wanted
	chmod 600 b.aite
	reported_repair a.aite b.aite c.aite
	run -0 aite accept r1 <<<y
	[[ $output == *'-  click text:"Save"'*'+  click text:"Keep"'*'data-testid="keep"'*"changed 3 lines"* ]]
	cmp wanted b.aite
	iconv -f UTF-8 -t UTF-16 wanted | cmp - c.aite
	[ "$(stat -c %a b.aite)" = 600 ]
	[ "$(grep -c Keep a.aite)" = 1 ]
	run -0 aite accept r1 --yes
	[[ $output == *"no repairs to accept"* ]]
}

@test "without approval nothing changes, and an edited line is left alone" {
	reported_repair a.aite
	cp a.aite kept
	aite accept r1 </dev/null
	aite accept r1 <<<n
	aite accept r1 --yes --dry-run | grep -qx '@@ -1,5 +1,5 @@'
	cmp kept a.aite
	sed -i '3s/Save/Other/' a.aite kept
	run -1 aite accept r1 --yes
	[[ $output == *"a.aite:3: not changed"* ]]
	cmp kept a.aite
}
