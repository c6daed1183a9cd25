# Relatives of the hard pages, each held to its "# expect:" line.
load ../support/helpers
load ../support/servers

setup_file() { start_site "$ROOT/fixtures"; }
teardown_file() { stop_servers; }
setup() { enter_scratch; }

@test "editors, odd documents, odd layouts and pages being left end as expected" {
	"$ROOT/tests/expect" --base-url "$SITE" "$ROOT"/fixtures/relatives/*.aite
}
