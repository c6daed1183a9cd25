# The page as it was, and the timeline: each is read by a script, as a person would read it.
load ../support/helpers
load ../support/servers

setup() {
	enter_scratch
	start_site "$BATS_TEST_DIRNAME/snapshot"
	export PIN=tangerine-77
}

teardown() {
	stop_servers
}

# Usage: order LINE... A test that fills the form in, and then does these.
order() {
	printf '%s\n' 'test "order"' "base $SITE" 'start /order.html' 'step "send"' 'type label:"Name" "n{{runid}}"' 'type label:"Password" "{{secret:PIN}}"' \
		'check label:"Gift"' 'verify text:"Aside"' 'click text:"Send"' "$@" >a.aite
}

# Usage: read_report FOLDER <COMMANDS
read_report() {
	{ printf '%s\n' 'test "read"' 'start report.html' 'step "read"' && cat; } >"$1/read.aite"
	aite run --no-lock --results reading "$1/read.aite"
}

@test "a failure's page is kept styled and whole, with no secret, script or request, and survives a merge" {
	order 'verify role:button name:"Send" is:disabled timeout:300ms'
	run -1 aite run a.aite
	run -1 grep -rliE 'tangerine|tange<|rine-77' results
	mv results shard
	run -1 aite report shard
	curl -s -X DELETE "${SITE}log"
	read_report results/merged-* <<-'END'
		click role:link name:"Inspect the page as it was"
		verify role:heading name:"Order" style:color equals:"rgb(1, 2, 3)"
		verify role:heading name:"Order" style:background-image contains:"data:image/svg+xml"
		verify role:img name:"dot" is:loaded
		verify label:"Name" matches:'^n\w{8}$'
		verify label:"Gift" is:checked
		verify text:"In the shade" style:color equals:"rgb(0, 128, 0)"
		verify css:"[aite-mark=target]" equals:"Send"
		verify text~:"</script><img src=/WRONG>"
		hover text:"Aside"
		verify css:"#target" equals:'role:button name:"Aside"'
		click text:"Send"
		click text:"Away"
		verify css:"#target" equals:'role:link name:"Away"'
		click role:link name~:"Report"
		click role:link name:"Timeline"
		verify text:"500" style:font-weight equals:"700"
		click text:"Sent"
		verify css:"details[open] pre" index:1 matches:'^\{"who":"n\w{8}","pin":"••••","grant":\{"accessToken":"••••"'
		click role:link name:"Back to the report"
		verify text:"The test failed"
	END
	[ -z "$(curl -s "${SITE}log")" ]
}

@test "a passing test keeps no page and no body, unless it is traced" {
	order 'verify text:"Order"'
	aite run --json a.aite | records_hold 'map(select(.type == "result"))[0] | .status == "passed" and (has("snapshots") or has("bodies") | not)'
	aite run --trace on --results traced a.aite
	read_report traced/2* <<-END
		goto "$(basename traced/2*/timeline-*.html)"
		click role:link name:"Inspect before" index:3
		verify css:"[aite-mark=target]" is:unchecked
		select label:"Moment" "Line 7, after: check label:\"Gift\""
		verify label:"Gift" is:checked
	END
}

@test "a flaky test's timeline has its failed attempt, with the answers that it got" {
	printf '%s\n' 'test "flaky"' "base $SITE" 'start /flaky.html' 'step "look"' 'verify text:"Open" timeout:300ms' >a.aite
	aite run --retries 1 --retry-pause 1ms a.aite
	read_report results/2* <<-'END'
		click role:link name:"Timeline"
		verify role:heading name:"Failed attempt 1"
		verify css:"details[open] pre" equals:"Not found"
		click role:link name:"Inspect the page as it failed"
		verify text:"Closed"
	END
}
