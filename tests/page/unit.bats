# The page scripts' unit tests, which need Node and no browser.

@test "the witness follows threads and timers, and skips time in order" {
	node --test "$BATS_TEST_DIRNAME"/*.test.js
}
