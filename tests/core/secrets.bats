# A planted secret is found nowhere: not in records, reports, locks, logs, processes or pixels.
load ../support/helpers
load ../support/servers

# Usage: script NAME TEMPLATE PASSWORD LAST-COMMAND
script() {
	cat >"$1.aite" <<-END
		test "$1"
		start echoes.html
		step "type it and send it"
		  type label:"Key" "$2"
		  type label:"Password" "$3"
		  click text:"Send"
		  click css:".use"
		  screenshot "early"
		  capture token css:"#token" secret:true
		step "send it in an address, a header and a body"
		  request POST "/echo?key=$2" header:"X-Key: $2" basic:"alice:$2" json:'{"key": "$2"}'
		  capture reply json:tojson
		  call look-around
		step "end"
		  $4
	END
}

# The secrets differ only in the middle, so their pictures are the same if that is blacked out.
setup_file() {
	local failing='verify css:"#out" equals:"nothing" timeout:1ms'
	export TMPDIR=$BATS_FILE_TMPDIR/tmp XDG_RUNTIME_DIR=$BATS_FILE_TMPDIR/tmp
	mkdir -p "$TMPDIR" "$BATS_FILE_TMPDIR/work"
	cd "$BATS_FILE_TMPDIR/work" || return
	start_site "$ROOT/tests/run/data"
	script a-open '{{env:OPEN}}' other-pass "$failing"
	script b-open '{{env:ALSO_OPEN}}' other-pass "$failing"
	script c-secret '{{secret:ONE}}' '{{env:TYPED}}' "$failing"
	script d-secret '{{secret:TWO}}' '{{env:TYPED}}' "$failing"
	script e-green '{{secret:ONE}}' literal-walrus 'verify title~:"ab"'
	script f-red '{{secret:ONE}}' literal-walrus 'verify title:"ab" timeout:1ms'
	printf 'test "later"\nstart "echoes.html?{{env:ONE}}"\nstep "end"\nverify url:"/" timeout:1ms\n' >g-later.aite
	export OPEN='ab"c public&1/yz' ALSO_OPEN='ab"c shared&1/yz' TYPED=typed-marmot
	export ONE='ab"c quokka&1/yz' TWO='ab"c wombat&1/yz'
	aite run --json --shots steps --base-url "$SITE" --checks "$ROOT/tests/run/data/checks" . \
		>records.ndjson 2>log || true
	aite-report --results again <records.ndjson >>log 2>&1 || true
	aite-gitlab --dry-run <records.ndjson >>log 2>&1
	curl -fsS --noproxy '*' "${SITE}log" >"$TMPDIR/sent"
}

teardown_file() {
	stop_servers
}

setup() {
	cd "$BATS_FILE_TMPDIR/work" || return
}

picture() {
	jq -r --arg name "$1" "select(.type == \"result\" and .name == \$name) | $2" records.ndjson
}

@test "the secret reached the server, and the run failed where it should" {
	records_hold 'map(select(.headers["x-key"] == env.ONE and (.body | fromjson).key == env.ONE)) | length == 3' <"$TMPDIR/sent"
	records_hold 'map(select(.type == "result").failure.step) == [3, 3, 3, 3, null, 3, 1]' <records.ndjson
	[[ -s e-green.aite.lock.json ]]
	grep -q remote-debugging-pipe "$TMPDIR/seen"
}

@test "no spelling of it is in a record, report, lock, log or process" {
	local word lead words=()
	for word in quokka wombat akkouq marmot walrus; do
		words+=(-e "$word")
		for lead in '' x xx; do
			words+=(-e "$(printf %s "$lead$word" | base64 | cut -c4-8)")
		done
	done
	run -1 grep -rlaiF --exclude='*.aite' --exclude='*.png' --exclude='*.html' "${words[@]}" . "$TMPDIR/seen"
	run -1 grep -rlaiE --include='*.html' 'quokka|wombat|akkouq|marmot|walrus' .
	grep -rqa public results/*/report.html
}

@test "no screenshot's pixels depend on it" {
	local which
	for which in .failure.shot .failure.outlined .failure.crop '.shots[0].path' '.steps[0].shot'; do
		cmp "$(picture c-secret "$which")" "$(picture d-secret "$which")"
	done
	run -1 cmp "$(picture a-open .failure.shot)" "$(picture b-open .failure.shot)"
}

@test "nor do they on a page that is too busy to give its words" {
	enter_scratch
	cp "$ROOT/tests/run/data/busy.html" .
	for name in ONE TWO; do
		printf '%s\n' "test \"$name\"" 'start busy.html' 'step "show it"' "type label:Key \"{{secret:$name}}\"" \
			'click text:Work' 'sleep 1s' 'screenshot busy' >"$name.aite"
	done
	run --separate-stderr aite run --json --jobs 2 --shots failure .
	records_hold 'map(select(.type == "result").steps[0].commands[2].status) == ["passed", "passed"]' <<<"$output"
	[ "$(find results -name '*-busy.png' -exec sha256sum {} + | cut -c 1-64 | sort -u | wc -l)" -le 1 ]
}
