# What a failure says, in the record, the terminal and the report.
load ../support/helpers
load ../support/servers

setup() {
	enter_scratch
	cat >a.html <<-'END'
		<h2>Saved routes</h2>
		<ul><li>Tea <button>Edit</button><li>Jam <button>Edit</button></ul>
		<button id="go">Import</button><p role="status"></p>
		<script>
		go.onclick = () => {
			const note = Object.assign(document.createElement("p"), {textContent: "Imported 0 rows"});
			document.body.append(note);
			document.querySelector("p").textContent = "Nothing came";
			setTimeout(() => { note.remove(); document.querySelector("p").textContent = ""; }, 700);
		};
		</script>
	END
}

teardown() {
	stop_servers
}

# Usage: script NAME COMMAND...
script() {
	printf '%s\n' "test \"$1\"" 'start a.html' 'timeout 1200ms' 'step "one"' "${@:2}" >"$1.aite"
}

@test "a wrong message that has gone is quoted; a hint, and a target for each match, are shown" {
	script 1 'click text:"Import"' 'verify text~:"Imported" contains:"4 rows"'
	script 2 'click text:"Import"' 'verify text:"Imported 4 rows"'
	script 3 'click text:"Import"' 'verify css:"p[role]" equals:"Done"'
	script 4 'verify role:button name~:"route" timeout:100ms'
	script 5 'click text:"Edit" timeout:100ms'
	script 6 'click text:"Import"' 'verifyNot text~:"0 rows"'
	run -1 aite run --no-lock ./*.aite
	records_hold 'map(select(.type == "result")) | sort_by(.name) | map(.failure | [.reason, .found])[:4] == [
		["mismatch", "Imported 0 rows"], ["mismatch", "Imported 0 rows"], ["mismatch", "Nothing came"],
		["not-found", "only heading \"Saved routes\""]]' <results/*/records.ndjson
	[[ $output == *'write: text:"Edit" within:"Jam"'* && $output == *'use wait gone'* ]]
	grep -q 'write <code>.*within:.*Jam' results/*/report.html
	grep -q 'use wait gone' results/*/report.html
}

@test "an absence is refused while a read of the page's is open, and the failure says how to name a long poll" {
	echo '<p>Inbox</p><script>fetch("/slow/20000/news?since=1").then(() => {})</script>' >a.html
	start_site .
	script open 'verifyNot text:"Spam"'
	run -1 aite run --no-lock --base-url "$SITE" open.aite
	[[ $output == *'give --background /slow/20000/news, or put `background /slow/20000/news`'* ]]
	aite run --no-lock --base-url "$SITE" --background /slow/20000/news open.aite
	sed -i '2a background /slow/20000/news' open.aite
	aite run --no-lock --base-url "$SITE" open.aite
}

@test "what the environment lacks stops a test before it does anything" {
	script late 'click text:"Import"' 'step "two"' 'verify text:"{{env:AITE_NO_SUCH}}"' 'finally "tidy"' 'click text:"Import"'
	script own 'set PIN "1234"' 'verifyNot text:"{{secret:PIN}}"'
	run -2 --separate-stderr aite run --json --no-lock late.aite own.aite
	records_hold 'map(select(.type == "result")) | sort_by(.name) | .[1].status == "passed" and (.[0]
		| (.failure | [.code, .step, .line]) == ["E005", 2, 7] and all(.steps[].commands[]; .status == "skipped"))' <<<"$output"
}
