#!/usr/bin/env bats
# The engine and the browser link, built with AddressSanitizer and UBSan, against real pages.
load ../support/helpers
load ../support/servers

setup() {
	enter_scratch
	mkdir tree reports
	cp -a "$ROOT"/build/{bin,share} tree
	cp "$ROOT"/build/sanitized/aite-{exec,browser} tree/bin
	PATH=$PWD/tree/bin:$PATH
	export ASAN_OPTIONS=log_path=$PWD/reports/asan UBSAN_OPTIONS=log_path=$PWD/reports/ubsan
	start_site "$ROOT/fixtures"
}

teardown() {
	stop_servers
}

nothing_was_reported() {
	find reports -type f -exec cat {} +
	[[ -z $(ls reports) ]]
}

@test "every command, and the suite's forms, run clean" {
	ldd tree/bin/aite-exec tree/bin/aite-browser | grep -c libasan | grep -qx 2
	"$ROOT/tests/expect" --base-url "$SITE" "$ROOT"/fixtures/{language,suite}/*.aite
	nothing_was_reported
}

@test "locks, repairs and gates run clean" {
	cp "$ROOT"/fixtures/drift/{repairs,gates}.aite .
	aite run --shots failure --base-url "$SITE" --var version=before ./*.aite
	run -1 aite run --shots failure --base-url "$SITE" --var version=after ./*.aite
	nothing_was_reported
}
