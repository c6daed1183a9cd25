#!/usr/bin/env bats
# verify looks:, with a scripted vision model.
load ../support/helpers
load ../support/servers
load ../support/agent

setup() {
	enter_scratch
	echo '<canvas></canvas>' >page.html
	for verb in verify verify verifyNot verify; do
		printf 'test "%s"\nstart page.html\nstep "chart"\n%s looks:"Is there a chart?" timeout:10ms\n' "$((++count))" "$verb"
	done >chart.aite
}

@test "yes passes, no fails, rambling is an error, and each reason is recorded" {
	model_says <<-'END'
		yes
		There are three bars.
		====
		No. The canvas is blank.
		====
		no
		The canvas is blank.
		====
		RAW yes, I think so
	END
	AITE_STRONG_MODEL_COMMAND=false run -3 --separate-stderr aite run --json chart.aite
	records_hold 'map(select(.type == "result")) | map(.status) == ["passed", "failed", "passed", "error"]
		and (.[0].steps[0].commands[0] | .note == "The model says yes: There are three bars." and .usage.calls == 1)
		and .[1].failure.found == "no: The canvas is blank."' <<<"$output"
	[ "$(calls_to cheap)" -eq 4 ]
	[ "$(head -c 4 "$(sed -n 's/^The picture is this PNG file: //p' prompts/cheap.1)" | tail -c 3)" = PNG ]
	records_hold 'map(.run) | unique | length == 1' <"$XDG_STATE_HOME/aite/model-ledger.ndjson"
}

@test "with no model the test is skipped, never passed" {
	run --separate-stderr aite run --json chart.aite
	records_hold 'map(select(.type == "result").status) | length == 4 and unique == ["skipped"]' <<<"$output"
}
