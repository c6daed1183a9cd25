#!/usr/bin/env bats
# aite confirm: its buttons, pressed by aite itself, and the same verdicts as commands.
load ../support/helpers
load ../support/schemas
load ../support/servers

setup_file() {
	mkdir "$BATS_FILE_TMPDIR/site" && cd "$BATS_FILE_TMPDIR/site" || return
	cp "$ROOT"/fixtures/broken.{aite,html} .
	aite run broken.aite || [[ $? == 1 ]]
}

setup() {
	enter_scratch
	cp -r "$BATS_FILE_TMPDIR"/site/. .
	RUN=$(echo results/*)
}

teardown() {
	stop_servers
}

start_gitlab() {
	start_server gitlab-stand-in
	export AITE_GITLAB_URL=$SERVER_URL AITE_GITLAB_PROJECT=shop AITE_GITLAB_TOKEN=glpat-stand-in
}

# Sets PAGE, ORIGIN and TEST.
start_confirm() {
	aite confirm >address 2>confirm.log 3>&- &
	echo $! >>"$BATS_TEST_TMPDIR/server.pids"
	eventually test -s address
	PAGE=$(<address)
	ORIGIN=${PAGE%/*/}
	TEST=$(jq -r '.results[0].id' "$RUN/run.json")
}

status_of() {
	curl -s -o /dev/null -w '%{http_code}' "$@"
}

@test "aite presses each of the three buttons" {
	start_gitlab
	start_confirm
	cat >press.aite <<-'END'
		test "the confirm page"
		start {{page}}
		timeout 90s
		step "the failure is shown with its picture"
		  verify css:"dd.found mark" equals:"49.90"
		  verify role:img name:"Where it failed."
		step "the keyboard reaches the filter and the tests"
		  press /
		  type "another test"
		  verify text:"No test matches."
		  type "discount"
		  press Shift+Tab
		  press j
		  verify css:"article > details > summary" is:focused
		step "the app is broken"
		  click role:button name:"App is broken"
		  verify role:link name:"Open the issue"
		step "it is flaky"
		  click role:button name:"Flaky"
		  verify text~:"passed 3 of 3 reruns"
		step "the script is out of date"
		  click role:button name:"Script is out of date"
		  verify text:"Verdict: script"
	END
	sed -i 's/50 - 0.1/45/' broken.html
	aite run --no-lock --results pressed --var "page=$PAGE" press.aite
	curl -s "${AITE_GITLAB_URL}state" | records_hold '.[0].issues | length == 1'
	records_hold '.[0].result | (.failure.found | test("49.90")) and .verdict.verdict == "script"' \
		<"results/.repairs/$TEST.json"
	schema_holds repair-request <"results/.repairs/$TEST.json"
	records_hold '.[0].runs | map(.status) == ["failed", "passed", "passed", "passed"]' \
		<"results/.history/$TEST.json"
	grep 'Verdict: script' "$RUN/report.html"
	[[ ! -e broken.aite.lock.json ]]
}

@test "a double click, and the same command after it, act once" {
	start_gitlab
	start_confirm
	status_of -H "Origin: $ORIGIN" -d "test=$TEST&verdict=app" "${PAGE}verdict" >first &
	[[ $(status_of -H "Origin: $ORIGIN" -d "test=$TEST&verdict=app" "${PAGE}verdict") == 303 ]]
	wait $!
	[[ $(<first) == 303 ]]
	curl -s "${AITE_GITLAB_URL}state" >state
	records_hold '.[0].issues | length == 1' <state
	run -0 aite confirm --set app
	[[ $output == *'The issue is filed. http'* ]]
	[[ $(curl -s "${AITE_GITLAB_URL}state" | jq .requests) == "$(jq .requests state)" ]]
	schema_holds verdict <"$RUN/verdicts/$TEST.json"
}

@test "the server wants its token, its own Host and its own Origin" {
	start_confirm
	local form="test=$TEST&verdict=script"
	[[ $PAGE == http://127.0.0.1:* && $(status_of "$PAGE") == 200 ]]
	[[ $(status_of "$PAGE$(jq -r '.results[0].failure.crop | sub(".*/shots"; "shots")' "$RUN/run.json")") == 200 ]]
	[[ $(status_of "$ORIGIN/") == 403 && $(status_of "${PAGE%?/}_/") == 403 ]]
	[[ $(status_of -H 'Host: shop.example' "$PAGE") == 4* ]]
	[[ $(status_of -H "Origin: $ORIGIN" -d "$form" "$ORIGIN/verdict") == 403 ]]
	[[ $(status_of -H 'Origin: http://shop.example' -d "$form" "${PAGE}verdict") == 403 ]]
	[[ $(status_of -d "$form" "${PAGE}verdict") == 403 ]]
	[[ $(status_of "${PAGE}verdict?$form") == 404 && $(status_of "${PAGE}run.json") == 404 ]]
	[[ $(status_of -H "Origin: $ORIGIN" -d "test=$TEST&verdict=other" "${PAGE}verdict") == 400 ]]
	[[ $(status_of -H "Origin: $ORIGIN" -d 'test=other&verdict=app' "${PAGE}verdict") == 400 ]]
	[[ ! -e $RUN/verdicts ]]
}

@test "a verdict whose issue could not be filed is kept, and can be given again" {
	run -0 aite confirm --set app
	[[ $output == *'no tracker is set'* ]]
	start_gitlab
	AITE_GITLAB_TOKEN=wrong run -3 aite confirm --set app
	records_hold '.[0] | .verdict == "app" and .done == false' < <(cat "$RUN"/verdicts/*)
	run -0 aite confirm "${RUN#results/}" --test broken.aite --set app
	curl -s "${AITE_GITLAB_URL}state" | records_hold '.[0].issues | length == 1'
}

@test "a rerun that cannot start is no pass rate, and a changed verdict withdraws its request" {
	run -0 aite confirm --set script
	[[ -n $(ls results/.repairs) ]]
	rm broken.aite
	run -2 aite confirm --set flaky
	[[ $output == *'could not be run again'* && -z $(ls results/.repairs) ]]
}

@test "a wrong run or test is named" {
	run -2 aite confirm nowhere
	run -2 aite confirm --results empty
	run -2 aite confirm --test nobody --set app
	[[ $output == *"'nobody' names no failure"* ]]
	jq -c 'select(.type == "result") | ., .id = "second"' "$RUN/records.ndjson" | aite-report || true
	run -2 aite confirm --set script
	[[ $output == *'choose one failure with --test'*second* ]]
}
