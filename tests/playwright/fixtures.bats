# aite's own fixtures, exported: each must pass or fail under Playwright as it does under aite.
load helpers

setup() {
	enter_project
	start_site "$ROOT/fixtures"
}

teardown() {
	stop_servers
}

# Usage: split_tests FILE... Gives each test a file, beside its pages, since one refusal stops a whole script.
split_tests() {
	local file
	for file; do
		awk -v stem="${file%.aite}" '/^# expect:/ { part = stem "-" ++n ".part.aite" } part { print >part }' "$file"
	done
}

# Usage: same_outcomes BASE. Of the tests in ./scripts.
same_outcomes() {
	local part
	split_tests scripts/*.aite
	for part in scripts/*.part.aite; do
		aite export "$part" --out e2e >/dev/null 2>>refusals || continue
		aite-parse "$part" | jq --arg expect "$(head -n 1 "$part")" 'select(.type == "test") | {(.name): ($expect == "# expect: pass")}'
	done | jq -s add >wanted.json
	AITE_BASE_URL=$1 playwright test --reporter=json --workers 2 >/dev/null || true
	jq -r --slurpfile wanted wanted.json '.suites[].specs[] | select(.ok != $wanted[0][.title]) |
		if .ok then "false pass: \(.title)" else "false alarm: \(.title)" end' report.json | sort >differences
	jq -e --slurpfile wanted wanted.json '[.suites[].specs[]] | length == ($wanted[0] | length) and length > 0' report.json
}

@test "mocks, state, surroundings and the further checks" {
	cp -r "$ROOT/fixtures/suite" scripts
	same_outcomes "$SITE"
	run -1 grep -v "^scripts/.*cannot export 'accessible'\|^ " refusals
	# Playwright cannot read a blob or a file, set a worker's clock, or load past a call for a password.
	diff - differences <<-'END'
		false alarm: a body that is a blob
		false alarm: a page itself can be mocked, and a worker has the mocks and the clock
		false alarm: a picture that asks for a password holds no page up
		false alarm: each request meets its own checks, and a form has its file
	END
}

@test "a failure that is hidden or comes late, and an action that must wait for an answer" {
	mkdir scripts
	cp "$ROOT"/fixtures/seeing/{internals-alert,optimistic-rolled-back,splash-never-lifts,next-action-races-save,soft-navigation-old-button}.aite scripts
	sed 's|^start |&/checks/|' "$ROOT/fixtures/checks/fades-in.aite" >scripts/fades-in.aite
	awk -v RS= '/test "(a link to a page that fails to load|a list that takes the choice back)"/' \
		"$ROOT"/fixtures/language/*.aite >scripts/language.aite
	same_outcomes "${SITE}seeing/"
	specs_hold 'length == 8 and all(.step != "start")'
	diff /dev/null differences
}

@test "rows, a called program and a picture" {
	mkdir checks
	printf '#!/bin/sh\njq "{loud: (.word | ascii_upcase)}"\n' >checks/shout
	chmod +x checks/shout
	printf 'Word,Wanted\ntea,TEA\njam,TEA\n' >rows.csv
	printf '%s\n' 'test "shout"' 'each "rows.csv"' 'timeout 1s' 'step "call"' 'set word "{{word}}"' 'call shout' \
		'verify var:loud equals:"{{wanted}}"' 'test "look"' 'start /{{page}}' 'step "look"' 'verify picture:"page"' >a.aite
	aite export a.aite --out e2e
	export AITE_BASE_URL=$SITE
	AITE_VAR_page=hello.html playwright test --update-snapshots -g look
	AITE_VAR_page=broken.html run -1 playwright test --reporter=json
	specs_hold 'map([.title, .status]) == [["shout [1]", "passed"], ["shout [2]", "failed"], ["look", "failed"]]'
}
