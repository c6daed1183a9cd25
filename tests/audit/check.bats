load ../support/helpers
load ../support/schemas
load ../support/servers

setup_file() {
	start_site "$ROOT/fixtures/readiness"
}

teardown_file() {
	stop_servers
}

setup() {
	enter_scratch
	export AITE_BASE_URL=$SITE
}

# Usage: note_test NAME COMMAND...
note_test() {
	printf 'test "%s"\nstart /note.html?{{id}}\ntimeout 1s\nstep "save"\n' "$1"
	printf '%s\n' "${@:2}"
}

@test "three clean runs, each reset and with its own data, and a negative that fails at its check" {
	note_test save 'click text:Save' 'verify text:Saved timeout:10s' >save.aite
	note_test wrong 'verify text:Stored timeout:100ms' >wrong.aite
	run -0 aite check save.aite --var 'id=ready-{n}' --negative wrong.aite --reset-cmd 'echo >>resets'
	[[ $(wc -l <resets) == 4 && ! -e save.aite.lock.json ]]
	schema_holds readiness <.readiness.json
	records_hold '.[0] | .ready and .negatives[0].status == "failed"
		and [.runs[].data.id] == ["ready-1", "ready-2", "ready-3"]' <.readiness.json
	curl -s "${SITE}count/ready-2" | records_hold '.[0].count == 2'
}

@test "faults show which script believes the page, and one data set is not enough" {
	{
		note_test trusting 'click text:Save' 'verify text:Saved timeout:2s'
		note_test careful 'click text:Save' 'wait idle' 'request POST /count/{{id}}' \
			"verify json:.count equals:2 timeout:100ms"
	} | sed 's/{{id}}/{{runid}}/' >save.aite
	note_test fixed 'verify text:Save' >>save.aite
	run -1 aite check save.aite --faults --var id=same --report out/evidence.json
	[[ $output == *"unnoticed save.aite:5: answered success, never saved: POST /count/"* ]]
	schema_holds readiness <out/evidence.json
	records_hold '.[0] | (.ready | not) and (.faults | length) == 6 and (.problems | length) == 2
		and (.problems[0] | test("\"fixed\" ran with one data set"))
		and [.faults[] | select(.outcome != "noticed") | .name, .fault.kind] == ["trusting", "swallow"]' \
		<out/evidence.json
}

@test "a skip blocks readiness, and converging says what it lacks" {
	note_test later 'verify text:Save' | sed '1a skip "not yet"' >skip.aite
	run -1 aite check skip.aite --converge 2
	[[ $output == *"was skipped: not yet"*"no reset command and no model"*"not ready"* ]]
}

@test "a check that cannot run leaves no old 'ready' behind" {
	note_test save 'verify text:Save' >save.aite
	echo '{"ready": true}' >.readiness.json
	run -3 aite check save.aite --reset-cmd false
	records_hold '.[0] | (.ready | not) and (.problems[0] | test("reset command"))' <.readiness.json
	note_test save 'clik text:Save' >save.aite
	run -2 aite check save.aite
	[[ $output == *"unknown command 'clik'"* ]]
}

@test "a write that a page sends on loading is tried only when it is the test's one, or is named" {
	note_test beats 'goto /heartbeat.html' 'hover text:Save' 'click text:Save' 'verify text:Saved' >beats.aite
	run -1 aite check --faults beats.aite --var id='x{n}'
	[[ $output == *"not tried, as its page sends it on loading: POST /ok/ajax"* ]]
	records_hold '.[0].faults | map([.line, .fault.kind, .outcome]) ==
		[[7, "withhold", "noticed"], [7, "error", "noticed"], [7, "swallow", "unnoticed"]]' <.readiness.json
	run -1 aite check --faults beats.aite --var id='y{n}' --own-write /ok/ajax
	[[ $output == *"unnoticed beats.aite:5: answered 500"* ]]
	note_test alone 'goto /heartbeat.html' 'verify text:Save' >alone.aite
	run -1 aite check --faults alone.aite --var id='z{n}'
	[[ $output == *"unnoticed alone.aite:5: answered 500"* ]]
}

@test "a write that is sent only at times does not pass its fault on to the next one" {
	note_test drafts 'goto /draft.html?{{id}}' 'click text:Save' 'verify text:Saved' >drafts.aite
	run -1 aite check --faults drafts.aite --var id='d{n}'
	records_hold '.[0].faults | map(select(.fault.kind == "error") | [.path[:9], .outcome]) ==
		[["/ok/draft", "unnoticed"], ["/ok/notes", "noticed"]]' <.readiness.json
	schema_holds readiness <.readiness.json
}

@test "an answer whose body never ends holds up no other in a fault run" {
	note_test polls 'goto /poll.html' 'click text:Load' 'verify text:Loaded timeout:10s' >polls.aite
	run -0 aite check --faults --background /events polls.aite --var id='p{n}'
	[[ $output == *"noticed polls.aite:6: withheld"*"(by line 7)"* ]]
}
