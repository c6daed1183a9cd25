# What held only on small, calm runs: gates, secrets and reruns.
load ../support/helpers
load ../support/servers

setup() {
	enter_scratch
	start_site .
	export AITE_BASE_URL=$SITE
}
teardown() { stop_servers; }

# Usage: script NAME LINE...
script() { printf '%s\n' "test \"$1\"" 'start /a.html' 'timeout 1s' 'step "s"' "${@:2}"; }
result_holds() { grep '^{"type":"result"' <<<"$output" | records_hold ".[0] | $1"; }

@test "a write is gated, and in the evidence, after thousands of requests" {
	page() {
		echo "<button onclick=\"fetch('/ok/save?fail=$1', {method: 'POST'})\">Save</button><script>
			const lane = async (n) => { for (; n < 2100; n += 6) await fetch('/ok/' + n.toString(26).replace(/\d/g, 'z') + '-'.repeat(n % 97)); };
			Promise.all([0, 1, 2, 3, 4, 5].map(lane)).then(() => document.title = 'ready')</script>" >a.html
	}
	script t 'wait title:ready timeout:90s' 'click text:Save' >a.aite
	page 0
	aite run a.aite
	page 1
	run -1 aite run --json a.aite
	result_holds '.failure.reason == "no-effect" and any(.evidence.requests[]; .status == 500) and (.evidence.requests | length) <= 2000'
}

@test "a secret in a test's name and path spoils neither its gate nor its repeat command" {
	export USER_NAME=moderator
	script 'the moderator saves' 'type css:input "{{secret:USER_NAME}}"' 'click text:Save' >moderator.aite
	echo "<input><button onclick=\"fetch('/ok/save', {method: 'POST'})\">Save</button>" >a.html
	aite run moderator.aite
	echo '<input><button>Save</button>' >a.html
	run -1 aite run --json --strict --fail-on page-error moderator.aite
	result_holds '.failure.reason == "no-effect"
		and (.repeat | endswith("--strict --fail-on page-error --name '"'the moderator saves'"' moderator.aite"))'
}

@test "a later test's secret, and a password whose field is missing, are masked from the start" {
	export KEY=plum-heron-4471
	echo "<p>$KEY quince-marten-88</p>" >a.html
	{
		script first 'verify css:p equals:nothing'
		script second 'set word quince-marten-88' 'type label:Password "{{word}}"' 'type css:input "{{secret:KEY}}"'
	} >a.aite
	run -1 aite run --json a.aite
	result_holds '.failure.found == "•••• ••••"'
	[[ $output != *heron* && $output != *marten* ]]
}

@test "one death of Chrome at its start costs no test" {
	printf '#!/bin/sh\nmkdir "%s/died" 2>/dev/null && exit 1\nexec "%s" "$@"\n' "$PWD" "$(command -v chromium chromium-browser google-chrome | head -n 1)" >chrome
	chmod +x chrome
	echo Hello >a.html
	script t 'verify text:Hello' | aite run --chrome ./chrome -
	[ -d died ]
}

@test "nightly ends when its script lies in the folder that it holds" {
	echo '<button>Save</button>' >a.html
	script t 'click text:Save' >a.aite
	timeout 60 aite nightly a.aite
	[ -s a.aite.lock.json ]
}

@test "a reader that has left is nothing to complain of" {
	{ eventually test -e closed && aite help 2>said; } | { exec <&- && touch closed; }
	[ ! -s said ]
}

@test "hundreds of tickers do not hide the work of an action" {
	cat >a.html <<-'END'
		<button onclick="setTimeout(() => (document.querySelector('output').value = 'Refused'), 1500)">Save</button><output></output>
		<script>for (let i = 0; i < 600; i++) setInterval(() => {}, 250)</script>
	END
	printf '%s\n' 'test "t"' 'start a.html' 'step "go"' 'click text:"Save"' 'verifyNot text:"Refused"' >a.aite
	run -1 aite run a.aite
	[[ $output == *'came after the last action'* ]]
}
