#!/usr/bin/env bats
# version-1/ was written by aite at ea5bb04, and is never edited. Chrome's own profile is left out.
load ../support/helpers
load ../support/servers

setup() {
	enter_scratch
	cp -a "$ROOT/tests/docs/version-1/." .
	mv stored-results results
	mv data "$XDG_DATA_HOME"
	start_site .
}

teardown() {
	stop_servers
}

results_hold() {
	grep '^{"type":"result"' <<<"$output" | records_hold "$1"
}

@test "a script, its config, its lock and its session still pass, and the lock stays as it is" {
	aite run --base-url "$SITE" save.aite
	cmp save.aite.lock.json "$ROOT/tests/docs/version-1/save.aite.lock.json"
}

@test "the lock still repairs a renamed button, and still stops a lost write" {
	sed -i 's/>Save</>Save now</' notes.html
	run -0 aite run --json --base-url "$SITE" save.aite
	results_hold '.[0] | .status == "passed" and .repairs == 1'
	sed -i "s/>Save now</>Save</; s|fetch('/ok/notes', { method: 'POST' })|Promise.resolve()|" notes.html
	run -1 aite run --json --base-url "$SITE" save.aite
	results_hold '.[0].failure.reason == "no-effect"'
}

@test "the green evidence and the history still inform a new failure" {
	sed -i 's/Saved 1 note/Saved 2 notes/' notes.html
	run -1 aite run --json --base-url "$SITE" save.aite
	results_hold '.[0] | .suggestion.verdict == "app" and .changes.page.removed == ["Saved 1 note"] and
		.recent == ["passed", "failed", "failed"]'
}

@test "a run's folder opens with its verdict and pictures, merges, and takes another verdict" {
	run -0 aite confirm --set script
	[[ $output == *'A repair is requested'* ]]
	run -1 aite report --results merged results
	grep -q 'Verdict: script' merged/*/report.html
	[[ $(find merged -name '*.png' | wc -l) == 3 ]]
	run -0 aite confirm --set app
	[[ -z $(ls results/.repairs) ]]
}
