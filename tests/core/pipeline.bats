# A broken pipeline is never green, with or without pipefail.
load ../support/helpers

setup_file() {
	cd "$BATS_FILE_TMPDIR" || return
	echo '<title>Page</title><p>Ready</p>' >page.html
	printf '%s\n' 'test "one"' 'start page.html' 'step "look"' 'verify text:"Ready"' \
		'test "two"' 'start page.html' 'step "look"' 'verify title:"Page"' >good.aite
	printf '%s\n' 'test "bad"' 'step "s"' 'clik text:"A"' >bad.aite
	aite-parse good.aite >tests.ndjson
	aite-exec --no-lock <tests.ndjson >results.ndjson
}

setup() {
	enter_scratch
	cp "$BATS_FILE_TMPDIR"/*.{html,aite,ndjson} .
	export AITE_NO_LOCK=1
	rest='aite-shot | aite-verdict | aite-lock | aite-report'
}

# Usage: exits CODE WORDS PIPELINE
exits() {
	local option
	for option in +o -o; do
		run "-$1" bash "$option" pipefail -c "$3"
		[[ $output == *"$2"* ]]
	done
}

@test "the recorded run is green as it stands, through jq too, with unknown records passed on" {
	exits 0 '2 passed' "jq -c . results.ndjson | $rest"
	{ echo '{"type":"new","v":1}' && jq -c '.extra = 1' results.ndjson; } | aite-select | bash -c "$rest --json" |
		records_hold 'any(.type == "new") and (map(select(.type == "result").extra) == [1, 1])'
}

@test "a parse error travels as a record: the sound script runs, and the run exits 2, with --json too" {
	exits 2 E002 "{ aite-parse bad.aite 2>/dev/null; cat results.ndjson; } | $rest"
	run -2 --separate-stderr aite run --json bad.aite good.aite
	records_hold 'any(.code == "E002") and map(select(.type == "result").status) == ["passed", "passed"]' <<<"$output"
}

@test "a list of tests with no closing is truncated" {
	exits 3 truncated "head -n 2 tests.ndjson | aite-exec | $rest"
}

@test "a run with no closing is truncated, wherever it is cut" {
	exits 3 truncated "sed '\$d' results.ndjson | $rest"
	exits 3 truncated "cat results.ndjson | aite-shot | aite-verdict | sed '\$d' | aite-report --json"
}

@test "a malformed line is fatal, whichever filter meets it" {
	for filter in aite-select aite-shot aite-verdict aite-lock cat; do
		exits 2 'not a record' "{ cat results.ndjson; echo oops; } | $filter | aite-report"
	done
	exits 2 'not a record' "head -c -9 results.ndjson | $rest"
	exits 2 'not a record' "echo oops | aite-exec | $rest"
	exits 2 'a newer one' "jq -c '.v = 2' results.ndjson | $rest"
}

@test "a failure that is dropped on the way is noticed" {
	jq -c 'if .type == "end" then .failed = 1 else . end' results.ndjson >dropped
	exits 1 'counted 1 failed' "cat dropped | aite-report"
	exits 2 'counted 1 failed' "cat dropped | $rest"
}

@test "a missing shard is noticed" {
	shard() { jq -c --arg shard "$1/2" 'if .type == "run" then .shard = $shard else . end' results.ndjson; }
	shard 1 >first
	shard 2 >second
	exits 3 'shard 2/2 is missing' "cat first | $rest"
	exits 3 'more than once' "cat first first second | $rest"
	exits 0 passed "cat first second | $rest"
}

@test "a report in which no test ran fails" {
	exits 2 'no test ran' "true | $rest"
	exits 2 'has a tag' "aite-select --tag none <tests.ndjson | aite-exec | $rest"
	exits 2 'cannot read' "aite-parse missing.aite | aite-select | aite-exec | $rest"
	sed -i '/^test/a skip "later"' good.aite
	exits 1 'no test ran' "aite-parse good.aite | aite-exec | $rest"
}

@test "a filter that cannot start, or dies without a word, leaves the pipeline red" {
	exits 2 'unknown option' "cat results.ndjson | aite-shot --nonsense | aite-report"
	run bash -c "cat results.ndjson | false | aite-report"
	[[ $status == 2 && $output == *'no test ran'* ]]
}
