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

# Usage: pick FOLDER NAME... Copies those tests from a folder of fixtures into ./scripts.
pick() {
	local IFS='|'
	awk -v RS= "/test \"(${*:2})\"/" "$ROOT/fixtures/$1"/*.aite | sed -E 's|^start /?|start /|' >"scripts/$1.aite"
}

# Usage: same_outcomes BASE [PLAYWRIGHT-ARG...]. Of the tests in ./scripts.
# One that must pass gets time for a busy machine. One that must fail is told so, which spares its browser a restart.
same_outcomes() {
	local part
	split_tests scripts/*.aite
	grep -lZ '^# expect: pass' scripts/*.part.aite | xargs -0 sed -i 's/^timeout .*/timeout 15s/'
	for part in scripts/*.part.aite; do
		aite export "$part" --out e2e >/dev/null 2>>refusals || continue
		grep -q '^# expect: pass' "$part" || sed -i 's/^test(/test.fail(/' "e2e/$(basename "$part" .aite).spec.ts"
	done
	AITE_BASE_URL=$1 playwright test --reporter=list,json --workers 2 "${@:2}"
}

@test "mocks, state, surroundings and the further checks" {
	cp -r "$ROOT/fixtures/suite" scripts
	# Playwright cannot read a blob or a file, set a worker's clock, or load past a call for a password.
	same_outcomes "$SITE" --grep-invert 'is a blob|has its file|a worker has the mocks|asks for a password'
	run -1 grep -v "^scripts/.*cannot export 'accessible'\|^ " refusals
	specs_hold 'length == 24'
}

@test "a failure that is hidden or comes late, and an action that must wait for an answer" {
	mkdir scripts
	cp "$ROOT"/fixtures/seeing/{internals-alert,optimistic-rolled-back,splash-never-lifts,next-action-races-save,soft-navigation-old-button}.aite scripts
	cp "$ROOT"/fixtures/seeing/{frozen-page-on-back,saved-after-transition,service-worker-sync-fails}.aite scripts
	sed 's|^start |&/checks/|' "$ROOT/fixtures/checks/fades-in.aite" >scripts/fades-in.aite
	pick language 'a link to a page that fails to load' 'a list that takes the choice back'
	pick input 'plain words take no keys' 'a rich-text editor is no mask, broken'
	pick relatives 'an error on the page that a refresh leads to' "an absence on a visitor's blank page" \
		'nor a frame that a link is replacing'
	same_outcomes "${SITE}seeing/"
	specs_hold 'length == 16 and all(.step != "start")'
}

@test "an action's writes are followed to their end, in the page and its workers" {
	cp -r "$BATS_TEST_DIRNAME/work" scripts
	start_site scripts
	same_outcomes "$SITE"
	specs_hold 'length == 11 and all(.status == "passed" or (.message | test("then failed|never answered|frozen|found 0")))'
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

@test "surroundings that all of a script's tests share are given by test.use" {
	printf '%s\n' 'test "one"' 'start /suite/visitor.html' 'device tablet' 'theme dark' 'locale de' 'zone Asia/Tokyo' \
		'step "look"' 'verify css:#facts equals:"820 finger dark 1.234,5 9"' >a.aite
	aite export a.aite --out e2e
	grep -qxF 'test.use(surroundings);' e2e/a.spec.ts
	sed -i 's|^});|  test.expect(page.url()).toContain("visitor");\n&|' e2e/a.spec.ts
	AITE_BASE_URL=$SITE playwright test
	printf '%s\n' 'test "two"' 'locale fr' 'step "look"' 'wait text:Hi' 'wait url:/a' >>a.aite
	aite export a.aite --out other
	run -1 grep surroundings other/a.*.ts
	grep -qF 'await page.getByText("Hi", { exact: true }).first().waitFor();' other/a.flow.ts
	grep -qF 'await flow.wait(the.url({ is: "/a" }));' other/a.flow.ts
}
