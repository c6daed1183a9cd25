#!/usr/bin/env bats
# Dividing a suite by its recorded times.
load ../support/helpers

setup() {
	enter_scratch
	for name in a b c d e; do
		printf 'test "%s"\nstart about:blank\nstep "s"\n  verifyNot text:x\n' "$name" >"$name.aite"
	done
	aite-parse ./*.aite >tests
}

# Usage: pretend_run ID TIMES <TESTS. What aite-exec would write if each test took so long.
pretend_run() {
	jq -c --arg run "$1" --argjson ms "$2" '{v: 1, run: $run} +
		if .type == "parse" then {type: "run", dir: "results/\($run)", shard}
		elif .type == "test" then {type: "result", id: .name, file, name, status: "passed", ms: $ms[.name], steps: []}
		else {type: "end", passed: 1, failed: 0, skipped: 0, split} end'
}

names() {
	aite-select "$@" <tests | jq -j '.name // empty'
}

@test "shards are dealt in turn, and by the times of the last whole run once there is one" {
	[ "$(names --shard 1/2) $(names --shard 2/2)" = "ace bd" ]
	pretend_run one '{"a": 100, "b": 200, "c": 900, "d": 300, "e": 250}' <tests | aite-report
	[ "$(names --shard 1/2) $(names --shard 2/2)" = "c abde" ]
	aite-select --name a <tests | pretend_run two '{"a": 2000}' | aite-report
	[ "$(names --shard 1/2) $(names --shard 2/2)" = "a bcde" ]
}

@test "slow tests start first only when there are several jobs, and a new test counts as average" {
	aite-select --name a --name c --name d <tests | pretend_run one '{"a": 100, "c": 900, "d": 500}' | aite-report
	[ "$(names)" = abcde ]
	[ "$(names --jobs 2)" = cbdea ]
	[ "$(names --jobs auto)" = cbdea ]
}

@test "a shard leaves the times alone, and shards that had different times do not merge" {
	local ms='{"a": 100, "b": 200, "c": 900, "d": 300, "e": 250}'
	aite-select --shard 1/2 <tests | pretend_run first "$ms" | aite-report --shard 1/2
	aite-select --shard 2/2 <tests | pretend_run second "$ms" | aite-report --shard 2/2
	aite report --results merged results/first results/second
	aite-select --shard 2/2 --times merged/.times.json <tests | pretend_run third "$ms" | aite-report --shard 2/2
	run -3 aite report results/first results/third
	[[ $output == *"do not all divide the suite the same way"* ]]
}

@test "times that are missing or damaged are named" {
	run -2 aite-select --shard 1/2 --times absent <tests
	[[ $output == *"no file 'absent'"* ]]
	echo '{"version": 1, "ms": {"1": "slow"}}' >damaged
	run -2 aite-select --shard 1/2 --times damaged <tests
	[[ $output == *"damaged is damaged"* ]]
}

@test "the split reaches the end of a real run, and --jobs auto runs every test of it" {
	aite run --shard 1/2 --jobs auto --json ./*.aite |
		records_hold '(map(select(.type == "result").name) | sort == ["a", "c", "e"]) and (last.split | length == 16)'
	run -2 aite run --jobs many a.aite
	[[ $output == *"or auto"* ]]
}
