# The journeys of one app under scripts/, against a throw-away copy of it. The file sets APP.

# The server outlives this call, so it must not keep bats' own descriptors open.
app() (
	for fd in "/proc/$BASHPID/fd/"*; do
		fd=${fd##*/}
		((fd <= 2)) || exec {fd}>&-
	done
	PORT=$APP_PORT exec "$ROOT/scripts/$APP/app.sh" "$@"
)

setup_file() {
	local settings
	APP_PORT=${PORT:-$("$ROOT/scripts/gitea/app.sh" free-port)}
	export APP_PORT
	settings=$(app start) || return
	eval "$settings"
}

teardown_file() { app stop; }

setup() {
	enter_scratch
	cp -r "$ROOT/scripts/$APP/." .
}

# The first round writes the locks, and each later one is held to them.
journeys_pass() {
	local scripts=(*.aite) round
	for ((round = 0; round <= ${ROUNDS:-1}; round++)); do
		aite run --json --jobs 1 --shots failure --base-url "$BASE_URL" "${scripts[@]}" >records || true
		jq -c 'select(.type == "result") | {file, status, repairs, failure}' records |
			records_hold "length == ${#scripts[@]} and all(.status == \"passed\" and .repairs == 0)"
	done
}
