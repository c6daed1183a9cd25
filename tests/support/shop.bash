# The demo shop, for tests that need an app with accounts. Load it after helpers.

# Call from setup_file(). Exports SHOP, its address.
start_shop() {
	mkfifo "$BATS_FILE_TMPDIR/said"
	aite shop --database "$BATS_FILE_TMPDIR/shop.db" >"$BATS_FILE_TMPDIR/said" 3>&- &
	echo $! >>"$BATS_FILE_TMPDIR/server.pids"
	read -r SHOP <"$BATS_FILE_TMPDIR/said"
	export SHOP
}
