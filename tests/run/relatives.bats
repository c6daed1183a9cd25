# Relatives of the hard pages, each held to its "# expect:" line.
load ../support/helpers
load ../support/servers

setup_file() { start_site "$ROOT/fixtures"; }
teardown_file() { stop_servers; }
setup() { enter_scratch; }

@test "editors, odd documents, odd layouts and pages being left end as expected" {
	"$ROOT/tests/expect" --base-url "$SITE" "$ROOT"/fixtures/relatives/*.aite
}

@test "what a person would see, and wait for, ends as expected" {
	"$ROOT/tests/expect" --base-url "${SITE}seeing/" "$ROOT"/fixtures/seeing/*.aite
}

@test "controls that a page draws are set, and confirmed" {
	"$ROOT/tests/expect" --base-url "$SITE" "$ROOT"/fixtures/input/*.aite
}

@test "what aite cannot do is never blamed on the app" {
	printf '%s\n' 'test "loud"' 'start input/controls.html' 'step "set"' 'type label:"Volume" "loud"' >a.aite
	run -1 aite run --json --base-url "$SITE" a.aite
	records_hold 'any(.failure.limit and (.failure.message | contains("press")) and .suggestion.verdict == "script")' <<<"$output"
}
