# Starting and stopping the servers in build/support. Load it after helpers.

# Usage: start_server PROGRAM ARG... Sets SERVER_URL to the address it prints, ending in a slash.
start_server() {
	local folder=${BATS_TEST_TMPDIR:-$BATS_FILE_TMPDIR} said
	said=$(mktemp -u "$folder/said.XXXXXX")
	mkfifo "$said"
	"$ROOT/build/support/$1" "${@:2}" >"$said" 3>&- &
	echo $! >>"$folder/server.pids"
	read -r SERVER_URL <"$said"
	rm "$said"
}

# Usage: start_site FOLDER. Exports SITE (on 127.0.0.1) and OTHER_SITE (the same, as localhost).
start_site() {
	start_server fixture-server "$1"
	export SITE=$SERVER_URL OTHER_SITE=${SERVER_URL/127.0.0.1/localhost}
}

# Call from teardown() for servers that a test started, or teardown_file() for setup_file()'s.
stop_servers() {
	local pids=${BATS_TEST_TMPDIR:-$BATS_FILE_TMPDIR}/server.pids
	[[ -f $pids ]] || return 0
	xargs kill <"$pids" 2>/dev/null || true
	rm "$pids"
}
