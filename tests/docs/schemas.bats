#!/usr/bin/env bats
# The JSON Schemas under docs/schemas, held against what the programs really write.
load ../support/helpers
load ../support/schemas

setup() {
	enter_scratch
}

@test "some test holds real output to every schema" {
	for schema in "$ROOT"/docs/schemas/*; do
		name=$(basename "$schema" .schema.json)
		grep -rqE --include='*.bats' "schema_holds $name( |$)" "$ROOT/tests" || unheld+=" $name"
	done
	echo "not held:${unheld-}"
	[[ -z ${unheld-} ]]
}

@test "a run's records fit their schemas" {
	cp "$ROOT"/fixtures/broken.{aite,html} .
	sed 's/broken.html/&?mended/; s/ timeout:.*//' broken.aite >mended.aite
	sed 's/^start/skip "later"\n&/' broken.aite >skipped.aite
	sed 's/45.00/{{unset}}/' mended.aite >unset.aite
	echo 'clik' >wrong.aite
	run -2 --separate-stderr aite run --json --shots steps .
	records_hold 'map(.status // empty) | contains(["failed", "passed", "skipped"])' <<<"$output"
	grep '^{"type":"run"' <<<"$output" | schema_holds run
	grep '^{"type":"result"' <<<"$output" | schema_holds result
	grep '^{"type":"end"' <<<"$output" | schema_holds end
	grep '^{"type":"error"' <<<"$output" | schema_holds error
}

@test "the validator refuses what does not fit" {
	run -1 schema_holds end </dev/null
	run -1 schema_holds result <<<'{"type":"result","v":2,"status":"failed","attempts":1.5,
		"steps":[{"status":"fine"}],"captured":{"a":1},"earlier":[{"step":0,"code":"x"}]}'
	for fault in ': lacks failure' '.v: is not 1' '.attempts: is not integer' \
		'.steps[0].status: is "fine"' '.captured.a: is not string' \
		'.earlier[0].step: is below 1' '.earlier[0].code: is "x"'; do
		[[ $output == *"$fault"* ]]
	done
}
