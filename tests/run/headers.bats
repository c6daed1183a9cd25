# No header line changes what a test waits for.
load ../support/helpers
load ../support/servers

setup() {
	enter_scratch
	mkdir site
	cat >site/index.html <<-'END'
		<h1>Desk</h1><output></output><script>document.write(`<p>${localStorage.user ?? ''}</p>`)</script>
		<button onclick="fetch('/hang').then(alert)">Listen</button>
		<button onclick="setTimeout(() => (document.querySelector('output').value = 'Refused'), 900)">Save</button>
	END
	start_site site
	export AITE_BASE_URL=$SITE
}

teardown() { stop_servers; }

@test "a late message fails an absence, and a background request is not awaited, after any header" {
	printf '%s\n' 'test "in"' 'start /' 'step "in"' 'set storage:user "ada"' 'verify text:"Desk"' >in.aite
	aite session new ada --script in.aite --no-check
	aite session check ada --check-url / --signed-in 'text:"ada"'
	printf 'n\n1\n' >rows.csv
	headers=('set storage:a "1"' 'set cookie:a "1"' 'needs session ada' 'needs session ada isolated:true' 'needs passkey'
		'mock GET /api/a optional:true' 'each "rows.csv"' 'device phone' 'clock "2031-01-01T10:00:00Z"' 'locale de')
	for i in "${!headers[@]}"; do
		printf '%s\n' "test \"late $i\"" 'background /hang' "${headers[i]}" 'start /' 'timeout 2s' 'step "go"' 'click text:"Save"' 'verifyNot text:"Refused"'
		printf '%s\n' "test \"never $i\"" 'background /hang' "${headers[i]}" 'start /' 'timeout 2s' 'step "go"' 'click text:"Listen"' 'verifyNot text:"Lost"'
	done >a.aite
	run -1 --separate-stderr aite run --json --no-lock a.aite
	jq -c 'select(.type == "result") | [.name, .status, .failure.message]' <<<"$output"
	records_hold 'map(select(.type == "result")) | length == 20 and
		all(if .name | startswith("late") then .failure.reason == "mismatch" else .status == "passed" end)' <<<"$output"
}
