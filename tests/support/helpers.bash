# Loaded by every bats file: the built programs on PATH, and a scratch folder to work in.
bats_require_minimum_version 1.5.0

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
PATH=$ROOT/build/bin:$PATH
unset "${!AITE_@}" CI_NODE_INDEX CI_NODE_TOTAL CI_JOB_NAME "${!GITHUB_@}" DISPLAY WAYLAND_DISPLAY

# Call from setup(). Sessions, kept browsers and profiles all land inside the test's own folder.
enter_scratch() {
	export XDG_STATE_HOME=$BATS_TEST_TMPDIR/state XDG_RUNTIME_DIR=$BATS_TEST_TMPDIR/run
	export XDG_DATA_HOME=$BATS_TEST_TMPDIR/data TMPDIR=$BATS_TEST_TMPDIR/tmp
	mkdir -p "$BATS_TEST_TMPDIR"/{work,run,tmp}
	cd "$BATS_TEST_TMPDIR/work" || return
}

# Usage: records_hold FILTER <NDJSON. FILTER sees an array; empty input never holds.
records_hold() {
	local records
	records=$(cat)
	jq -se "length > 0 and ($1)" <<<"$records" >/dev/null && return
	printf 'does not hold: %s\n%s\n' "$1" "${records:0:6000}" >&2
	return 1
}

# Usage: eventually COMMAND... Tries for up to 20 seconds.
eventually() {
	local tries
	for ((tries = 0; tries < 400; tries++)); do
		"$@" && return
		sleep 0.05
	done
	echo "never held: $*" >&2
	return 1
}
