# One session goes through its life, so these tests run in order.
load ../support/helpers
load ../support/schemas
load ../support/servers
load ../support/shop

setup_file() {
	start_shop
}

teardown_file() {
	stop_servers
}

setup() {
	enter_scratch
	export XDG_DATA_HOME=$BATS_FILE_TMPDIR/data AITE_BASE_URL=$SHOP MALL_PASSWORD=play-money
	SIGN_IN=$ROOT/fixtures/shop/sign-in.aite
	STORED=$XDG_DATA_HOME/aite/sessions/qian
}

teardown() {
	stop_servers
}

# Usage: member_test NAME COMMAND...
member_test() {
	printf 'test "%s"\nneeds session qian\nneeds passkey\nstep "go"\n' "$1"
	printf '%s\n' "${@:2}"
}

@test "a missing session fails as 'session' before the test does anything" {
	printf '%s\n' 'test "t"' 'step "s"' 'request POST /api/challenge' 'as session qian' >t.aite
	run -1 --separate-stderr aite run --json t.aite
	records_hold 'map(select(.failure))[0] | .failure.reason == "session"
		and (.failure.message | test("aite session new qian"))
		and all(.steps[0].commands[]; .status == "skipped")' <<<"$output"
}

@test "a script signs in once, and the session is private" {
	run -0 aite session new qian --script "$SIGN_IN"
	[[ $output == *'url:"/account" holds'* ]]
	[[ $(stat -c %a "$STORED") == 700 && $(stat -c %a "$STORED/session.json") == 600 ]]
	schema_holds session <"$STORED/session.json"
	aite session list --json | records_hold 'map(.name) == ["qian"]'
	run -2 aite session new qian --script "$SIGN_IN"
	[[ $output == *"aite session renew qian"* ]]
}

@test "a fault run on a private copy of the session reaches the app" {
	member_test copied 'goto /account' 'verify text:"Signed in as qian"' | sed 's/^needs session qian/& isolated:true/' | aite-parse - |
		jq -c 'if .type == "test" then .fault = {kind: "rehearse"} else . end' | aite-exec --no-lock |
		records_hold 'any(.status == "passed")'
}

@test "cookies and passkeys outlast Chrome, a killed run and another host's lock" {
	member_test "enrol and pay" 'goto /wallet?item=mall-walking' 'click text:"Create a passkey"' \
		'click text:"Pay with passkey"' 'wait idle' 'request GET /download?item=mall-walking' \
		'screenshot "paid"' 'sleep 1m' >first.aite
	aite-parse first.aite >first.ndjson
	aite-exec <first.ndjson >/dev/null 3>&- &
	eventually compgen -G 'results/*/shots/*paid*'
	kill -KILL $!
	eventually test ! -L "$STORED/profile/SingletonLock"
	ln -s another-host-123 "$STORED/profile/SingletonLock"

	# The shop refuses a passkey whose count of uses has not risen.
	member_test "pay again" 'goto /wallet?item=pretzel-atlas' 'click text:"Pay with passkey"' \
		'wait idle' 'request GET /download?item=pretzel-atlas' >again.aite
	member_test "at the same time" 'goto /account' 'verify text:"Signed in as qian"' >>again.aite
	aite run --jobs 2 again.aite
}

@test "an expired session fails loudly, and a failed renewal leaves it as it was" {
	sqlite3 "$BATS_FILE_TMPDIR/shop.db" 'DELETE FROM visits'
	printf '%s\n' 'test "t"' 'needs session qian' 'timeout 1s' 'start /' 'step "s"' 'reload' >t.aite
	run -1 --separate-stderr aite run --json t.aite
	records_hold 'map(select(.failure))[0] | .failure.reason == "session"
		and (.failure.message | test("has expired.*aite session renew qian"))' <<<"$output"

	cp "$STORED/session.json" before.json
	printf '%s\n' 'test "t"' 'start /sign-in' 'step "s"' 'verify url:/account timeout:1ms' >bad.aite
	run -1 aite session renew qian --script bad.aite
	cmp before.json "$STORED/session.json"
}

@test "a person renews it in a visible Chrome" {
	mkfifo display keyboard
	Xvfb -displayfd 4 -screen 0 1280x900x24 4>display 3>&- &
	echo $! >>"$BATS_TEST_TMPDIR/server.pids"
	read -r number <display
	export DISPLAY=:$number
	aite session renew qian --url /sign-in <keyboard 3>&- &
	renewing=$!
	exec 5>keyboard
	eventually xdotool search --name '^Sign in' windowfocus --sync
	# The title shows before the form does, so keys may come too early.
	for pause in 0.3 1 3 9; do
		sleep "$pause"
		xdotool type $'qian\tplay-money\n'
		sleep "$pause"
		xdotool search --name '^Welcome' && break
		xdotool key F5
	done
	# Enter may come in the middle of a reload.
	xdotool key F5
	echo >&5
	wait "$renewing"
	jq -e '.credentials | length == 1' "$STORED/session.json"

	member_test headed 'goto /account' 'verify text:"Signed in as qian"' >t.aite
	aite run --headed t.aite

	aite session remove qian
	run -1 aite session check qian
	[[ $output == *"there is no session 'qian'"* ]]
}
