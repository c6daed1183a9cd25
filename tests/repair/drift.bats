#!/usr/bin/env bats
# Repairs and effect gates in Chrome, on fixtures/drift.html.
load ../support/helpers
load ../support/servers
load ../support/schemas

setup_file() {
	export WORK=$BATS_FILE_TMPDIR/work TMPDIR=$BATS_FILE_TMPDIR XDG_RUNTIME_DIR=$BATS_FILE_TMPDIR
	mkdir "$WORK"
	cp "$ROOT"/fixtures/drift/*.aite "$WORK"
	cd "$WORK" || return
	start_site "$ROOT/fixtures"
	meet before . >before.ndjson
	cat ./*.lock.json >locks
	meet after . >after.ndjson || true
}

teardown_file() {
	stop_servers
}

setup() {
	cd "$WORK" || return
}

# Usage: meet VERSION ARGUMENT...
meet() {
	aite run --json --shots failure --base-url "$SITE" --var "version=$1" "${@:2}" |
		jq -c 'select(.type == "result")'
	return "${PIPESTATUS[0]}"
}

@test "every change ends as its script expects" {
	cat ./*.aite | jq -Rsc '[scan("# expect: (.*)\ntest \"(.*)\"")] | map({(.[1]): .[0]}) | add' >wanted
	run -0 jq -r --slurpfile wanted wanted '$wanted[0][.name] as $want |
		(if .status != "passed" then "fail reason=\(.failure.reason)" elif .repairs > 0 then "repaired" else "pass" end) as $got |
		select([$want | splits("\\|") | sub("fail reason="; "")] | index($got | sub("fail reason="; "")) | not) |
		"\(.name): wanted \($want), got \($got): \(.failure.message)"' after.ndjson
	echo "$output"
	[ -z "$output" ]
	records_hold "length == $(jq length wanted)" <after.ndjson
}

@test "locks fit their schema, and no repair or failure rewrites what a control was" {
	schema_holds lock <locks
	jq -c '.tests["a button is renamed and keeps its id"] // empty' locks >was
	[ -s was ]
	jq -c '.tests["a button is renamed and keeps its id"] // empty' ./*.lock.json | cmp - was
}

@test "an unchanged run on another port leaves the lock byte for byte" {
	enter_scratch
	cp "$WORK/repairs.aite" .
	local names=(--name "a label grows" --name "a captured element is renamed" repairs.aite)
	meet before "${names[@]}" >/dev/null
	cp repairs.aite.lock.json first
	start_site "$ROOT/fixtures"
	meet before "${names[@]}" | records_hold 'map(.status) == ["passed", "passed"]'
	stop_servers
	cmp first repairs.aite.lock.json
}

@test "--strict refuses a repair, and once it is accepted none is needed" {
	enter_scratch
	cp "$WORK"/repairs.aite* .
	local one=(--name "a label grows" repairs.aite)
	run -1 --separate-stderr meet after --strict "${one[@]}"
	records_hold '.[0].failure | .reason == "drifted" and .proposal.rule == "strict"' <<<"$output"
	meet after "${one[@]}" | records_hold '.[0] | .status == "passed" and .repairs == 1'
	aite accept --yes
	meet after --strict "${one[@]}" | records_hold '.[0] | .status == "passed" and .repairs == 0'
}
