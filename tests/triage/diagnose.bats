# Holding a repair to the lock, and proving a mend by trials.
load ../support/helpers
load ../support/schemas
load ../support/servers

setup() {
	enter_scratch
	mkdir site
	start_site site
	export AITE_BASE_URL=$SITE
}

teardown() { stop_servers; }

# Usage: page HTML. In it, send(PATH, WORDS, BODY) posts, and then says the words.
page() {
	cat >site/index.html <<-END
		<title>Desk</title><h1>Desk</h1>$1<p role="status" id="said"></p>
		<script>const send = (path, words, body) => fetch(path, { method: "POST", body }).then(() => (said.textContent = words));</script>
	END
}

script() { printf '%s\n' 'test "t"' 'start /' 'timeout 500ms' 'step "go"' "$@" >a.aite; }
outcome() { aite run --json "$@" a.aite | jq -c 'select(.type == "result")'; }
heard() { curl -s "${SITE}log" | grep -c "$1" || true; }

@test "a repaired or relabelled control's other write, fields or page never reach the server" {
	button() { page "<button data-testid=main onclick=\"$2\">$1</button>"; }
	script 'click text:"Save order"' 'click testid:main'
	button 'Save order' "send('/ok/drafts', 'Done', 'keep=1')"
	aite run a.aite
	for deed in "send('/ok/WRONG', 'Done', 'keep=1')" "send('/ok/drafts?WRONG', 'Done', 'drop=1')" "location = '/ok/WRONG'"; do
		button 'Save order now' "$deed"
		outcome | records_hold '.[0].failure | .line == 5 and .reason == "drifted" and (.message | test("that was stopped"))'
	done
	sed -i 5d a.aite
	button Smazat "send('/ok/WRONG', 'Done')"
	outcome | records_hold '.[0] | .failure.reason == "drifted" and (.wrote | not)'
	[[ $(heard WRONG) == 0 ]]
}

@test "a control that moved into a menu gets a click on the menu, which is proved" {
	local export="<button onclick=\"send('/ok/export', 'Exported')\">Export</button>"
	script 'wait idle' 'click text:"Export"' 'verify text:"Exported"'
	page "$export"
	aite run a.aite
	page "<button onclick=\"send('/ok/WRONG', 'Exported')\">Share</button><details><summary>More</summary>$export</details>"
	outcome --diagnose >record
	schema_holds result <record
	records_hold '.[0] | .suggestion.verdict == "script" and
		(.diagnosis.mends | length == 1 and (.[0] | .inserts and .proof == "passes" and (.now | test("More"))))' <record
	[[ $(heard WRONG) == 0 ]]
}

@test "a control in another section gets that scope, and a new message leaves out its number" {
	local invite="<button onclick=\"send('/ok/invite', WORDS)\">Invite</button>"
	script 'click text:"Invite" within:"Members"' 'verify text:"Invitation sent"'
	page "<section><h2>Members</h2>${invite/WORDS/\'Invitation sent\'}</section><section><h2>Guests</h2></section>"
	aite run a.aite
	page "<section><h2>Members</h2></section><section><h2>Guests</h2>${invite/WORDS/\'Invitation sent\'}</section>"
	outcome --diagnose | records_hold '.[0].diagnosis.mends[0] | .proof == "passes" and (.now | test("within:\"Guests\""))'
	page "<section><h2>Members</h2>${invite/WORDS/\'We have sent your invitation \' + Date.now()}</section><section><h2>Guests</h2></section>"
	outcome --diagnose | records_hold '.[0] | (.diagnosis.trials[0].outcome == "untried") and
		(.diagnosis.mends | map([.now, .check, .proof])) == [["verify text~:\"We have sent your invitation\"", true, "notices"]]'
}

@test "a row that a script names by a part keeps that part, and not its time" {
	script 'click text:"Welcome"' 'verify text:"Opened"'
	row() { page "<a href=# id=mail onclick=\"send('/ok/open', 'Opened')\"><b>$1</b> <i>from Bo</i> <span>a minute ago</span></a>"; }
	row Welcome
	aite run a.aite
	row 'Welcome back'
	aite run a.aite
	aite accept --yes
	grep -q 'click text~:"Welcome"' a.aite
}

@test "a first failure names an unused mock and a console error, and does not blame the app for a cover" {
	script 'mock GET /api/mail' 'click text:"Settings"' 'click text:"Inbox" timeout:300ms'
	page '<button>Inbox</button><button onclick="d.hidden = false; console.error(`No theme`)">Settings</button>
		<div id=d hidden style="position: fixed; inset: 0; background: #0008">Theme</div>'
	run -1 aite run a.aite
	[[ $output == *'the console said: No theme'*'has answered nothing'*'suggestion: unsure'* ]]
}

@test "an action that now asks first gets a yes, which is proved" {
	script 'click text:"Send"' 'verify text:"Sent"'
	page "<button onclick=\"send('/ok/send', 'Sent')\">Send</button>"
	aite run a.aite
	page "<button onclick=\"confirm('Sure?') && send('/ok/send', 'Sent')\">Send</button>"
	outcome --diagnose --reset-cmd true |
		records_hold '.[0].diagnosis.mends | map([.now, .proof]) == [["click text:\"Send\" dialog:accept", "passes"]]'
}

@test "a form that wants one more field gets a line that fills it, before the line that sends it" {
	script 'type label:"Name" "Ada"' 'click text:"Send"' 'verify text:"Sent"'
	form() { page "<form onsubmit=\"send('/ok/send', 'Sent'); return false\"><label>Name <input></label>$1<button>Send</button></form>"; }
	mends() { outcome --diagnose --reset-cmd true | jq -c '.diagnosis.mends | map([.line, .now, .proof])'; }
	form '<label>Mail <input type=email name=mail></label>'
	aite run a.aite
	form '<label>Mail <input type=email name=mail required></label>'
	[[ $(mends) == '[[6,"type role:textbox name:\"Mail\" \"{{runid}}@example.test\"","passes"]]' ]]
	form '<label>Mail <input type=email name=mail></label><label><input type=checkbox required> Rozumím</label>'
	[[ $(mends) == '[[6,"check role:checkbox name:\"Rozumím\"","passes"]]' ]]
	sed -i 's/click text:"Send"/& effect:any/' a.aite
	form ''
	aite run a.aite
	form '<label>Size <select required><option><option>Small</select></label><b class=error>Choose</b>'
	[[ $(mends) == '[[6,"select role:combobox name:\"Size\" \"Small\"","untried"]]' ]]
}

@test "no trial ticks a row's box to enable a button" {
	script 'click text:"Remove"'
	rows() { page "<ul>$1</ul><button id=go $2 onclick=\"send('/ok/rows', 'Done')\">Remove</button>"; }
	rows ''
	aite run a.aite
	rows '<li><label><input type=checkbox onclick="go.disabled = false"> Birch</label>' disabled
	outcome --diagnose --reset-cmd true | records_hold '.[0].diagnosis | .mends == [] and all(.trials[]; .tried != "mend")'
}

@test "a control that was there all along is no successor of one that has gone" {
	script 'click text:"New"' 'type label:"Model name" "a"'
	shelf() { page "<label>Filter by model name <input></label><button onclick=\"$1\">New</button><p id=f hidden><label>Model name <input name=m></label>"; }
	shelf 'f.hidden = false'
	aite run a.aite
	shelf 'f.remove(); forms.open()'
	outcome --diagnose | records_hold '.[0] | .suggestion.verdict == "app" and .diagnosis.mends == []'
}

@test "no trial presses a control whose words were replaced, in its place or as an opener" {
	button() { page "<button id=main onclick=\"$2\">$1</button>"; }
	script 'click text:"Kaufen"' 'verify text:"Fertig"'
	button Kaufen "send('/ok/order', 'Fertig', 'side=buy')"
	aite run a.aite
	button Verkaufen "fetch('/ok/WRONG'); send('/ok/order', 'Fertig', 'side=WRONG')"
	outcome --diagnose --reset-cmd true >record
	schema_holds result <record
	records_hold '.[0].diagnosis | all(.trials[]; .tried != "mend") and
		(.mends | map([.now, .proof, .unvouched])) == [["click text:\"Verkaufen\"", "untried", true]]' <record
	[[ $(heard WRONG) == 0 ]]
}

@test "a control that the script finds by its id says that its label has changed" {
	script 'click css:"#main"'
	page '<button id=main>Kaufen</button>'
	aite run a.aite
	page '<button id=main>Verkaufen</button>'
	run -0 aite run a.aite
	[[ $output == *'its label was "Kaufen", and is now "Verkaufen"'* ]]
}

# Usage: behind_guess HTML. Export passes, and is then hidden behind a plain button, beside the HTML.
behind_guess() {
	local export="<button id=out onclick=\"send('/ok/export', 'Exported')\">Export</button>"
	page "$export"
	aite run a.aite
	page "$1<button onclick=\"out.hidden = false\">More</button>${export/id=out/id=out hidden}"
}

@test "a guessed click sends no read either" {
	script 'click text:"Export"' 'verify text:"Exported"'
	behind_guess "<button onclick=\"fetch('/ok/WRONG'); new Image().src = '/ok/WRONG.png'\">Smazat</button>"
	outcome --diagnose | records_hold '.[0].diagnosis | any(.trials[].says; test("Smazat")) and
		(.mends | length == 1 and (.[0] | .proof == "passes" and (.now | test("More"))))'
	[[ $(heard WRONG) == 0 ]]
	grep -q '<li>With <code>click' results/*/report.html
}

@test "a guessed click is left to a person where a channel is open" {
	script 'click text:"Export"' 'verify text:"Exported"'
	# A socket that is never answered is still open to the page.
	behind_guess "<script>new WebSocket('ws://' + location.host + '/hang')</script>"
	outcome --diagnose | records_hold '.[0].diagnosis.mends[0] | .inserts and .unvouched and (.note | test("socket"))'
}

@test "a guessed click is left to a person where a saved session would keep what it stores" {
	page ''
	script 'verify text:"Desk"'
	run aite session new ada --script a.aite
	script 'click text:"Export"' 'verify text:"Exported"'
	sed -i '1a needs session ada' a.aite
	behind_guess ''
	outcome --diagnose | records_hold '.[0].diagnosis.mends[0] | .inserts and .unvouched and (.note | test("session"))'
}

@test "a reworded message is what the check found, and not like words that were there all along" {
	script 'click text:"Save profile"' 'verify text:"Profile saved"'
	button() { page "<a href=#>Profile</a><button onclick=\"send('/ok/me', '$1')\">Save profile</button>"; }
	button 'Profile saved'
	aite run a.aite
	button 'Your changes are stored'
	outcome | records_hold '.[0] | (.failure | .found == "Your changes are stored" and (.near or .outlined | not)) and
		.suggestion.verdict == "script" and any(.suggestion.because[]; test("POST was answered as in the green run"))'
}
