#!/usr/bin/env bats
# Suggestions, from real runs before and after a change to the page.
load ../support/helpers
load ../support/schemas
load ../support/servers

setup_file() {
	cd "$BATS_FILE_TMPDIR" || return
	cp "$ROOT"/tests/triage/verdicts/* .
	start_site .
	aite run --base-url "$SITE" --var change=none library.aite
	aite-parse library.aite | jq -c --rawfile pairs pairs.txt '
		if .type != "test" then . else
			. as $test | $pairs | split("\n")[] | [splits(" +")] | select(.[1] == $test.name)
			| (.[3] | tonumber) as $line | $test + {vars: {change: .[0]}, tags: [.[0], .[2]]}
			| (.steps[].commands[] | select(.line == $line).options.timeout) = 400
		end' | aite-exec --base-url "$SITE" --jobs 2 >failures.ndjson || [[ $? == 1 ]]
}

teardown_file() {
	stop_servers
}

setup() {
	cd "$BATS_FILE_TMPDIR" || return
}

# Usage: failure_after CHANGE
failure_after() {
	grep -F "\"tags\":[\"$1\"" failures.ndjson
}

@test "each change gets the suggestion that it calls for" {
	aite-shot <failures.ndjson | aite-verdict | jq -c 'select(.type == "result")' >judged.ndjson
	[[ $(wc -l <judged.ndjson) == $(grep -vc '^#' pairs.txt) ]]
	run jq -c 'select(.suggestion.verdict != .tags[1]) | [.tags, .failure.message, .suggestion]' judged.ndjson
	echo "$output"
	[[ $output == '' ]]
	schema_holds result <judged.ndjson
	cat results/.green/*.json | schema_holds green
}

@test "changes name the request, the text and the first step that differ" {
	failure_after server-error | aite-verdict | records_hold '.[0] |
		.suggestion.cause == "POST /ok/reservations answers 500" and
		(.changes.requests | map([.was, .now])) == [["200", "500"]]'
	failure_after wrong-count | aite-verdict | records_hold '.[0] |
		.failure.step == 3 and .changes.step == 2 and .changes.requests == [] and
		(.changes.page | [.removed[], .added[]] | map(.[-7:])) == ["left: 2", "left: 1"]'
	failure_after wrong-count | jq -c '(.start_page, .steps[].page | objects).text += "\nGuest 7f3a"' |
		aite-verdict | records_hold '.[0].changes.step == 2'
	failure_after throws | aite-verdict | records_hold '.[0].changes.errors[0].text | test("TypeError")'
}

@test "what the green run had too is not held against the app" {
	failure_after reworded-amid-noise >noisy.ndjson
	aite-verdict <noisy.ndjson | records_hold '.[0].suggestion.because | map(test("^Beside the point")) == [false, true, true]'
	mkdir -p noisy/.green
	for green in results/.green/*; do
		jq --slurpfile failed noisy.ndjson '.evidence.errors = $failed[0].evidence.errors' "$green" >"noisy/.green/${green##*/}"
	done
	aite-verdict --results noisy <noisy.ndjson | records_hold '.[0] | .changes.errors == [] and (.suggestion.because | length) == 2'
}

@test "a failure is compared with the green run at its own command, not at the end of its step" {
	failure_after second-button | aite-verdict | records_hold '.[0].changes.page | .removed + .added | all(test("Renew") | not)'
}

@test "a gateway error is the environment only when the start page has it too" {
	failure_after one-service-down | records_hold '.[0].failure.start_status == 200'
	failure_after one-service-down | jq -c '.failure.start_status = 503' | aite-verdict |
		records_hold '.[0].suggestion.verdict == "environment"'
}

@test "a check that has never passed as it is written is not blamed on the app" {
	failure_after wrong-count | aite-verdict --no-lock | records_hold '.[0].suggestion |
		.verdict == "unsure" and (.because[-1] | test("no green run"))'
	failure_after wrong-count | jq -c '.steps[0].commands[0].source += " index:2"' | aite-verdict |
		records_hold '.[0].suggestion | .verdict == "unsure" and (.because[-1] | test("edited"))'
	# In a fresh checkout, the lock shows that it has passed.
	failure_after wrong-count | aite-verdict --results none | records_hold '.[0].suggestion.verdict == "app"'
}

@test "green evidence from a newer version is passed over with a message" {
	mkdir -p newer/.green
	for green in results/.green/*; do echo '{"version":2}' >"newer/.green/${green##*/}"; done
	run -0 aite-verdict --results newer < <(failure_after veil)
	[[ $output == *'from a newer aite'*'"verdict":"app"'* ]]
}

@test "a lost site, session or Chrome is the environment, and a pass on a rerun is flaky" {
	aite-verdict <<-'END' | records_hold 'map(.suggestion.verdict) == ["environment", "environment", "environment", "flaky", null]'
		{"type":"result","status":"failed","failure":{"verb":"start","reason":"navigation","found":"net::ERR_CONNECTION_REFUSED"}}
		{"type":"result","status":"failed","failure":{"reason":"session"}}
		{"type":"result","status":"error","failure":{"reason":"crashed"}}
		{"type":"result","status":"flaky"}
		{"type":"result","status":"passed"}
	END
}

@test "--set stamps a person's verdict on failures alone" {
	{ failure_after veil && echo '{"type":"result","status":"passed"}'; } | aite-verdict --set script |
		records_hold 'map(.verdict.verdict) == ["script", null]'
	run -2 aite-verdict --set nobody </dev/null
}
