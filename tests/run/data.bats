# request, json, sql, call, file, cookie and totp through a real run, and pages made to fool checks.
load ../support/helpers
load ../support/servers

setup() {
	enter_scratch
}

teardown() {
	stop_servers
}

# Each test's name starts with how it must end: "passed:", or the reason or E-code it fails with.
ends_as_named() {
	records_hold 'map(select(.type == "result")) | length == '"$1"' and
		all((.name | split(":")[0]) == (.failure.code // .failure.reason // .status))'
}

@test "checks outside the page pass and fail as they should" {
	cp -r "$ROOT/tests/run/data" "$ROOT/fixtures/checks/readings.html" .
	start_site .
	KEY=GEZDGNBVGY3TQOJQ run -2 --separate-stderr \
		aite run --json --no-lock --shots failure --base-url "$SITE" --checks data/checks \
		data/passing.aite data/failing.aite
	ends_as_named 15 <<<"$output"
	records_hold 'map(.failure | .found // .message) |
		contains(["status 404", "null", "no row", "exited with 1: no such order"])' <<<"$output"
}

@test "pages made to fool checks do not" {
	run -1 aite run --json --no-lock --shots failure "$ROOT/fixtures/checks"
	records_hold 'map(select(.type == "result") | [(.file | sub(".*/"; "")), .failure.reason]) == [
		["empty-variable.aite", "mismatch"], ["fades-in.aite", "mismatch"],
		["readings.aite", null], ["unseen.aite", null]]' <<<"$output"
}
