#!/usr/bin/env bats
# Something dies or jams while the second of three tests waits at a gate. The run may not hang,
# pass, lose the first result, or leave a process or a profile behind.
load ../support/helpers
load ../support/servers

setup_file() {
	# The 40-second wait goes on beside the other tests, and the last one collects it.
	mkdir "$BATS_FILE_TMPDIR/tmp"
	cd "$BATS_FILE_TMPDIR" || return
	TMPDIR=$PWD/tmp aite run --json --no-lock "$BATS_TEST_DIRNAME/faults/idle.aite" >idle.ndjson 3>&- &
	echo $! >>server.pids
}

teardown_file() {
	stop_servers
}

setup() {
	enter_scratch
	cp "$BATS_TEST_DIRNAME"/faults/{*.html,three.aite} .
	start_site "$PWD"
	export AITE_BASE_URL=$SITE
}

teardown() {
	[[ -z ${RUN:-} ]] || ! is_running "$RUN" || kill "$RUN"
	stop_servers
}

descendants() {
	local child
	for child in $(pgrep -P "$1"); do
		echo "$child"
		descendants "$child"
	done
}

is_running() {
	ps -o stat= -p "$1" | grep -qv Z
}

has_ended() {
	! is_running "$1"
}

at_gate() {
	curl -s --noproxy '*' "${SITE}log" | grep -q at-gate &&
		grep -qs '"name":"before"' results/*/records.ndjson
}

# Starts the run in a process group of its own, as a terminal does, and returns in mid-test.
run_to_gate() {
	curl -s --noproxy '*' -X DELETE -o /dev/null "${SITE}log"
	rm -rf open results
	setsid env --default-signal=INT aite run three.aite "$@" <"${INPUT:-/dev/null}" >said 2>&1 3>&- 5>&- &
	RUN=$!
	eventually at_gate
	FAMILY=$(descendants "$RUN" | paste -sd ,)
}

# usage: kill_ours PATTERN. Only processes of this run, by their command line.
kill_ours() {
	local victims
	victims=$(ps -ww -o pid=,args= -p "$FAMILY" | grep -E -- "^ *[0-9]+ $1" | awk '{ print $1 }')
	[ "$victims" ]
	# shellcheck disable=SC2086 # a list of ids
	kill -KILL $victims
}

nothing_is_left() {
	has_ended "${FAMILY:-$RUN}" && ! pgrep -f -- "--user-data-dir=$TMPDIR/" && [ -z "$(ls -A "$TMPDIR")" ]
}

# usage: ends_with EXIT
ends_with() {
	local code=0
	eventually has_ended "$RUN"
	wait "$RUN" || code=$?
	cat said
	echo "exit $code"
	[ "$code" -eq "$1" ]
	eventually nothing_is_left
}

# usage: results_are 'STATUS...'. A pattern for what the run's folder holds.
results_are() {
	local found
	found=$(jq -r 'select(.type == "result") | .failure.reason // .status' results/2*/records.ndjson | xargs)
	echo "results: $found"
	[[ $found =~ ^$1$ ]]
}

report_is_red() {
	run ! aite report --results reread results/2*
}

@test "Chrome is killed: that test is lost, and the next gets a new Chrome" {
	run_to_gate
	kill_ours '.*--remote-debugging-pipe.*--no-startup-window'
	ends_with 3
	results_are 'passed crashed passed'
}

@test "aite-browser is killed: its Chrome and profile go too, and the next test runs" {
	run_to_gate
	kill_ours '\S*aite-browser '
	ends_with 3
	results_are 'passed crashed passed'
}

@test "the renderers are killed: that test fails as crashed, and the next runs" {
	run_to_gate
	kill_ours '.*--type=renderer'
	ends_with 3
	results_are 'passed crashed passed'
}

@test "the service worker is killed: a wait goes on, and ends only when the page says so" {
	run_to_gate
	kill_ours '.*--extension-process'
	sleep 1
	results_are passed
	touch open
	ends_with 0
	results_are 'passed passed passed'
}

@test "a filter is killed, whichever it is: the run is red and keeps what had finished" {
	local filter
	# aite-parse and aite-select stay alive while there is more to read.
	mkfifo scripts-to-come
	for filter in parse select exec shot verdict lock report; do
		echo "== aite-$filter"
		exec 5<>scripts-to-come
		INPUT=scripts-to-come run_to_gate -
		kill_ours "aite-$filter( |$)"
		touch open
		printf 'test "more"\nstep "nothing"\n  set a "b"\n' >&5
		exec 5>&-
		ends_with 3
		results_are 'passed.*'
		report_is_red
	done
}

@test "SIGINT, SIGTERM and SIGKILL of the wrapper, and Ctrl-C, stop everything" {
	local signal
	for signal in INT TERM KILL group; do
		echo "== $signal"
		run_to_gate
		if [[ $signal == group ]]; then
			signal=INT
			kill -INT -- "-$RUN"
		else
			kill "-$signal" "$RUN"
		fi
		ends_with $((128 + $(kill -l $signal)))
		results_are 'passed( crashed)?'
		grep -q before results/*/report.html
		report_is_red
	done
}

@test "a reader that leaves after one line ends the run" {
	(
		set -o pipefail
		aite run --json three.aite | head -n 1
	) >said 2>&1 3>&- &
	RUN=$!
	ends_with 3
}

# usage: with_results_mounted OPTIONS COMMAND... The mount is private to the command.
with_results_mounted() {
	unshare -rm sh -c 'mount -t tmpfs -o "$0" none results && { cat /dev/zero >results/filler; "$@"; }' "$@"
}

@test "a full or read-only results folder is named, and the run is red" {
	local options
	mkdir results
	touch open
	with_results_mounted size=4k true 2>/dev/null || skip "this system allows no private mounts"
	for options in size=4k ro; do
		with_results_mounted $options aite run three.aite >said 2>&1 3>&- &
		RUN=$!
		ends_with 3
		grep -E "aite.*results.*(No space left|Read-only)" said
	done
}

@test "a server that never answers fails the page, the request and the click that wait for it" {
	echo '<a href="/hang">Go</a>' >link.html
	cat >hang.aite <<-'END'
		test "page"
		start /hang
		step "look"
		  verifyNot text:"Error"
		test "request"
		step "ask"
		  request GET /hang timeout:300ms
		test "click"
		start link.html
		step "follow"
		  click text:"Go"
		  verifyNot text:"Error"
	END
	touch open
	aite run --load-timeout 2s hang.aite three.aite >said 2>&1 3>&- &
	RUN=$!
	ends_with 1
	results_are '((navigation|timeout) ){3}passed passed passed'
}

@test "two runs at once in one folder each keep their own results, and the lock stays whole" {
	run_to_gate
	aite run three.aite >other 2>&1 3>&- &
	local other=$!
	both_at_gate() { (($(curl -s --noproxy '*' "${SITE}log" | grep -c at-gate) == 2)); }
	eventually both_at_gate
	touch open
	wait "$other"
	ends_with 0
	results_are '(passed ?){6}'
	[ "$(find results -name report.html | wc -l)" -eq 2 ]
	jq -e .version three.aite.lock.json
	aite run --strict three.aite
}

@test "after 40 idle seconds the browser still acts, and still fails a wrong check" {
	cd "$BATS_FILE_TMPDIR"
	eventually grep -q '"type":"end"' idle.ndjson || eventually grep -q '"type":"end"' idle.ndjson ||
		eventually grep -q '"type":"end"' idle.ndjson
	records_hold 'map(select(.type == "result").failure.line) == [8]' <idle.ndjson
	RUN=$(tail -n 1 server.pids) TMPDIR=$PWD/tmp eventually nothing_is_left
}
