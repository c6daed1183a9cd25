# chromium-headless-shell has no extensions, so the agent is injected, and it has other defaults.
load ../support/helpers
load ../support/servers

setup() {
	command -v chromium-headless-shell >/dev/null || skip "no chromium-headless-shell"
	enter_scratch
	export AITE_CHROME=chromium-headless-shell
	start_site "$ROOT/fixtures"
}

teardown() { stop_servers; }

@test "new tabs, and frames of every kind, end as on Chrome" {
	"$ROOT/tests/expect" --base-url "$SITE" --fail-on page-error "$ROOT"/fixtures/relatives/opener.aite
	"$ROOT/tests/expect" --base-url "$SITE" "$ROOT"/fixtures/language/frames.aite
}
