#!/usr/bin/env bats
# aite author, with scripted models. tests/write/vet.c has each rule's own cases.
load ../support/helpers
load ../support/schemas
load ../support/servers
load ../support/agent

setup_file() { start_site "$ROOT/tests/support/pages"; }
teardown_file() { stop_servers; }

setup() {
	enter_scratch
	export AITE_BASE_URL=$SITE
	cat >ticket.md <<-'END'
		---
		id: J-1
		title: File a ticket
		start: /tickets.html
		preconditions: {server_state: fresh}
		assertions:
		  - url_contains: tickets
		  - selector_visible: "li .id"
		  - status_code: 200
		---
		1. Create a ticket titled "bug {{runid}}".
		2. After a short wait, the list shows "bug {{runid}}".
	END
	export AITE_RESET_CMD='echo >>resets'
}

CREATE='type label:"Title" "bug {{runid}}"
click text:"Create"'

needs_human() {
	run -1 --separate-stderr aite author ticket.md
	[[ ${lines[0]} == "needs-human: "*"$1"* ]]
	[ ! -e scripts/ticket.aite ]
}

@test "it writes a step for each sentence, sending back what is wrong on the way" {
	printf '%s\n' '1 save' '2 check' >cheap.sorted
	model_says <<-END
		RAW I would love to help with that!
		====
		clik text:"Create"
		====
		step "TODO name"
		$CREATE
		====
		call wipe
		====
		type label:"Title" "bug {{runid}}"
		more
		====
		$CREATE
		====
		reload
		====
		verify text:"bug {{runid}}"
	END
	run -0 --separate-stderr aite author ticket.md
	[[ $output == *"wrote scripts/ticket.aite"*"red under each of 2 faults"*"Green is not approval"* ]]
	diff - scripts/ticket.aite <<-'END'
		# Needs a fresh server: run the reset command first.
		test "File a ticket"
		covers J-1
		start /tickets.html

		step 'Create a ticket titled "bug {{runid}}".'
		  type label:"Title" "bug {{runid}}"
		  click text:"Create"
		step 'After a short wait, the list shows "bug {{runid}}".'
		  verify text:"bug {{runid}}"
		step "the address contains tickets"
		  verify url~:"tickets"
		step "li .id is visible"
		  verify css:"li .id"
		step "the page answers 200"
		  capture current_page url
		  request GET "{{current_page}}" status:200
	END
	number=1
	for refusal in "one fenced block" E002 E001 "not among the programs"; do
		grep -q "REFUSED.*$refusal" "prompts/cheap.$((++number))"
	done
	grep -qF 'holds "bug {{runid}}"' prompts/cheap.6
	grep -q 'REFUSED.*sentence 2 .* is not covered' prompts/cheap.8
	run -1 grep -F tickets.html prompts/sorting
	# One to write in, a clean run, the gate's three, its rehearsal, one for the fault that this could not foresee, and a last clean run.
	[ "$(wc -l <resets)" -eq 8 ]
	[ "$(find . -type f -not -path './prompts/*' | sort | xargs)" = "./cheap ./cheap.sorted ./resets ./scripts/ticket.aite ./ticket.md" ]
	[ -z "$(aite browser list)" ]
}

@test "a script that passes only once is revised until it is green from clean" {
	cat >model <<-'END'
		cat >asked
		grep -q '^# Sort' asked && exec printf '%s\n' '1 save' '2 check'
		id=$(grep -o '"[0-9]\{6\}"' asked | head -1)
		echo >>calls
		echo '```'
		case $(wc -l <calls) in
		1) printf '%s\n' 'type label:"Title" "bug {{runid}}"' 'click text:"Create"' ;;
		2) printf '%s\n' "click text:$id timeout:1s" 'verify text:"bug {{runid}}"' ;;
		3) printf '%s\n' 'step "the list shows the bug"' 'click css:".id" timeout:1s' 'verify text:"bug {{runid}}"' ;;
		esac
		echo '```'
	END
	aite author ticket.md --model-command "sh model" --no-faults --json >said
	records_hold '.[0] | .status == "green" and .attempts == 2' <said
	schema_holds model-work <said
	grep -F 'click css:".id"' scripts/ticket.aite
}

@test "a check that said no cannot be loosened, and stays in the draft" {
	sed -i 's/tickets.html/&?broken/' ticket.md
	model_says <<-END
		$CREATE
		====
		verify css:"li b" equals:"bug {{runid}}" timeout:100ms
		====
		verify label:"Title" equals:"bug {{runid}}" timeout:100ms
	END
	needs_human "the guard objects"
	aite parse scripts/ticket.draft.aite | records_hold 'map(select(.type == "test"))[0]
		| .skip and (.steps[1].commands[0].source | startswith("verify css:\"li b\""))'
	grep '^# Not covered: 2' scripts/ticket.draft.aite
}

@test "good lines run, and every objection comes in one turn" {
	printf '%s\n' '---' 'Start: /tickets.html' '---' 'Make a ticket. It is listed. The page is about tickets. There is a field for its title.' >ticket.md
	printf '%s\n' '1 do' '2 check' '3 check' '4 check' >cheap.sorted
	model_says <<-END
		step "1"
		type label:"Title" "bug {{runid}}"
		call wipe
		click text:"Create"
		step "2"
		type label:"Title" "listed"
		verify text:"untitled"
		step "3"
		verify role:heading name:"Tickets"
		step "4"
		verify label:"Title"
		====
		step "1"
		click text:"Create"
		step "2"
		verify text:"bug {{runid}}"
	END
	aite author ticket.md --no-faults --json | records_hold '.[0] | .status == "green" and .usage.calls == 3'
	for told in 'ok .*type label:"Title" "bug' 'REFUSED.*not among the programs' 'REFUSED.*"listed": this sentence only checks' \
		'REFUSED.*"untitled", which nobody asked for' 'Step "4" waits' '2. .check. It is listed'; do
		grep "$told" prompts/cheap.2
	done
	[ "$(grep -c '^  ' scripts/ticket.aite)" = 5 ]
}

write_app() {
	mkdir scripts
	cat >scripts/index.html <<-'END'
		<input aria-label="Password"> <p></p>
		<button onclick="post('/login').then(() => say('Refused'))">Enter</button>
		<button onclick="post('/star').then(() => say('Starred'))">Star</button>
		<script>
		const say = (words) => (document.querySelector("p").textContent = words);
		const post = (path) => fetch(path, {method: "POST"});
		</script>
	END
	unset AITE_BASE_URL
}

@test "a fault that changes no claim is waived in the script, and aite check accepts that" {
	write_app
	echo 'Try to enter with a wrong password. It is refused.' >refused.md
	printf '%s\n' '1 do' '2 check' >cheap.sorted
	model_says < <(printf '%s\n' 'step "1"' 'type label:"Password" "nope"' 'click text:"Enter"' 'step "2"' 'verify text:"Refused"')
	aite author refused.md --json | records_hold '.[0] | .status == "green" and .usage.calls == 2 and .faults == 1'
	grep -F '"nope" waive:"the journey claims the same without it"' scripts/refused.aite
	grep -F '"Enter" waive:"POST /login: this step saves nothing"' scripts/refused.aite
	sed -i '/^test/a timeout 300ms' scripts/refused.aite
	run -0 aite check --faults scripts/refused.aite
	[[ $output == *"not tried, as the server refuses it anyway"*"waived"*"answered 500: POST /login"* ]]
}

@test "a line that does not parse costs only the rest of its step, and an unused quote is noted" {
	printf '%s\n' '---' 'start: /tickets.html' '---' 'Make a ticket, and leave "Owner" alone. It is listed.' >ticket.md
	printf '%s\n' '1 do' '2 check' >cheap.sorted
	model_says <<-END
		step "1"
		unused "Owner"
		type label:"Title" "bug {{runid}}"
		click text:"Create" button:left
		reload
		step "2"
		verify text:"bug {{runid}}"
		====
		click text:"Create"
	END
	aite author ticket.md --no-faults --json | records_hold '.[0] | .status == "green" and .usage.calls == 3'
	grep 'REFUSED.*button:left' prompts/cheap.2
	grep -xF '# No command uses "Owner", which sentence 1 quotes.' scripts/ticket.aite
	[ "$(grep -c '^  ' scripts/ticket.aite)" = 3 ]
}

@test "a long poll is named in the script, with no turn of the model's" {
	mkdir scripts
	echo "<p>Inbox</p><script>fetch('${SITE}slow/60000', {mode: 'no-cors'}).then(() => {})</script>" >scripts/index.html
	unset AITE_BASE_URL
	echo 'There is no "Error".' >quiet.md
	echo '1 check' >cheap.sorted
	model_says < <(printf '%s\n' reload 'verifyNot text:"Error"')
	aite author quiet.md --no-faults --json | records_hold '.[0] | .status == "green" and .usage.calls == 2'
	grep -x 'background /slow/60000' scripts/quiet.aite
}

@test "a sentence that only checks may not make itself true" {
	write_app
	echo 'Starred, so it says.' >star.md
	echo '1 check' >cheap.sorted
	model_says < <(printf '%s\n' 'click text:"Star"' 'verify text:"Starred"')
	run -1 aite author star.md
	[[ $output == *'only checks, and yet click text:"Star" sent POST /star'* ]]
}

@test "starting again does not free the model from a check that said no" {
	sed -i 's/tickets.html/&?broken/' ticket.md
	model_says <<-END
		$CREATE
		====
		verify css:"li b" equals:"bug {{runid}}" timeout:100ms
		====
		restart
		====
		$CREATE
		====
		verify label:"Title" equals:"bug {{runid}}"
	END
	needs_human "the guard objects"
	grep -q '^Restarted' prompts/cheap.4
}

@test "a script that misses a fault goes back for the check that it lacks, and keeps those that it has" {
	printf '%s\n' '---' 'start: /tickets.html' '---' 'Create a ticket titled bug. The page still says Tickets.' >weak.md
	model_says <<-'END'
		step "1"
		type label:"Title" "bug"
		click text:"Create"
		step "2"
		verify role:heading name:"Tickets"
		====
		step "2"
		verify text~:"Tickets"
		====
		step "1"
		type label:"Title" "bug"
		click text:"Create"
		verify text:"bug"
	END
	aite author weak.md --json | records_hold '.[0] | .status == "green" and .attempts == 2 and .faults == 2'
	grep -F 'UNNOTICED withheld: click text:"Create"' prompts/cheap.2
	grep 'REFUSED.*the guard objects' prompts/cheap.3
	[ "$(ls -A scripts)" = weak.aite ]
}

@test "each scenario of a feature is a test, and each prompt only adds to the one before" {
	cat >plans.feature <<-'END'
		Feature: Plans
		  Background:
		    Given I am on the page
		  @quick
		  Scenario Outline: Add one
		    When I add the plan "<plan>"
		    Then there is one plan
		    Examples:
		      | plan |
		      | Tea  |
		      | Cake |
	END
	sed -i '1i ---\nstart: /plans.html\n---' plans.feature
	model_says <<-'END'
		step "2"
		type label:"Plan" "Tea"
		click text:"Add"
		step "3"
		verify text:"1 Plan"
		====
		type label:"Day" "Monday"
		click text:"Add"
		step "3"
		verify text:"1 plans"
		====
		verify text:"1 Plan"
		====
		step "2"
		type label:"Plan" "Cake"
		type label:"Day" "Monday"
		click text:"Add"
		step "3"
		verify text:"1 Plan"
	END
	aite author plans.feature --no-faults
	aite parse scripts/plans.aite | records_hold 'map(select(.type == "test") | [.name, .tags[0], (.steps | map(.commands | length))])
		== [["Add one, example 1", "quick", [3, 1]], ["Add one, example 2", "quick", [3, 1]]]'
	grep 'name:"Day" # stops its form' prompts/cheap.2
	grep 'lines as before' prompts/cheap.3
	lasting=$(sed '/^# Now/,$d' prompts/cheap.2)
	[[ $(<prompts/cheap.3) == "$lasting"* ]]
}

@test "a sentence that the model keeps leaving out is reported" {
	model_says <<-END
		step 'Create a ticket titled "bug {{runid}}".'
		$CREATE
	END
	needs_human "refused twice: sentence 2"
	[[ $output == *"not covered: 2. After a short wait"* ]]
}

@test "it writes only a new file inside scripts/, and through no link" {
	model_says <<<"reload"
	mkdir -p scripts elsewhere
	echo mine >scripts/ticket.aite
	ln -s ../elsewhere scripts/linked
	ln -s ../elsewhere/new.aite scripts/dangling.aite
	for out in scripts/ticket.aite scripts/linked/a.aite scripts/dangling.aite scripts/../a.aite a.aite scripts-2/a.aite scripts/a.sh; do
		run -2 aite author ticket.md --out "$out"
	done
	AITE_RESET_CMD='' run -2 aite author ticket.md --out scripts/b.aite
	[[ $output == *--reset-cmd* ]]
	[ "$(calls_to cheap)" -eq 0 ]
	[ "$(cat scripts/ticket.aite)" = mine ]
}

@test "assertions and fixtures compile with no model, however the file was saved" {
	mkdir journeys
	printf 'step "a"\n reload\n' >journeys/sign-in.aite
	printf '%s\r\n' --- 'tags: smoke, slow' 'preconditions:' '  fixtures: [sign-in.aite]' 'assertions:' \
		'  - db: {file: app.db, query: "SELECT total FROM cart", equals: 370.00}' '    after: 1' \
		'  - {type: status_code, url: /private, equals: 404}' --- 'Why we test.' '' '- Pay. Leave.' |
		iconv -f UTF-8 -t UTF-16 >journeys/pay.md
	aite author journeys/pay.md --plan --json | records_hold '.[0] | .title == "pay" and .tags == ["smoke", "slow"]
		and .notes == ["Why we test."] and (.steps | map(.lines[0] // .name)) == ["run \"../journeys/sign-in.aite\"", "Pay.",
		"verify sql:\"SELECT total FROM cart\" db:\"../journeys/app.db\" equals:\"370.00\"", "Leave.",
		"request GET \"/private\" status:404"]'
}

@test "a wrong journey is explained, and a skipped one costs nothing" {
	while IFS=@ read -r front said; do
		printf -- '---\n%s\n---\nPay.\n' "$front" >j.md
		run -2 aite author j.md --plan
		[[ $output == *"$said"* ]]
	done <<-'END'
		asertions: []@did you mean 'assertions'
		title: [a@the front matter is not YAML
		assertions: [{db: {query: SELECT 1, file: a.db}}]@db needs one of
		assertions: [{url_has: a}]@assertion 1: wanted one of
		start: {{env:HOME}}@put quotes around
		preconditions: {fixtures: [gone.txt]}@does not exist
		version: 2@a newer one may be needed
	END
	printf -- '---\npriority: high\nsection: bills\npreconditions: [I am signed in]\n---\nPay.\n' >j.md
	aite author j.md --plan --json | records_hold '.[0].steps | map(.role) == ["given", "does"]'
	printf -- '---\nskip: not built yet\n---\nPay.\n' >j.md
	run -0 aite author j.md
	[ "$output" = "skipped: not built yet" ]
}

@test "an app with no page at / starts at the first path that the journey names" {
	echo 'Go to /tickets.html, and/or its list, and check that it has a "Create" button.' >look.md
	model_says <<<'verify role:button name:"Create"'
	aite author look.md --out scripts/look.aite
	grep -qx 'start /tickets.html' scripts/look.aite
}

@test "preconditions that need nothing cost no call, and a state may be checked by its class" {
	mkdir scripts
	echo '<a href="#" id="go" class="disabled">Deploy</a>' >scripts/index.html
	printf '%s\n' 'Feature: Editor' 'Scenario: greyed' 'Given the editor is open' 'And nothing has changed' \
		'Then the Deploy link should be greyed out' >greyed.feature
	model_says <<-END
		step "3"
		verify role:link name:"Deploy" is:disabled
		====
		verify css:"#go" contains:"Deploy"
		====
		verify css:"#go.disabled" contains:"Deploy"
	END
	AITE_BASE_URL='' run -0 --separate-stderr aite author greyed.feature --out scripts/greyed.aite
	grep -F '#go.disabled' scripts/greyed.aite
}
