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
		step "the filter knows the failure's words"
		  type role:searchbox "49.90"
		  verify role:article
	END
	sed -i 's/50 - 0.1/45/' broken.html
	aite run --no-lock --load-timeout 2m --results pressed --var "page=$PAGE" press.aite
	curl -s "${AITE_GITLAB_URL}state" | records_hold '.[0] | (.issues | map(.state)) == ["closed"] and
		(tostring | test("now says that the test is flaky"))'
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
	[[ $output == *'An issue is opened. http'* ]]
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

@test "a verdict is in the run's records, and in a report merged from them" {
	aite confirm --set script
	records_hold 'map(select(.type == "result").verdict.verdict) == ["script"]' <"$RUN/records.ndjson"
	run -1 aite report --results merged "$RUN"
	grep -q 'Verdict: script' merged/*/report.html
}

@test "reruns that cannot reach the app are no pass rate" {
	start_site .
	run -1 aite run --base-url "$SITE" broken.aite
	stop_servers
	run -3 aite confirm --set flaky
	[[ $output == *'could not be run again'*'could not be reached'* && $output != *'not flaky'* ]]
}

@test "a renamed button, a second one and a reworded message are each approved, until the test is green" {
	page() { echo "<title>Post</title><main><h1>Post</h1>$1<p id=said></p></main>" >post.html; }
	button() { echo "<section><h2>$1</h2><button onclick=\"said.textContent = '$3'\">$2</button></section>"; }
	printf '%s\n' 'test "post"' 'start post.html' 'timeout 500ms' 'step "write"' '  click text:"Save" # kept' \
		'  verify text:"Your post is saved"' 'step "share"' '  click text:"Share"' '  verify text:"Shared"' >post.aite
	page "$(button Draft Save 'Your post is saved')$(button Links Share Shared)"
	aite run post.aite
	page "$(button Draft Publish 'It is now online')$(button Links Share Shared)$(button Pictures Share Other)"
	run -1 aite run post.aite
	RUN=$(echo results/* | tr ' ' '\n' | tail -n 1)
	start_confirm
	cat >approve.aite <<-'END'
		test "on a phone, in the dark"
		start {{page}}
		device phone
		theme dark
		timeout 40s
		step "the two moments and the timeline can be read"
		  verify role:img name:"The last green run"
		  verify accessible
		  click role:link name:"Timeline"
		  verify role:img name:"The failure"
		  verify accessible
		  back
		step "the refused repair"
		  click role:button name:"Script is out of date"
		  click role:button name:"Approve the change"
		step "the new wording"
		  verify text~:"This changes a check"
		  verify accessible
		  click role:button name:"Approve the changed check" within:(css:".amendment" text~:"It is now online")
		step "one of the matches"
		  click role:button name:"Approve the change" index:1
		  verify text:"Passes now"
	END
	aite run --no-lock --load-timeout 2m --results pressed --var "page=$PAGE" approve.aite
	diff - <(grep '^  ' post.aite) <<-'END'
		  click text:"Publish" # kept
		  verify text:"It is now online"
		  click text:"Share" within:"Links"
		  verify text:"Shared"
	END
	[[ -z $(ls results/.repairs) ]]
	schema_holds verdict <"$RUN/verdicts/$TEST.json"
}

@test "--trace on keeps a picture of each command, and a sketch holds no piece of a secret" {
	echo '<p>Code <b>4711</b><b>0815</b></p><button onclick="this.after(1)">Go</button>' >a.html
	printf '%s\n' 'test "a"' 'start a.html' 'step "go"' 'click text:"Go"' 'verifyNot text:"x{{secret:CODE}}"' >a.aite
	CODE=47110815 aite run --results traced --trace on a.aite
	[[ $(grep -o '<image href="shots/' traced/*/timeline-*.html | wc -l) == 2 ]]
	run -1 grep -rE '\\n4711|0815\\n' traced
}

# Usage: desk LABEL PATH. A page whose button posts to the path.
desk() {
	echo "<title>Desk</title><h1>Desk</h1><p id=said></p><button id=main
		onclick=\"fetch('$2', { method: 'POST' }).then(() => (said.textContent = 'Hotovo'))\">$1</button>" >desk.html
}

# Usage: desk_becomes LABEL PATH. Passes, fails on the changed page, and serves that run.
desk_becomes() {
	rm -r results
	start_site .
	printf '%s\n' 'test "desk"' 'start /desk.html' 'timeout 500ms' 'step "go"' 'click text:"Odeslat"' 'verify text:"Hotovo"' >desk.aite
	desk Odeslat /ok/notes
	aite run --base-url "$SITE" desk.aite
	desk "$@"
	run -1 aite run --base-url "$SITE" desk.aite
	RUN=$(echo results/* | tr ' ' '\n' | tail -n 1)
	start_confirm
}

# Usage: press ACTION FIELD=VALUE
press() {
	[[ $(status_of -H "Origin: $ORIGIN" -d "test=$TEST" --data-urlencode "$2" "$PAGE$1") == 303 ]]
}

@test "new words are tried once a person approves them, and the change can be undone" {
	desk_becomes Poslat /ok/notes
	cp desk.aite desk.was
	press verdict verdict=script
	[[ $(curl -s "${SITE}log" | grep -c /ok/notes) == 1 ]]
	press approve 'now=click text:"Poslat"'
	grep -q Poslat desk.aite
	records_hold '.[0] | .passes and .approved[0].proof == "passes" and (.amendments | not)' <"$RUN/verdicts/$TEST.json"
	schema_holds verdict <"$RUN/verdicts/$TEST.json"
	press undo 'now=click text:"Poslat"'
	cmp desk.aite desk.was
}

@test "approved words whose control does something else change nothing, and reach no server" {
	desk_becomes Smazat /WRONG
	press verdict verdict=script
	press approve 'now=click text:"Smazat"'
	grep -q Odeslat desk.aite
	records_hold '.[0] | .amendments == [] and (.outcome | test("not changed.*POST /WRONG.*was stopped"))' <"$RUN/verdicts/$TEST.json"
	[[ $(curl -s "${SITE}log" | grep -c WRONG) == 0 ]]
}

@test "the page says once why it did not repair, and does not send its reader to itself" {
	desk_becomes Poslat /ok/notes
	press verdict verdict=script
	curl -s "$PAGE" >page.html
	grep -q 'ready to approve\. ' page.html
	grep -q 'did not press it' page.html
	run -1 grep 'class="message"' page.html
}

@test "an issue stays open when Flaky finds no pass, or no app" {
	start_gitlab
	start_site .
	run -1 aite run --base-url "$SITE" broken.aite
	aite confirm --set app
	run -0 aite confirm --set flaky
	[[ $output == *'0 of 3'*'stays open'* ]]
	kill "$(tail -n 1 "$BATS_TEST_TMPDIR/server.pids")"
	run -3 aite confirm --set flaky
	[[ $output == *'was not tried. The verdict stays'* ]]
	curl -s "${AITE_GITLAB_URL}state" | records_hold '.[0].issues | map(.state) == ["opened"]'
}
