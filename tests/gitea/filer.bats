# aite-gitea against a real Gitea.
load ../support/helpers
load ../support/filer

api() {
	curl -fsS --noproxy '*' -u "alice:$GITEA_PASSWORD" -X "$1" -H 'Content-Type: application/json' \
		${3:+-d "$3"} "$BASE_URL/api/v1/$2"
}

token() {
	api POST users/alice/tokens "{\"name\": \"$REPO-$1\", \"scopes\": [\"$1\"]}" | jq -r .sha1
}

repo_holds() {
	api GET "repos/alice/$REPO/$1" | records_hold ".[0] | $2"
}

setup() {
	enter_scratch
	REPO=filer-$BATS_TEST_NUMBER-$RANDOM
	api POST user/repos "{\"name\": \"$REPO\", \"private\": true}" >/dev/null
	AITE_GITEA_TOKEN=$(token write:issue)
	export FILER=aite-gitea AITE_GITEA_URL=$BASE_URL AITE_GITEA_PROJECT=alice/$REPO AITE_GITEA_TOKEN
}

@test "an issue is opened with its screenshot, updated, closed and reopened" {
	picture 01 && picture 02
	red a.aite 01 | files opened --upload
	records_hold ".[1].url == \"$BASE_URL/alice/$REPO/issues/1\"" <filed.ndjson
	red a.aite 01 | files unchanged --upload
	red a.aite 02 | files updated --upload
	repo_holds issues/1 '.state == "open" and .comments == 0 and (.labels | map(.name) == ["aite"])
		and (.assets | length == 1) and (.assets[0].browser_download_url as $url | .body
			| contains("](\($url))") and contains("02 MUCK"))'
	green a.aite 03 | files closed
	repo_holds issues/1 '.state == "closed" and .comments == 1'
	{ red a.aite 04 && red b.aite 04; } | files 'reopened opened'
	repo_holds 'issues?state=open' 'length == 2'
	repo_holds labels 'length == 1'
}

@test "page text refers to nothing and renders as text" {
	red a.aite 01 | files opened
	hostile '@bob #1.aite' 02 | files opened
	hostile '@bob #1.aite' 03 | jq -c '.failure.reason = "covered"' | files updated
	repo_holds issues/1/timeline 'map(.type) == ["label"]'
	page=$(api POST markdown "$(api GET "repos/alice/$REPO/issues/2" | jq '{Text: .body, Mode: "gfm"}')")
	[[ $page == *"&lt;img src=x&gt;"* && $page != *"<img"* && $page != *"<a href"* ]]
	api POST "repos/alice/$REPO/issues/2/comments" '{"body": "see #1"}'
	repo_holds issues/1/timeline 'map(.type) == ["label", "comment_ref"]'
}

@test "issues past the first page are found" {
	red x 01 'range(52) as $n | .file = "\($n).aite"' | aite-gitea >/dev/null
	{ green 0.aite 02 '.id = "id-x"' && green 51.aite 02 '.id = "id-x"'; } | files 'closed closed'
}

@test "a token that cannot write files nothing, and exits 3" {
	AITE_GITEA_TOKEN=$(token read:issue) run -3 aite-gitea < <(red a.aite 01)
	[[ $output == *AITE_GITEA_TOKEN* ]]
	repo_holds 'issues?state=all' 'length == 0'
}
