# Mocks, state, surroundings and pictures, and the ways to run a suite.
load ../support/helpers
load ../support/schemas
load ../support/servers

setup_file() { start_site "$ROOT/fixtures"; }
teardown_file() { stop_servers; }
setup() { enter_scratch; }
teardown() { stop_servers; }

# Usage: script LINE...
script() { printf '%s\n' 'test "t"' "$@" >a.aite; }
results_hold() { grep '^{"type":"result"' <<<"$output" | records_hold "$1"; }
asked() { curl -fsS --noproxy '*' "${SITE}log"; }
was_asked() { asked | grep -q "$1"; }
has_ended() { ! kill -0 "$1" 2>/dev/null; }

@test "mocks, state, surroundings and the further checks end as expected" {
	"$ROOT/tests/expect" --base-url "$SITE" "$ROOT"/fixtures/suite/*.aite
}

@test "a picture is written only when asked, forgives a mask, and not one changed letter" {
	page() { echo "<div id=card><p>Total $1<p id=ad>$2<p style='margin-top: 900px'>$3<input autofocus style='outline: none'></div>" >a.html; }
	script 'start a.html' 'timeout 500ms' 'step "look"' 'verify picture:"card" within:(css:"#card") mask:(css:"#ad")'
	page 36 one end
	run -1 aite run a.aite
	[[ $output == *--update-pictures* && ! -e card.png ]]
	aite run --update-pictures a.aite
	page 36 two end
	aite run a.aite
	for change in '38 one end' '36 one eod'; do
		read -ra words <<<"$change"
		page "${words[@]}"
		run -1 aite run --json a.aite
		results_hold '.[0].failure | .reason == "mismatch" and (.compared | map(.name)) == ["wanted", "found", "difference"]'
	done
	grep '^{"type":"result"' <<<"$output" | schema_holds result
}

@test "a phone's picture has the page's own pixels, and no secret" {
	echo '<meta name=viewport content="width=device-width"><p style="margin: 300px 0 0; font: 16px monospace">' >a.html
	script 'start a.html?{{secret:KEY}}' 'device phone' 'step "look"' 'verify picture:"page"'
	echo '<script>document.querySelector("p").textContent = location.search</script>' >>a.html
	KEY=aaaaaaaa aite run --update-pictures a.aite
	KEY=bbbbbbbb aite run a.aite
	[ "$(od -An -j16 -N8 -tu4 --endian=big page.png | xargs)" = "390 844" ]
}

@test "a mocked failure trips no gate, and teaches the lock nothing" {
	save() { script 'start /suite/network.html' "$1" 'step "save"' 'type label:"Address" "/ok/save"' 'click text:"Post"' 'verify text~:"0"'; }
	save ''
	aite run --base-url "$SITE" a.aite
	cp a.aite.lock.json before
	save 'mock POST /ok/save status:503'
	run -0 aite run --json --base-url "$SITE" a.aite
	results_hold '.[0] | .mocks[0].answered == 1 and any(.evidence.requests[]; .mocked and .status == 503)'
	cmp before a.aite.lock.json
}

@test "rows are tests that share a lock, and one can be repeated" {
	printf 'Word\nOne\nNone\n' >rows.csv
	script 'each "rows.csv"' 'start /suite/looks.html' 'step "s"' 'click text:"{{word}}" timeout:300ms'
	run -1 aite run --json --base-url "$SITE" a.aite
	results_hold 'map([.name, .status]) == [["t [1]", "passed"], ["t [2]", "failed"]]'
	jq -e '.tests | keys == ["t"]' a.aite.lock.json
	run -1 aite run --json --base-url "$SITE" --failed a.aite
	results_hold 'map(.name) == ["t [2]"]'
}

@test "each row is held to its own effects, wherever it stands" {
	form() { echo "<input aria-label=Mail id=f><button onclick='f.value.includes(\"@\") && $1'>Join</button>" >a.html; }
	start_site .
	export AITE_BASE_URL=$SITE
	script 'each "rows.csv"' 'start /a.html' 'timeout 500ms' 'step "s"' 'type label:Mail "{{mail}}"' 'click text:Join'
	form 'fetch("/ok/join", {method: "POST"})'
	printf '%s\n' mail a@b nonsense gone@b >rows.csv
	aite run a.aite
	form 0
	printf '%s\n' mail nonsense a@b >rows.csv
	run -1 aite run --json a.aite
	results_hold 'map(.failure.reason) == [null, "no-effect"]'
	jq -e '[.. | .rows? | values | length] == [1]' a.aite.lock.json
}

@test "finally runs after an interrupt, and the app ends with the run" {
	script 'start /hello.html' 'step "s"' 'request GET /ok/interrupt-began' 'sleep 60s' 'finally "tidy"' "request DELETE ${SITE}ok/tidied"
	sed -i "s|GET /ok|GET ${SITE}ok|" a.aite
	start_server fixture-server .
	port=${SERVER_URL//*:/}
	stop_servers
	aite run --base-url "$SERVER_URL" a.aite --serve \
		"echo compiled; setsid sleep 600 & echo \$! >child; '$ROOT/build/support/fixture-server' '$ROOT/fixtures' ${port%/}" 3>&- &
	eventually was_asked interrupt-began
	kill $!
	wait $! || true
	was_asked tidied
	eventually has_ended "$(<child)"
	run ! curl -fsS --noproxy '*' "$SERVER_URL"
	grep -q compiled results/*/report.html
}

@test "an app that exits first is exit 3, with its words" {
	script 'step "s"' 'goto /'
	start_server fixture-server .
	stop_servers
	run -3 aite run --base-url "$SERVER_URL" --serve 'echo no such module' a.aite
	[[ $output == *"exited before"*"no such module"* ]]
}

@test "--basic and --header go to the base URL's origin alone, and are masked" {
	script 'start /guarded/hello.html' 'step "s"' 'request GET /echo' 'verify json:tojson contains:"{{secret:KEY}}"' \
		"goto /redirect?to=${OTHER_SITE}echo" 'verifyNot text~:"x-key"' 'verifyNot text~:"authorization"' "goto ${OTHER_SITE}guarded/hello.html status:401"
	KEY=plum-heron run -0 aite run --json --base-url "$SITE" --basic ada:open-sesame --header 'X-Key: {{secret:KEY}}' a.aite
	[[ $output != *sesame* && $output == *"--header 'X-Key: {{secret:KEY}}'"* ]]
	script "start ${SITE/127/ada:open-sesame@127}guarded/hello.html" 'step "s"' 'goto /guarded/hello.html'
	aite run --base-url "$SITE" a.aite
}

@test "--trust takes an authority and no other, for the browser and for request" {
	new() { openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj "/CN=$1" -keyout "$1.key" -out "$1.pem" "${@:2}" 2>/dev/null; }
	new office
	new stranger
	new site -CA office.pem -CAkey office.key -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE
	openssl s_server -accept 127.0.0.1:0 -cert site.pem -key site.key -www >said 2>&1 3>&- &
	echo $! >>"$BATS_TEST_TMPDIR/server.pids"
	eventually grep -q ACCEPT said
	AITE_BASE_URL=https://$(sed -n 's/^ACCEPT //p' said)/
	export AITE_BASE_URL
	script 'step "s"' 'request GET /' 'test "page"' 'start /' 'step "s"' 'verify text~:"s_server"'
	for trust in office site; do aite run --trust $trust.pem a.aite; done
	aite run --insecure a.aite
	run -1 aite run --json --trust stranger.pem a.aite
	results_hold 'map(.status) == ["failed", "failed"]'
}

@test "--proxy takes loopback too" {
	start_server fixture-server "$ROOT/fixtures"
	# The fixture server is no proxy, and says so: only it answers 400.
	script 'start /hello.html status:400' 'step "s"' 'request GET /hello.html status:400'
	aite run --proxy "$SITE" --base-url "$SERVER_URL" a.aite
	[ -z "$(curl -fsS --noproxy '*' "${SERVER_URL}log")" ]
}

@test "a mixed outcome under --repeat is flaky, and exits 1" {
	script 'step "s"' 'request POST /count/repeat' 'verify json:.count number:value below:3'
	run -1 aite run --json --base-url "$SITE" --repeat 3 a.aite
	results_hold '.[0] | .status == "flaky" and .repeats == {runs: 3, passed: 2} and (.earlier | length) == 1'
}

@test "a bare run under --watch reruns only what is saved" {
	mkdir scripts
	for name in a b; do printf '%s\n' 'test "t"' 'step "s"' "request GET /count/watch-$name" >scripts/$name.aite; done
	aite run --watch --base-url "$SITE" >said 2>&1 3>&- &
	eventually grep -q waiting said
	echo 'request GET /ok/saved' >>scripts/a.aite
	eventually was_asked /ok/saved
	kill $!
	wait $! || true
	[ "$(asked | grep -c watch-b)" = 1 ]
	[[ $(aite browser list) != *watch* ]]
}

@test "an isolated test has the session's cookies, storage and IndexedDB, and changes none" {
	cat >a.html <<-'END'
		<p id=out></p><button onclick="put('Ada')">In</button><button onclick="put('Nobody')">Out</button><script>
		const store = () => new Promise((done) => { const open = indexedDB.open("app", 3);
			open.onupgradeneeded = () => open.result.createObjectStore("user", { keyPath: "id" }).createIndex("by", "at");
			open.onsuccess = () => done(open.result.transaction("user", "readwrite").objectStore("user")); });
		const show = async () => (await store()).index("by").getAll().onsuccess = ({ target: { result: [row] } }) =>
			out.textContent = [document.cookie, localStorage.who, row?.who.get("name"), row?.at.getFullYear()].join();
		async function put(who) { document.cookie = `who=${localStorage.who = who}`;
			(await store()).put({ id: 1, who: new Map([["name", who]]), at: new Date("2031-06-01") }).onsuccess = show; }
		show();
		</script>
	END
	start_site .
	export AITE_BASE_URL=$SITE
	script 'start /a.html' 'step "in"' 'click text:In' 'verify text:"who=Ada,Ada,Ada,2031"'
	aite session new ada --script a.aite --no-check
	for name in isolated:true isolated:TRUE isolated:false; do
		printf '%s\n' "test \"$name\"" 'start /a.html' "needs session ada $name" 'step "out"' \
			'verify text:"who=Ada,Ada,Ada,2031"' 'click text:Out' 'verify text~:"Nobody,Nobody,Nobody"'
	done >b.aite
	aite run b.aite
}
