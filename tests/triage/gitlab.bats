# aite-gitlab and aite-escalate, against a stand-in written from GitLab's documents.
load ../support/helpers
load ../support/servers
load ../support/filer
load ../support/schemas

setup() {
	enter_scratch
	start_server gitlab-stand-in
	export FILER=aite-gitlab AITE_GITLAB_URL=$SERVER_URL AITE_GITLAB_PROJECT=shop/web
	export AITE_GITLAB_TOKEN=glpat-stand-in
	unset CI_JOB_URL
}

teardown() {
	stop_servers
}

gitlab() {
	curl -fsS --noproxy '*' -X "$1" -H "PRIVATE-TOKEN: glpat-stand-in" \
		-H 'Content-Type: application/json' -d "$3" "$AITE_GITLAB_URL$2"
}

gitlab_holds() {
	gitlab GET state '' | records_hold ".[0] | $1"
}

fault() {
	gitlab POST fault "$1" >/dev/null
}

@test "one issue is opened, updated without notes, closed on green and reopened on red" {
	red a.aite 01 | files opened --run-url 'https://ci.invalid/{run}/report.html'
	records_hold 'map(.type) == ["result", "issue"] and .[1].number == 1
		and .[1].url == "https://gitlab.invalid/shop/web/-/issues/1"' <filed.ndjson
	tail -1 filed.ndjson | schema_holds issue
	gitlab_holds '.issues[0] | .title == "a.aite fails (pays)" and .labels == ["aite"] and
		(.description | contains("review the amount") and contains("wanted  1 MALLBUCKS")
			and contains("found   01 MUCK") and contains("aite run a.aite")
			and contains("(https://ci.invalid/run-01/report.html)"))'
	red a.aite 01 | files unchanged
	red ./a.aite 02 '.id = "id-a.aite"' | files updated
	gitlab_holds '.issues[0] | .notes == [] and (.description | contains("02 MUCK") and contains("in 2 failed runs"))'
	red a.aite 03 '.failure.reason = "covered"' | files updated
	green a.aite 04 '.status = "flaky"' | files ''
	green a.aite 05 | files closed
	green a.aite 06 | files ''
	red a.aite 03 | files unchanged
	gitlab_holds '.issues[0].state == "closed"'
	red a.aite 07 | files reopened
	green a.aite 06 | files ''
	gitlab_holds '.issues | length == 1 and .[0].state == "opened" and
		(.[0].notes | map(.body | split("\n")[2][:13]) == ["Something new", "Passing again", "Failing again"])'
}

@test "a script's tests share its issue, which closes when the last passes" {
	{ red a.aite 01 && red a.aite 01 '.id = "b" | .name = "refunds"' && green ok.aite 01; } | files opened
	green a.aite 02 | files updated
	gitlab_holds '.issues | length == 1 and .[0].state == "opened" and (.[0].description | contains("refunds"))'
	green a.aite 02 '.id = "b"' | files closed
}

@test "what people do to an issue, and their verdicts, are respected" {
	red a.aite 01 '.verdict = {verdict: "script"}' | files dismissed
	red a.aite 01 | files opened --confidential
	gitlab PUT api/v4/projects/shop%2Fweb/issues/1 "$(gitlab GET state '' |
		jq '{description: ("Mine\n" + .issues[0].description + "\nAlso mine" | gsub("\n"; "\r\n"))}')"
	red a.aite 01 '.verdict = {verdict: "app"}' | files updated
	red a.aite 01 '.verdict = {verdict: "app"}' | files unchanged
	gitlab_holds '.issues[0] | .confidential and (.notes | length == 1) and (.description
		| startswith("Mine\n") and endswith("\nAlso mine") and contains("A person confirmed"))'
	gitlab PUT api/v4/projects/shop%2Fweb/issues/1 '{"state_event": "close"}'
	red a.aite 01 | files unchanged
	red a.aite 02 | files reopened
	gitlab PUT api/v4/projects/shop%2Fweb/issues/1 "$(gitlab GET state '' |
		jq '{description: (.issues[0].description | sub("\"version\":1"; "\"version\":2"))}')"
	run -3 aite-gitlab < <(red a.aite 03)
	[[ $output == *"newer aite"* ]]
}

@test "an outage makes one issue, which the next green run closes" {
	for day in 01 02; do
		{ unreachable a.aite $day && unreachable b.aite $day && unreachable c.aite $day; } | aite-gitlab
	done
	gitlab_holds '.issues | length == 1 and .[0].notes == [] and (.[0].description | contains("3 tests") and contains("c.aite"))'
	{ green a.aite 03 && red b.aite 03; } | files 'closed opened'
	for file in a b c; do red $file.aite 04 '.failure += {step: 1, reason: "not-found"}'; done | files reopened
}

@test "suites go to their own projects, and issues past the first page are found" {
	echo '{"gitlab-suite": {"admin": "shop/admin", "admin/old/": "42"}}' >aite.config.json
	{ red admin/a.aite 01 && red admin/old/a.aite 01 && red administer.aite 01; } | files 'opened opened opened'
	gitlab_holds '.issues | map(.project) == ["shop/admin", "42", "shop/web"]'
	red x 01 'range(105) as $n | .file = "\($n).aite"' | aite-gitlab >/dev/null
	green 104.aite 02 '.id = "id-x"' | files closed
}

@test "page text fires no quick action, mention or markup" {
	red a.aite 01 | files opened
	hostile '@bob #1.aite' 02 | files opened
	hostile '@bob #1.aite' 03 | jq -c '.failure.reason = "covered"' | files updated
	gitlab_holds '.fired == [] and (.issues[1] | (.notes | length == 1)
		and (.description | contains("/close") and length < 20000))'
	gitlab POST api/v4/projects/shop%2Fweb/issues/1/notes '{"body": "/close\nhi @bob"}'
	gitlab_holds '.fired | length == 2'
}

@test "a screenshot is uploaded only when asked for, once, and only if it is one" {
	picture 01 && picture 02
	red a.aite 01 | files opened
	gitlab_holds '.uploads == 0'
	red a.aite 01 | files updated --upload
	red a.aite 02 | files updated --upload
	echo private >results/run-01/shots/a.png
	red b.aite 01 | files opened --upload
	gitlab_holds '.uploads == 1 and (.issues[0].description | contains("](/uploads/"))'
	fault '{"request": "POST /uploads", "status": 413}'
	run -3 aite-gitlab --upload < <(red c.aite 02)
	gitlab_holds '.issues | length == 3'
}

@test "a lost reply makes no duplicate, and a 429 is waited out" {
	fault '{"request": "GET /issues", "status": 429, "header": {"Retry-After": "0"}, "times": 2}'
	fault '{"request": "POST /issues", "status": 502, "acts": true}'
	fault '{"request": "POST /notes", "acts": true}'
	red a.aite 01 | files opened
	green a.aite 02 | files closed
	gitlab_holds '.issues | length == 1 and (.[0].notes | length == 1)'
}

@test "when filing fails it exits 3, and the same results can be piped in again" {
	{ red a.aite 01 && red b.aite 01; } >results.ndjson
	fault '{"request": "POST /issues", "status": 429, "header": {"Retry-After": "3600"}}'
	run -3 aite-gitlab <results.ndjson
	files 'opened unchanged' <results.ndjson
	AITE_GITLAB_TOKEN=glpat-mistaken run -3 aite-gitlab <results.ndjson
	[[ $output == *"answered 401"*AITE_GITLAB_TOKEN* && $output != *glpat-mistaken* ]]
	run -3 aite-gitlab --gitlab-project absent/x <results.ndjson
	AITE_GITLAB_TOKEN='' run -2 aite-gitlab <results.ndjson
}

@test "the token follows no redirect" {
	start_site .
	fault "{\"request\": \"GET /issues\", \"status\": 301, \"header\": {\"Location\": \"${SITE}echo\"}}"
	run -3 aite-gitlab < <(red a.aite 01)
	[[ $output == *"follows no redirect"* && -z $(curl -fsS --noproxy '*' "${SITE}log") ]]
}

@test "a dry run writes nothing, and needs no settings" {
	red a.aite 01 | files opened
	{ green a.aite 02 && red b.aite 02; } | files 'closed opened' --dry-run
	gitlab_holds '.issues | length == 1 and .[0].state == "opened"'
	unset "${!AITE_@}"
	red a.aite 01 | files opened --dry-run
	records_hold '.[1] | .dry_run and (.body | contains("01 MUCK"))' <filed.ndjson
}

@test "a broken stream files its failures, closes nothing and is never green" {
	red a.aite 01 | files opened
	run -3 aite-gitlab < <(echo '{"type":"run","v":1,"run":"r"}' && green a.aite 02 && red b.aite 02)
	gitlab_holds '.issues | map(.state) == ["opened", "opened"]'
	run -2 aite-gitlab </dev/null
}

@test "a failure is held for --file-after, then filed and handed to --on-failure" {
	export AITE_FILE_AFTER=48h AITE_ON_FAILURE='echo "$FAILED_TEST: $FAILED_BECAUSE" >>told; cat >>given'
	export FILER=aite-file
	red a.aite 01 | aite-escalate | files held
	green a.aite 02 | aite-escalate | files ''
	red a.aite 03 | aite-escalate | files held
	[[ ! -e told ]]
	schema_holds failing <results/.failing/id-a.aite.json
	red a.aite 05 '.started = "2031-03-05T01:58:00Z" | .name = "$(touch ran)"' | aite-escalate | files opened
	[[ $(<told) == *"touch ran): wanted 1 MALLBUCKS, found 05 MUCK" && ! -e ran ]]
	records_hold 'map(.run) == ["run-05"]' <given
	run -3 aite-file < <(red b.aite 06 | aite-escalate --file-after 0s --on-failure 'exit 7')
	gitlab_holds '.issues | length == 2'
}

@test "an issue whose label was dropped is still found" {
	export AITE_GITLAB_PROJECT=guest/web
	red a.aite 01 | files opened
	red a.aite 02 | files updated
	gitlab_holds '.issues | length == 1 and .[0].labels == []'
}

@test "an issue that was moved, or closed as a duplicate, is left closed" {
	{ red a.aite 01 && red b.aite 01; } | files 'opened opened'
	gitlab PUT api/v4/projects/shop%2Fweb/issues/1 '{"state_event":"close","moved_to_id":77}'
	gitlab PUT api/v4/projects/shop%2Fweb/issues/2 '{"state_event":"close","_links":{"closed_as_duplicate_of":"x"}}'
	{ red a.aite 02 && red b.aite 02; } | files 'elsewhere elsewhere'
	gitlab_holds '.issues | map(.state) == ["closed", "closed"]'
}
