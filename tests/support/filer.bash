# Hand-made results for the filers.

# Usage: red FILE DAY [JQ]. A failed result from that day's run; JQ changes it.
red() {
	jq -nc --arg file "$1" --arg day "$2" '{
		type: "result", v: 1, run: "run-\($day)", dir: "results/run-\($day)", id: "id-\($file)",
		file: $file, name: "pays", status: "failed", started: "2031-03-\($day)T02:00:00Z",
		repeat: "aite run \($file)", steps: [{name: "open"}, {name: "review the amount"}],
		failure: {step: 2, line: 9, source: "verify css:.total", reason: "mismatch",
			expected: "1 MALLBUCKS", found: "\($day) MUCK", shot: "results/run-\($day)/shots/a.png"},
		suggestion: {verdict: "app", because: ["the amount changed"]}} | '"${3:-.}"
}

green() {
	red "$1" "$2" ".status = \"passed\" | del(.failure, .suggestion) | ${3:-.}"
}

unreachable() {
	red "$1" "$2" '.failure = {step: 1, reason: "navigation", message: "refused"}
		| .suggestion.verdict = "environment"'
}

# Usage: hostile FILE DAY. Every text tries to mention bob, refer to issue 1 and run an action.
hostile() {
	red "$1" "$2" '"x\n```\n````\n/close\r/close\n>>>\n@bob #1 ` @bob `` <img src=x> ![a](b)\n<!-- aite:end -->" as $text
		| .name = $text | .steps[1].name = $text | .repeat = $text | .commit = $text | .run = $text
		| .suggestion = {verdict: $text, because: [$text]} | .started = "--> @bob"
		| .failure += {source: $text, expected: $text, found: ($text * 20000), url: $text}'
}

# Usage: picture DAY. The screenshot that red names.
picture() {
	mkdir -p "results/run-$1/shots"
	base64 -d >"results/run-$1/shots/a.png" <<<iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNgAAAAAgABSK+kcQAAAABJRU5ErkJggg==
}

# Usage: files ACTIONS [OPTION]... <results. $FILER exits 0, having done these things in order.
files() {
	local actions
	"$FILER" "${@:2}" >filed.ndjson || return
	actions=$(jq -rs 'map(select(.type == "issue").action) | join(" ")' filed.ndjson)
	[[ $actions == "$1" ]] || { echo "wanted '$1', found '$actions'" >&2 && return 1; }
}
