#!/usr/bin/env bats
# aite-report on hand-made records: no browser.
load ../support/helpers
load ../support/schemas

setup() {
	enter_scratch
}

# Usage: result RUN NAME STATUS [MORE-FIELDS]
result() {
	printf '{"type":"result","v":1,"run":"%s","dir":"results/%s","id":"%s","file":"a.aite",' \
		"$1" "$1" "${2//[^a-z]/}"
	printf '"name":"%s","status":"%s","ms":5%s}\n' "$2" "$3" "${4:+,$4}"
}

# Usage: failure RUN NAME [FOUND]
failure() {
	result "$1" "$2" failed '"repeat":"aite run a.aite",
		"steps":[{"name":"the total is right","line":3,"commands":[
			{"line":4,"source":"verify total","status":"failed"}]}],
		"failure":{"step":1,"line":4,"reason":"mismatch","expected":"1 MALLBUCKS",
			"found":"'"${3:-1 MUCK}"'","shot":"results/'"$1"'/shots/1.png"}' | tr -d '\n\t'
	echo
}

# Usage: as_run RUN [SHARD] <RESULTS
as_run() {
	mkdir -p "results/$1/shots"
	echo "picture of $1" >"results/$1/shots/1.png"
	echo '{"type":"run","v":1,"run":"'"$1"'","dir":"results/'"$1"'"'"${2:+,\"shard\":\"$2\"}"'}'
	cat
	echo '{"type":"end","v":1,"run":"'"$1"'"}'
}

@test "a failure reads wanted and found under its step's name, in every format" {
	{ result r good passed && failure r bad && result r later skipped '"skip":"not yet"'; } |
		as_run r >in
	run -1 aite-report <in
	[[ $output == *$'step 1: the total is right\n        wanted 1 MALLBUCKS, found 1 MUCK'* ]]
	[[ $output == *'skipped: not yet'*'1 passed, 1 failed, 1 skipped'*'results/r/report.html'* ]]
	records_hold '.[0] | .exit == 1 and (.results | map(.name)) == ["good","bad","later"]' \
		<results/r/run.json
	schema_holds run-summary <results/r/run.json
	grep -F '>1 <mark>MALLBUCKS</mark><' results/r/report.html
	grep -F '<img src="shots/1.png"' results/r/report.html
	grep -F 'tests="3" failures="1" errors="0" skipped="1"' results/r/junit.xml
	grep -F '[[ATTACHMENT|results/r/shots/1.png]]' results/r/junit.xml
	[[ $(grep -v '^#' results/r/results.tap) == \
		$'TAP version 13\n1..3\nok 1 - good\nnot ok 2 - bad\nok 3 - later # SKIP not yet' ]]
}

@test "--json passes every record on, and exits as the summary does" {
	{ failure r bad && echo '{"type":"other","v":1,"kept":true}'; } | as_run r >in
	run -1 aite-report --json <in
	records_hold 'map(.type) == ["run","result","other","end"] and .[2].kept' <<<"$output"
	[[ $output == "$(<results/r/records.ndjson)" ]]
}

@test "retries and repairs are shown although the run is green" {
	{
		result r shaky flaky '"attempts":2,"earlier":[{"step":1,"line":2,"message":"too slow"}]'
		result r mended passed '"repairs":1,"steps":[{"commands":[{"line":7,"repair":{"kind":"text changed","from":"button Buy","to":"button Order"}}]}]'
	} | as_run r >in
	run -0 aite-report <in
	[[ $output == *'attempt 1 failed at a.aite:2: too slow'* ]]
	[[ $output == *'a.aite:7: repaired (text changed): button Buy → button Order'* ]]
	[[ $output == *'1 passed, 0 failed, 1 flaky, 1 repair'* ]]
	grep 'button <mark>Buy</mark>.*button <mark>Order</mark>' results/r/report.html
	grep '2 attempts' results/r/report.html
}

@test "no results, only skips, a cut stream or a bad line is never green, in any format" {
	run -2 aite-report </dev/null
	run -1 aite-report < <(result s one skipped | as_run s)
	run -3 aite-report < <(result cut one passed | as_run cut | head -n 2)
	run -2 aite-report < <({ result bad one passed && echo '{"type":'; } | as_run bad)
	for name in s cut bad; do
		records_hold '.[0].status == "failed"' <"results/$name/run.json"
		grep '<error ' "results/$name/junit.xml"
		grep '^not ok 2' "results/$name/results.tap"
		grep 'Something is wrong with this run' "results/$name/report.html"
		run ! aite report "results/$name"
	done
}

@test "a page's text stays text" {
	failure r 'x # TODO' '<img src=x>]]>\u001b[2J\nok 9 \u202e' | as_run r >in
	run -1 aite-report <in
	[[ $output == *'found <img src=x>]]>\u001b[2J\nok 9 \u202e'* ]]
	run -1 grep -e '<img src=x' -e ']]>' -e $'\033' results/r/report.html results/r/junit.xml
	[[ $(grep 'ok [0-9] ' results/r/results.tap | grep -v '^#') == 'not ok 1 - x \# TODO' ]]
}

@test "failures come first, and those with one cause stand together" {
	{ result r fine passed && failure r one && failure r odd 2 && failure r two; } | as_run r >in
	run -1 aite-report <in
	[[ $(grep -o 'id="t-[a-z]*"' results/r/report.html | xargs) == 'id=t-one id=t-two id=t-odd id=t-fine' ]]
	grep 'found 1 MUCK <span>2 tests' results/r/report.html
}

@test "a terminal gets progress and colour, unless NO_COLOR is set" {
	result r good passed | as_run r >in
	TERM=xterm NO_COLOR='' run -0 script -qec 'aite-report <in' /dev/null
	[[ $output == *'running: 1 done'* && $output == *$'\033[32mpass'* ]]
	TERM=xterm NO_COLOR=1 run -0 script -qec 'aite-report <in' /dev/null
	[[ $output == *'1 passed'* && $output != *$'\033[32m'* ]]
}

@test "moved shards merge with their pictures, and a missing or doubled one fails" {
	run -1 aite-report --shard 1/2 < <(failure a one | as_run a 1/2)
	run -1 aite-report --shard 2/2 < <(failure b two | as_run b 2/2)
	mkdir -p jobs/{1,2} && mv results/a jobs/1/renamed && mv results/b jobs/2/
	run -3 aite report --results short jobs/1/renamed
	[[ $output == *'shard 2/2 is missing'* ]]
	run -3 aite report --results twice jobs jobs/1/renamed/
	run -1 aite report --results all jobs
	cat jobs/*/*/records.ndjson >in && mkdir piped && cp -r jobs/1/renamed piped/a && mv jobs/2/b piped/
	run -1 aite-report --results piped <in
	rm -r jobs piped/{a,b}
	for merged in {all,piped}/merged-*; do
		[[ $(jq -r '.results[].failure.shot' "$merged/run.json" | xargs cat) == $'picture of a\npicture of b' ]]
		grep -F 'src="shots/b-1.png"' "$merged/report.html"
	done
	mkdir empty
	run -2 aite report empty
}

@test "reporting a run's records again leaves that run alone" {
	run -0 aite-report < <(result r good passed | as_run r)
	cp -r results/r before
	run -0 aite-report <results/r/records.ndjson
	diff -r before results/r
	records_hold '.[0].runs | length == 1' <results/.history/good.json
}

@test "the pass rate counts runs made at the same time" {
	local reports=()
	for name in a b c d; do
		result "$name" one passed | as_run "$name" | aite-report >/dev/null &
		reports+=($!)
	done
	wait "${reports[@]}"
	run -1 aite-report < <(failure e one | as_run e)
	[[ $output == *'passed 4 of its last 5 runs'* ]]
	grep 'passed 4 of its last 5 runs' results/e/report.html
	schema_holds history <results/.history/one.json
	echo '{"version":2}' >results/.history/one.json
	run -0 aite-report < <(result f one passed | as_run f)
	[[ $output == *'from a newer aite'* && $(<results/.history/one.json) == '{"version":2}' ]]
}

@test "pruning keeps the newest runs, one that is still going, and what is not a run" {
	mkdir -p results/notes
	echo '{"type":"note"}' >results/notes/records.ndjson
	mkfifo slow
	aite-report <slow >/dev/null 3>&- &
	exec 7>slow
	result going one passed | as_run going >&7
	eventually grep -qs '"end"' results/going/records.ndjson
	for name in h i j; do
		result "$name" one passed | as_run "$name" | aite-report --keep 2
	done
	[[ $(echo results/*) == 'results/going results/i results/j results/notes' ]]
	exec 7>&-
	wait $!
}

@test "with a full or unusable results folder, the summary is whole and the exit is 3" {
	touch blocked
	run -3 aite-report --results blocked < <(result r good passed)
	[[ $output == *'pass  good'*'no report was written'*blocked* ]]
	for name in {a..t}; do result r "$name" passed; done | as_run r >in
	run -3 bash -c 'ulimit -f 1 && aite-report <in'
	[[ $output == *'20 passed'* && $output == *'File too large'* && ! -e results/r/run.json ]]
}

@test "aite-shot passes on a result whose picture is damaged, and says so" {
	failure r bad | jq -c '.failure.box = {x:1, y:1, width:5, height:5}' | as_run r >in
	run -0 --separate-stderr aite-shot <in
	# shellcheck disable=SC2154 # set by run
	[[ $stderr == *'not a readable PNG'* && $output == "$(<in)" ]]
}

@test "a test stays among the failed until it has passed" {
	printf 'test "%s"\nstep "s"\n  verify text:a\n' one two three >a.aite
	failed() { aite-parse a.aite | aite-select --failed | jq -r 'select(.type == "test").name' | paste -sd ' '; }
	at() { echo "\"started\":\"2027-01-0$1T00:00:00Z\""; }
	run -2 aite-select --failed </dev/null
	[[ $output == *"there is no run"* ]]
	run -3 aite-report < <({ result a one failed "$(at 2)" && result a two error "$(at 2)" && result a three passed; } | as_run a)
	schema_holds failed <results/.failed.json
	run -2 aite-report < <(echo '{"type":"error","v":1,"exit":2,"message":"a slip"}' | as_run b)
	{ result c one skipped && result c three passed; } | as_run c | aite-report
	[ "$(failed)" = 'one two' ]
	rm results/.failed.json # as an older aite left the folder
	[ "$(failed)" = 'one two' ]
	{ result d one passed "$(at 1)" && result d two passed "$(at 3)"; } | as_run d | aite-report --keep 1
	[ "$(failed)" = one ]
	result e one passed "$(at 3)" | as_run e | aite-report
	run -0 --separate-stderr failed
	[[ -z $output && $stderr == *"none of these tests failed"* ]]
}
