# aite-github, against a stand-in written from GitHub's documents. gitlab.bats has the shared rules.
load ../support/helpers
load ../support/servers
load ../support/filer
load ../support/schemas

setup() {
	enter_scratch
	start_server github-stand-in
	export FILER=aite-github AITE_GITHUB_URL=$SERVER_URL AITE_GITHUB_PROJECT=shop/web
	export AITE_GITHUB_TOKEN=ghp-stand-in
	unset CI_JOB_URL
}

teardown() {
	stop_servers
}

# Usage: github METHOD PATH BODY
github() {
	curl -fsS --noproxy '*' -X "$1" -H 'Authorization: Bearer ghp-stand-in' \
		-H 'X-GitHub-Api-Version: 2022-11-28' -H 'Content-Type: application/json' -d "$3" "$AITE_GITHUB_URL$2"
}

github_holds() {
	github GET state '' | records_hold ".[0] | $1"
}

fault() {
	github POST fault "$1" >/dev/null
}

@test "one issue is opened, updated, closed on green and reopened on red, with a link to the job" {
	export GITHUB_SERVER_URL=https://github.invalid GITHUB_REPOSITORY=shop/web GITHUB_RUN_ID=77
	red a.aite 01 | files opened
	records_hold '.[1] | .tracker == "github" and .url == "https://github.invalid/shop/web/issues/1"' <filed.ndjson
	tail -1 filed.ndjson | schema_holds issue
	github_holds '.issues[0] | .title == "a.aite fails (pays)" and .labels == [{name: "aite"}]
		and (.body | contains("found   01 MUCK") and contains("(https://github.invalid/shop/web/actions/runs/77)"))'
	red a.aite 01 | files unchanged
	red a.aite 02 | files updated
	green a.aite 03 | files closed
	github_holds '.issues[0] | .state == "closed" and .state_reason == "completed"'
	red a.aite 04 | files reopened
	github_holds '.issues | length == 1 and .[0].state == "open" and (.[0].notes | length == 2)'
	github PATCH repos/shop/web/issues/1 '{"state": "closed", "state_reason": "duplicate"}'
	red a.aite 05 | files elsewhere
}

@test "a locked issue is reopened and closed with no note, and stays locked" {
	{ red a.aite 01 && red b.aite 01; } | files 'opened opened'
	{ green a.aite 02 && green b.aite 02; } | files 'closed closed'
	github PUT repos/shop/web/issues/1/lock '{}'
	github PUT repos/shop/web/issues/2/lock '{"lock_reason": "too heated"}'
	{ red a.aite 03 && red b.aite 03; } | files 'reopened reopened'
	github_holds '.issues | all(.locked and .state == "open" and (.body | contains("03 MUCK")))
		and map([.active_lock_reason, (.notes | length)]) == [[null, 1], ["too heated", 1]]'
	{ green a.aite 04 && green b.aite 04; } | files 'closed closed'
}

@test "issues that cannot be updated keep no new failure from being filed" {
	red x 01 'range(3) as $n | .file = "\($n).aite"' | files 'opened opened opened'
	for n in 1 2 3; do
		github PATCH "repos/shop/web/issues/$n" "$(github GET state '' |
			jq -c --argjson n "$n" '{body: (.issues[$n - 1].body | sub("\"version\":1"; "\"version\":99"))}')"
	done
	run -3 aite-github < <(red x 02 'range(4) as $n | .file = "\($n).aite"')
	github_holds '.issues | length == 4'
}

@test "an issue past the first page is found, and a pull request that quotes it is not taken for it" {
	local quoting urls=()
	quoting=$(red a.aite 01 | aite-github --dry-run | jq -c 'select(.body) | {title, body, labels: ["aite"], pull_request: {}}')
	for _ in {1..205}; do urls+=("${AITE_GITHUB_URL}repos/shop/web/issues"); done
	curl -fsS --noproxy '*' -H 'Authorization: Bearer ghp-stand-in' -H 'X-GitHub-Api-Version: 2022-11-28' \
		-H 'Content-Type: application/json' -d "$quoting" "${urls[@]}" >/dev/null
	fault '{"request": "POST /issues", "status": 502}'
	red a.aite 01 | files opened
	green a.aite 02 | files closed
	github_holds '.issues | map(select(.state == "closed").number) == [206]'
}

@test "the hourly limit and the limit on bursts are waited out, and a lack of rights is not" {
	local reset=$(($(date +%s) + 2))
	fault '{"request": "GET /issues", "status": 403, "header": {"x-ratelimit-remaining": "0", "x-ratelimit-reset": "'$reset'"}}'
	fault '{"request": "POST /issues", "status": 403, "header": {"Retry-After": "0"}}'
	fault '{"request": "POST /issues", "status": 429, "header": {"Retry-After": "0"}}'
	red a.aite 01 | files opened
	(($(date +%s) >= reset))
	fault '{"request": "GET /issues", "status": 429, "header": {"x-ratelimit-remaining": "0", "x-ratelimit-reset": "'$((reset + 1770))'"}}'
	run -3 aite-github < <(red b.aite 01)
	[[ $output == *"rate limit, so try again in 30 min"* ]]
	fault '{"request": "GET /issues", "status": 403, "header": {"x-ratelimit-remaining": "99"}}'
	run -3 aite-github < <(red b.aite 01)
	[[ $output == *"AITE_GITHUB_TOKEN must hold"* ]]
	fault '{"request": "GET /issues", "status": 403, "message": "over a secondary rate limit"}'
	run -124 timeout 2 aite-github < <(red b.aite 01)
	github_holds '.issues | length == 1'
}

@test "a long run of writes slows to one a second" {
	local began=$SECONDS
	red x 01 'range(22) as $n | .file = "\($n).aite"' | aite-github >/dev/null
	((SECONDS - began >= 3))
	github_holds '(.issues | length == 22) and (.requests | map(select(. == "GET /labels")) | length == 1)'
}

@test "a renamed repository is followed, but not to another server, nor after a transferred issue" {
	local api=$AITE_GITHUB_URL
	red a.aite 01 | files opened
	run -0 aite-github --github-project old/web < <(green a.aite 02 && red b.aite 02)
	[[ $output == *"'old/web' has a new name"* ]]
	github_holds '.issues | map([.project, .state]) == [["shop/web", "closed"], ["shop/web", "open"]]'
	fault "{\"request\": \"PATCH /2\", \"status\": 307, \"header\": {\"Location\": \"${api}repositories/42/issues/9\"}}"
	run -3 aite-github < <(green b.aite 03)
	start_site .
	fault "{\"request\": \"GET /issues\", \"status\": 301, \"header\": {\"Location\": \"${SITE}repositories/42/issues\"}}"
	run -3 aite-github < <(red a.aite 03)
	[[ $output == *"follows no redirect"* && -z $(curl -fsS --noproxy '*' "${SITE}log") ]]
}

@test "page text fires no mention, reference or markup" {
	hostile '@bob #1.aite' 02 | files opened
	hostile '@bob #1.aite' 03 | jq -c '.failure.reason = "covered"' | files updated
	github_holds '.fired == [] and (.issues[0] | (.notes | length == 1) and (.body | contains("@bob")))'
	github POST repos/shop/web/issues/1/comments '{"body": "hi @bob"}'
	github_holds '.fired | length == 1'
}

@test "a script with hundreds of failing tests fits in one issue, which closes when the last passes" {
	local rows='range(500) as $n | .id = "row-\($n)"'
	red a.aite 01 "$rows" | files opened
	{ green a.aite 02 "$rows" | head -499 && red a.aite 02 '.id = "row-499"'; } | files updated
	github_holds '.issues[0].state == "open"'
	green a.aite 03 "$rows" | files closed
}

@test "a lost reply makes no duplicate" {
	fault '{"request": "POST /issues", "status": 502, "acts": true}'
	fault '{"request": "POST /comments", "acts": true}'
	red a.aite 01 | files opened
	green a.aite 02 | files closed
	github_holds '.issues | length == 1 and (.[0].notes | length == 1)'
}

@test "nothing is filed whose label would be dropped, or that was meant to be confidential" {
	run -3 aite-github --github-project guest/web < <(red a.aite 01)
	[[ $output == *"allowed to write labels"* ]]
	run -2 aite-file --confidential < <(red a.aite 01)
	run -2 aite-github --github-project web < <(red a.aite 01)
	AITE_GITHUB_TOKEN=ghp-mistaken run -3 aite-github < <(red a.aite 01)
	[[ $output == *"answered 401"* && $output != *ghp-mistaken* ]]
	github_holds '.issues == []'
	github POST repos/shop/web/labels '{"name": "Nightly Tests", "color": "00ff00"}'
	red a.aite 01 | files opened --issue-label 'nightly tests'
	github_holds '.labels | length == 1'
}

@test "aite-file, nightly, confirm and doctor know GitHub" {
	picture 01
	red a.aite 01 | FILER=aite-file files opened --upload
	run -2 aite-file --gitea-project a/b </dev/null
	[[ $output == *"both a Gitea and a GitHub project"* ]]
	cp "$ROOT"/fixtures/broken.{aite,html} .
	aite nightly --retries 0 --github-project shop/night broken.aite
	github_holds '.issues[1].project == "shop/night"'
	aite confirm --set app
	github_holds '.issues[2].body | contains("A person confirmed")'
	run -3 aite doctor --chrome /bin/false
	[[ $output == *"the GitHub settings are complete"* ]]
}
