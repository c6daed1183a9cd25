#!/usr/bin/env bats
# A share of the fixtures under Firefox, and what is particular to it.
load ../support/helpers
load ../support/servers

setup() {
	enter_scratch
	export AITE_ENGINE=firefox
}

teardown() {
	stop_servers
}

firefoxes() {
	pgrep -f -- "--profile $TMPDIR|--profile /tmp/aite-.*/firefox"
}

no_firefox() {
	! firefoxes
}

@test "the hard pages end as expected, but for those that it names as beyond it" {
	start_site "$ROOT/fixtures"
	mapfile -t scripts < <(grep -LE '^needs passkey|^ *drag ' "$ROOT"/fixtures/cases/*.aite)
	"$ROOT/tests/expect" --base-url "${SITE}cases/" "${scripts[@]}"
}

@test "what it cannot do fails the test by name" {
	echo '<p draggable=true>Card</p><p>Done</p>' >a.html
	for header in 'needs passkey' 'theme dark' 'device phone' 'timeout 5s'; do
		printf '%s\n' "test \"$header\"" 'start a.html' "$header" 'step "s"' 'drag text:"Card" to:(text:"Done")'
	done >a.aite
	run -1 --separate-stderr aite run --json a.aite
	records_hold 'map(select(.type == "result").failure.message[:26]) == ["Firefox cannot hold a virt",
		"Firefox cannot take a them", "Firefox cannot shrink a pa", "Firefox cannot finish a dr"]' <<<"$output"
}

@test "it leaves Chrome's lock and green evidence alone, and is held to the same effects" {
	echo '<button onclick="fetch(`/ok/a`, {method: `POST`})">Save</button>' >a.html
	printf '%s\n' 'test "a"' 'start a.html' 'timeout 2s' 'step "s"' 'click text:"Save"' >a.aite
	start_site .
	aite run --engine chrome --base-url "$SITE" a.aite
	md5sum a.aite.lock.json results/.green/* >before
	aite run --json --base-url "$SITE" a.aite | records_hold 'any(.engine == "firefox" and .status == "passed")'
	md5sum --check before
	echo '<button>Save</button>' >a.html
	run -1 aite run --base-url "$SITE" a.aite
	[[ $output == *'(no-effect)'*'--engine firefox'* ]]
}

@test "it listens on loopback alone, and ends with a run that is killed" {
	echo '<p>Hello</p>' >a.html
	printf '%s\n' 'test "a"' 'start a.html' 'step "s"' 'screenshot "up"' 'sleep 60s' >a.aite
	aite-parse a.aite >test.ndjson
	aite-exec <test.ndjson >/dev/null 3>&- &
	eventually compgen -G 'results/*/shots/*.png'
	ss -Hltnp | grep "pid=$(firefoxes | head -n 1)," | awk '{print $4}' >ports
	[[ $(<ports) =~ ^127\.0\.0\.1:[0-9]+$ ]]
	kill -KILL $!
	eventually no_firefox
}
