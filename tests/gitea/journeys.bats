#!/usr/bin/env bats
load ../support/helpers

setup() {
	enter_scratch
	cp -r "$ROOT/scripts/gitea/." .
}

all_pass_unrepaired() {
	local scripts=(*.aite)
	aite run --json --shots failure --base-url "$BASE_URL" "${scripts[@]}" >records || true
	jq -c 'select(.type == "result") | {file, status, repairs, failure}' records |
		records_hold "length == ${#scripts[@]} and all(.status == \"passed\" and .repairs == 0)"
}

@test "the Gitea journeys pass, and pass again without changing their locks" {
	all_pass_unrepaired
	[ -s sign-in.aite.lock.json ]
	# The first run gives alice a full name, which the pages of the second then show.
	all_pass_unrepaired
	mkdir settled && cp ./*.lock.json settled
	for ((round = 1; round <= ${ROUNDS:-1}; round++)); do
		all_pass_unrepaired
		for lock in *.lock.json; do
			diff "settled/$lock" "$lock"
		done
	done
}

@test "a journey fails where Gitea refuses the password" {
	GITEA_PASSWORD=not-the-password run -1 aite run --base-url "$BASE_URL" issue.aite
	[[ $output == *Dashboard* ]]
}
