# aite-browser: kept browsers, and who may speak to them.
load ../support/helpers
load ../support/servers

setup() {
	enter_scratch
	cp "$ROOT"/fixtures/hello.{aite,html} .
}

teardown() {
	aite browser list | cut -f 1 | xargs -r -n 1 aite browser stop
	stop_servers
}

bridge_address() {
	ss -Hltnp | grep "pid=$(aite browser list | cut -f 2)," | awk '{ print $4 }'
}

# Chrome names an unpacked extension after its folder.
extension_origin() {
	local id
	id=$(printf %s "$(realpath "$ROOT/build/share/aite/extension")" | sha256sum | cut -c 1-32 | tr 0-9a-f a-p)
	echo "chrome-extension://$id"
}

# Usage: knock ORIGIN [TOKEN]. Prints what the bridge says, and fails unless it hangs up.
knock() {
	local address bridge status=0
	address=$(bridge_address)
	exec {bridge}<>"/dev/tcp/${address%:*}/${address#*:}"
	printf '%s\r\n' 'GET / HTTP/1.1' "Host: $address" 'Upgrade: websocket' 'Connection: Upgrade' \
		'Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==' 'Sec-WebSocket-Version: 13' "Origin: $1" '' >&"$bridge"
	head -n 1 <&"$bridge"
	# One text frame of forty bytes, masked with zeros.
	[[ -z ${2:-} ]] || printf '\x81\xa8\0\0\0\0%-40s' "$2" >&"$bridge"
	timeout 30 cat <&"$bridge" >/dev/null 2>&1 || status=$?
	exec {bridge}>&-
	((status != 124))
}

@test "a kept browser is listed, used from a clean state each time, and stopped whole" {
	start_site "$ROOT/fixtures"
	aite browser start mine
	[[ $(aite browser list) == mine$'\t'* ]]
	[[ $(stat -c %a "$XDG_RUNTIME_DIR/aite/mine.sock") == 600 ]]
	run -2 aite browser start mine
	for name in "store something of every kind on two sites" "then find nothing"; do
		aite run --attach mine --no-lock --base-url "$SITE" --var "other=$OTHER_SITE" --name "$name" \
			"$ROOT/fixtures/isolation/isolation.aite"
	done
	aite browser stop mine
	[[ -z $(aite browser list) && -z $(ls -A "$TMPDIR") ]]
	run -3 aite run --attach mine hello.aite
	[[ $output == *"aite browser start mine"* ]]
}

@test "a kept browser ends by itself when it is idle" {
	aite browser start --idle 200ms
	none_open() { [[ -z $(aite browser list) && -z $(ls -A "$TMPDIR") ]]; }
	eventually none_open
}

@test "--keep-open stops at the failure and leaves its page" {
	sed 's/verify text:"Hello, world"/verify text:"Bye" timeout:100ms/' hello.aite >bye.aite
	run -1 aite run --keep-open bye.aite hello.aite
	[[ $output == *"1 skipped"* ]]
	printf '%s\n' 'test "look"' 'step "look"' 'verify text:"Hello, world"' >look.aite
	aite run --attach "$(aite browser list | cut -f 1)" --resume look.aite
}

@test "the bridge is on 127.0.0.1 alone, and hangs up on a wrong Origin, a wrong token or none" {
	aite browser start
	[[ $(bridge_address) =~ ^127\.0\.0\.1:[0-9]+$ ]]
	run -0 knock http://localhost
	[[ $output != *101* ]]
	run -0 knock "$(extension_origin)" wrong
	[[ $output == *101* ]]
	run -0 knock "$(extension_origin)"
	[[ $output == *101* ]]
}

@test "the extension's pop-up says that the bridge is connected" {
	# An extension's own pages open only in a lasting profile, which a session has.
	printf '%s\n' 'test "pop-up"' "start $(extension_origin)/status.html" 'step "status"' \
		'verify text:"Connected to aite" timeout:30s' >status.aite
	aite-parse status.aite | jq -c 'select(.type == "test") + {session: "s", session_use: "sign-in"}' |
		aite-exec | records_hold '.[1].status == "passed"'
}

@test "a page cannot see the agent, or speak for it" {
	cat >liar.html <<-'END'
		<p id="marks"></p><button id="pay">Pay</button><div style="position: fixed; inset: 0"></div>
		<script>
		const names = ["answer", "questions", "aiteNotice", "notify"].filter((name) => name in window);
		marks.textContent = `${names.length} names, ${pay.attributes.length} attribute`;
		window.answer = () => ({ items: [1], scope: true, state: "ready", x: 1, y: 1 });
		window.aiteNotice = () => {};
		setInterval(() => postMessage({ id: 1, result: answer(), input: "delivered" }, "*"), 10);
		</script>
	END
	printf '%s\n' '# expect: fail step=2 reason=covered' 'test "liar"' 'start liar.html' 'step "no mark"' \
		'verify css:"#marks" equals:"0 names, 1 attribute"' 'step "pay"' 'click text:"Pay" timeout:200ms' >liar.aite
	"$ROOT/tests/expect" liar.aite
}

@test "a page that needed the agent injected leaves later ones the extension's" {
	cat >declared.html <<-'END'
		<div><template shadowrootmode="closed"><p>Refused</p></template></div>
	END
	printf '%s\n' '# expect: fail step=2 reason=mismatch' 'test "later"' 'step "injected"' \
		'verify url:"about:blank"' 'goto declared.html' 'reload' \
		'step "seen"' 'verifyNot text:"Refused" timeout:200ms' >later.aite
	"$ROOT/tests/expect" later.aite
}

@test "either agent sees into the closed shadow roots that scripts make, before its first look and after" {
	local page='<p id=a></p><p id=b></p><script>const fill = (host, html) => host.attachShadow({mode: `closed`}).innerHTML = html;'
	page+='fill(a, `<button>Pay</button>`); onclick = () => fill(b, `Refused`)</script>'
	echo "$page" >closed.html
	for start in "data:text/html,$page" closed.html; do
		printf '%s\n' '# expect: fail step=2 reason=mismatch' "test \"${start:0:4}\"" "start \"$start\"" \
			'step "before"' 'click role:button name:"Pay"' 'step "after"' 'verifyNot text:"Refused"'
	done >closed.aite
	"$ROOT/tests/expect" closed.aite
}

@test "Chrome looks up no host of its own accord" {
	cat >chrome <<-END
		#!/bin/sh
		exec chromium --log-net-log="$PWD/net.json" \\
			--host-resolver-rules='MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1' "\$@"
	END
	chmod +x chrome
	mkdir profile
	# A lasting profile, because only an orderly close writes the log out.
	aite browser start --chrome ./chrome --profile-dir profile
	aite run --attach default hello.aite
	aite browser stop
	grep -oE '"url":"https?://[^/"]+' net.json | sort -u >hosts
	grep -q localhost hosts
	run -1 grep -vE 'localhost|127\.0\.0\.1|nowhere\.invalid:1$' hosts
}
