#!/usr/bin/env bats
# aite repair: the climb from the ranker to the models, and what a repair may not do.
load ../support/helpers
load ../support/schemas
load ../support/servers
load ../support/agent

# Usage: shop BUTTONS. The button with data-pay pays.
shop() {
	cat >shop.html <<-END
		<!doctype html><title>Shop</title><h1>Basket</h1><form onsubmit="return false">$1</form><p id="state">Unpaid</p>
		<script>onclick = (event) => { if ("pay" in event.target.dataset) state.textContent = "Paid"; };</script>
	END
}

# One green run for the lock, and one red one, serve every test.
setup_file() {
	BATS_TEST_TMPDIR=$BATS_FILE_TMPDIR/first enter_scratch
	printf '%s\r\n' 'test "pay"' 'start shop.html' 'timeout 1s' 'step "pay"' '  run "pay.aite"' \
		'step "it is paid"' '  verify css:"#state" equals:"Paid"' >shop.aite
	printf '%s\r\n' 'step "press"' '	click role:button name:"Pay now"   # the big one' >pay.aite
	shop '<button class="primary" data-pay>Pay now</button>'
	aite run shop.aite
	shop '<button class="primary" data-pay>Complete purchase</button><a href="#">Help</a><a href="#">Delete basket</a>'
	run -1 aite run --json shop.aite
	echo "$output" >failed.ndjson
	jq -c 'del(.failure.proposal)' failed.ndjson >unranked.ndjson
}

setup() {
	enter_scratch
	cp -r "$BATS_FILE_TMPDIR/first/work/." .
}

unchanged() { diff pay.aite "$BATS_FILE_TMPDIR/first/work/pay.aite" && diff shop.aite "$BATS_FILE_TMPDIR/first/work/shop.aite"; }

@test "the ranker repairs with no model, and nothing is written without approval" {
	run -0 aite repair failed.ndjson
	[[ $output == *'ranker: repaired'*'+'*'name:"Complete purchase"'*"Not applied"* ]]
	unchanged
}

@test "a request climbs past a cheating cheap model to the strong one, and changes one target" {
	mkdir -p results/.repairs
	jq -c 'select(.type == "result") | {version: 1, result: .}' unranked.ndjson >"results/.repairs/$(jq -r '.id // empty' failed.ndjson).json"
	model_says <<-'END'
		click role:button name:"Pay now" optional:true
		====
		click role:link name:"Delete basket"
	END
	model_says strong <<<'click text:"Complete purchase"'
	aite repair --yes --json >said
	schema_holds model-work <said
	records_hold '.[0] | .status == "repaired" and .by == "strong"
		and (.rungs | map(.outcome)) == ["failed", "failed", "repaired"] and (.rungs[1].why | contains("another control"))' <said
	diff pay.aite <(printf '%s\r\n' 'step "press"' '	click text:"Complete purchase"   # the big one')
	grep -qF 'role:button name:"Complete purchase"' prompts/strong.1
	run -2 aite repair
}

@test "it halts with each step's state when one model breaks and the other's change does not pass" {
	model_says strong <<-'END'
		click text:"Help"
		====
		cannot nothing pays
	END
	run -1 aite repair --yes --model-command "exit 1" unranked.ndjson
	[[ $output == *"cheap: the model command exited 1"*"strong: the model gave up"*"halted"*"failed  pay"*"skipped it is paid" ]]
	grep -q 'the rerun did not pass' prompts/strong.2
	unchanged
}

@test "a failing check is never rewritten to what the app now shows" {
	shop '<button class="primary">Pay now</button>'
	run -1 aite run --json shop.aite
	model_says <<<'verify css:"#state" equals:"Unpaid"'
	run -1 aite repair --yes - <<<"$output"
	[[ $output == *"the guard objects"* ]]
	unchanged
}

@test "an unsafe proposal is not tried, and a stale result is not trusted" {
	jq -c 'if .failure then .failure.proposal |= (del(.plausible) | .refused = "it is another record") else . end' failed.ndjson >unsafe.ndjson
	run -1 aite repair --yes unsafe.ndjson --chrome /bin/false
	[[ $output == *"not safe to try: it is another record"*"no model is set"* ]]
	sed -i 's/Pay now/Pay later/' pay.aite
	run -1 aite repair --yes failed.ndjson
	[[ $output == *"has changed since that run"* ]]
}

# Usage: bin ASKING. The script ASKING leads from a click on Delete to erase().
bin() {
	cat >bin.html <<-END
		<!doctype html><title>Bin</title><button onclick="$1">Delete</button><p id="state">Full</p>
		<dialog id="sure"><button onclick="erase()">Yes, delete</button><button onclick="shrug()">Later</button></dialog>
		<script>
		const shrug = () => { sure.close(); state.textContent = "Empty"; };
		const erase = () => { shrug(); history.pushState(null, "", "emptied"); };
		</script>
	END
}

# Usage: bin_gains ASKING
bin_gains() {
	printf '%s\n' 'test "empty"' 'start bin.html' 'timeout 1s' 'step "empty it"' '  click text:"Delete"' \
		'  verify css:"#state" equals:"Empty"' >bin.aite
	bin 'erase()'
	aite run bin.aite
	bin "$1"
	run -1 aite run --json bin.aite
	echo "$output" >bin.ndjson
}

@test "a step that has gained a confirmation gets the click that causes what it used to" {
	bin_gains 'sure.showModal()'
	model_says <<-'END'
		click text:"Delete"
		click text:"Later"
		====
		click text:"Delete"
		click text:"Yes, delete"
	END
	aite repair bin.ndjson --yes
	grep 'REFUSED.*still does not cause' prompts/cheap.2
	[ "$(sed -n 6p bin.aite)" = '  click text:"Yes, delete"' ]
	aite run bin.aite
}

@test "a step that has gained a native confirmation accepts it" {
	bin_gains "confirm('Sure?') && erase()"
	model_says <<<'click text:"Delete" dialog:accept'
	run -0 aite repair bin.ndjson --yes
	[[ $output == *"objects only to the new dialog:accept"* ]]
	aite run bin.aite
}
