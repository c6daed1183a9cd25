#!/usr/bin/env bats
# aite coverage: what green tests met, used and checked.
load ../support/helpers
load ../support/schemas

setup() {
	enter_scratch
	cat >notes.html <<-'END'
		<!doctype html><title>Notes</title><a href="/about/12">About</a> <a href="https://elsewhere.test/">Other</a>
		<input aria-label="Note"> <button onclick="fetch('/notes', {method: 'POST'})"><b>Save</b></button>
		<button>Erase &lt;all&gt;</button> <button disabled>Share</button>
	END
	cat >notes.aite <<-'END'
		test "save"
		start notes.html
		step "save a note"
		  set field "Note"
		  type label:"{{field}}" "a {{runid}}"
		  verify role:button name:"Share" is:disabled
		  click text:"Save"
	END
	cat >red.aite <<-'END'
		test "red"
		start notes.html
		timeout 200ms
		step "erase"
		  click text:"Erase <all>"
		  verify text:"Erased"
	END
}

@test "only green tests count, and what they leave is listed as records and as a page" {
	aite coverage notes.aite red.aite --json >said
	schema_holds coverage <said
	records_hold 'map(select(.type == "met") | {key: .name, value: [.used, .checked]}) | from_entries == {
		"/notes.html": [true, true], "/about/*": [false, false], "POST /notes": [true, false],
		"link \"About\"": [false, false], "link \"Other\"": [false, false], "textbox \"Note\"": [true, false],
		"button \"Save\"": [true, false], "button \"Erase <all>\"": [false, false], "button \"Share\"": [false, true]}' <said
	records_hold '.[-1] | .controls == {met: 6, used: 2, checked: 1} and (.left_out[0] | startswith("red.aite"))' <said
	grep -F 'Erase &#60;all&#62;' results/coverage.html
	grep -F 'POST /notes</code>: sent, and nothing is checked' results/coverage.html
	[ -z "$(aite browser list)" ]
}

@test "it is an ordinary run, which counts what pages share once, and names a form that is never sent" {
	local header='<!doctype html><header><a href="a.html">Home</a> <button>Menu</button></header>'
	cat >a.html <<-END
		$header<main><form method="post" action="/people/7/drop"><button>Drop</button></form>
		<label><input type="checkbox"><span>Agree</span></label> <button>Go</button>
		<button onclick="setTimeout(() => this.outerHTML = '<a href=b.html>Next</a>', 200); fetch('/pay', {method: 'POST'})">Pay</button></main>
	END
	echo "$header<main><button>Go</button></main>" >b.html
	cat >a.aite <<-'END'
		test "pay"
		start a.html
		mock POST /pay json:'{}'
		step "pay"
		  click text:"Agree"
		  click text:"Pay"
		  click text:"Next"
		  click text:"Menu"
		  click text:"Go"
	END
	aite run --inventory --json a.aite | aite-tally --json | records_hold 'map(select(.type == "met") | "\(.page) \(.name) \(.used)") == [
		"* button \"Menu\" true", "* link \"Home\" false", "/a.html /a.html true", "/a.html button \"Drop\" false",
		"/a.html button \"Go\" false", "/a.html button \"Pay\" true", "/a.html checkbox \"Agree\" true", "/a.html link \"Next\" true",
		"/a.html POST /people/*/drop false", "/b.html /b.html true", "/b.html button \"Go\" true"]'
	grep -F 'POST /people/*/drop</code>: offered, and never sent' results/coverage.html
}

@test "a suite with no green test has no coverage, and fails" {
	run -1 aite coverage red.aite
	[[ $output == *"controls 0 met"*"not counted: red.aite"* ]]
}
