# Every command, target and check in real Chrome, each held to its "# expect:" line.
load ../support/helpers
load ../support/servers

setup_file() { start_site "$ROOT/fixtures"; }
teardown_file() { stop_servers; }
setup() { enter_scratch; }

@test "the hard pages end as expected" {
	"$ROOT/tests/expect" --base-url "${SITE}cases/" "$ROOT"/fixtures/cases/*.aite
}

@test "every command and its relatives end as expected" {
	"$ROOT/tests/expect" --base-url "$SITE" "$ROOT"/fixtures/language/*.aite
}

@test "nothing of one test reaches the next, on any site it touched" {
	"$ROOT/tests/expect" --base-url "$SITE" --var "other=$OTHER_SITE" "$ROOT"/fixtures/isolation/*.aite
}

@test "a fixture that ends otherwise than it says is caught" {
	cp "$ROOT/fixtures/hello.html" .
	sed 's/^# expect: pass/# expect: fail step=1 reason=covered/' "$ROOT/fixtures/hello.aite" >hello.aite
	run -1 "$ROOT/tests/expect" hello.aite
	[[ $output == *"1 tests, 1 not as expected"* ]]
}
