# aite-exec: exit codes, records, retries, jobs, and text that tries to change a verdict.
load ../support/helpers
load ../support/servers

setup() {
	enter_scratch
	cp "$ROOT"/fixtures/hello.{aite,html} .
}

teardown() { stop_servers; }

# Usage: script NAME START COMMAND...
script() {
	printf '%s\n' "test \"$1\"" "start $2" 'step "the only step"' "${@:3}" >"$1.aite"
}

@test "a pass exits 0, through a pipeline made by hand, and leaves its pictures" {
	aite-parse hello.aite | jq -c . | aite-exec | jq -c . | aite-shot | aite-verdict |
		aite-report --json >out
	records_hold 'map(.type) == ["run", "result", "end"] and .[1].status == "passed"' <out
	jq -r 'select(.type == "result") | .shot, .shots[0].path' out >pictures
	while read -r picture; do
		[[ $(head -c 4 "$picture" | tail -c 3) == PNG ]]
	done <pictures
}

@test "a failure exits 1, says what was wanted and found, and skips the rest" {
	script wrong hello.html 'click text:"Say hello"' 'verify text:"Hello, word" timeout:100ms' 'reload'
	run -1 aite run wrong.aite
	[[ $output == *"the only step"*"wanted Hello, word, found Hello, world"* ]]
	records_hold '.[1] | (.steps[0].commands | map(.status)) == ["passed", "failed", "skipped"]
		and .failure.line == 5 and .failure.box.width > 0' <results/*/records.ndjson
	[[ -s $(jq -r '.failure.outlined // empty' results/*/records.ndjson) ]]
}

@test "a script that cannot be run exits 2, and the others still run" {
	script unset hello.html 'click text:"{{nobody}}"'
	script key hello.html 'press Entr'
	script file hello.html 'upload text:"Say hello" "missing.txt"'
	run -2 --separate-stderr aite run --json unset.aite key.aite file.aite hello.aite
	records_hold 'map(select(.type == "result") | .failure.code // .status) ==
		["E005", "E003", "E003", "passed"]' <<<"$output"
	[[ $output == *"did you mean 'Enter'"* ]]
}

@test "a Chrome that is missing, or that ends at once, exits 3" {
	run -3 aite run --chrome ./absent hello.aite
	[[ $output == *"cannot run Chrome './absent'"* ]]
	printf '#!/bin/sh\necho "no libfoo" >&2\n' >chrome
	chmod +x chrome
	run -3 aite run --chrome ./chrome hello.aite
	[[ $output == *"Chrome ended: no libfoo"* ]]
}

@test "a broken extension is an error, never a pass" {
	cp -r "$ROOT"/build/{bin,share} .
	echo 'questions.find = () => { throw new Error("sabotage"); };' >>share/aite/extension/agent/find.js
	script absent hello.html 'verifyNot text:"Error"'
	run -3 bin/aite run absent.aite
	[[ $output == *sabotage* ]]
}

@test "a test record with nothing to run is no pass" {
	run -2 --separate-stderr aite-exec <<<'{"type":"test","v":1,"file":"a","name":"a","steps":[]}'
	records_hold '.[1].status == "error"' <<<"$output"
}

@test "a rerun that passes is flaky, and one that would write twice is held back" {
	start_site .
	script second hello.html 'request GET /count/a' "capture n json:'.count'" 'verify var:n equals:2'
	script writes hello.html 'request POST /count/b' "verify json:'.count' equals:2"
	script afresh hello.html 'request POST "/count/c?{{runid}}"' "verify json:'.count' equals:2"
	run -1 --separate-stderr aite run --json --retries 2 --retry-pause 1ms --shots failure \
		--base-url "$SITE" second.aite writes.aite afresh.aite
	records_hold 'map(select(.type == "result")) | map([.status, .attempts]) ==
		[["flaky", 2], ["failed", 1], ["flaky", 2]] and .[0].earlier[0].found == "1"
		and (.[1].notes[0] | test("Not rerun"))' <<<"$output"
}

@test "a reset command lets a test that wrote be rerun" {
	start_site .
	script writes hello.html 'request POST /count/b' "verify json:'.count' equals:2"
	aite run --json --retries 1 --retry-pause 1ms --reset-cmd 'echo >>resets' --base-url "$SITE" writes.aite |
		records_hold '.[1].status == "flaky"'
	[[ $(wc -l <resets) == 1 ]]
}

@test "--fail-on page-error fails a page that throws; otherwise it is only evidence" {
	echo '<button onclick="console.error(1, `two`); missing()">Go</button>' >throws.html
	script throws throws.html 'click text:"Go"'
	aite run --json --no-lock throws.aite | records_hold '.[1] | .status == "passed"
		and .evidence.console[0].text == "1 two" and (.evidence.errors[0].text | test("missing"))'
	run -1 aite run --fail-on page-error throws.aite
	[[ $output == *"missing is not defined"* ]]
}

@test "--jobs runs tests side by side, and gives each result once and whole" {
	start_site .
	# Each waits for the other to have started.
	for name in a b; do
		script "$name" hello.html "request GET /ok/$name" "request GET /log" \
			"verify file:\"both\" timeout:60s"
	done
	script c hello.html 'verify text:"Say hello"'
	aite run --json --jobs 2 --shots steps --base-url "$SITE" a.aite b.aite c.aite >out &
	both_started() { [[ $(curl -s "${SITE}log" | grep -c '"path":"/ok/') == 2 ]]; }
	eventually both_started
	touch both
	wait $!
	records_hold '(map(select(.status == "passed" and .steps[0].shot).name) | sort) == ["a", "b", "c"]
		and .[-1].passed == 3' <out
}

@test "page text with NUL, lone surrogates, escapes or megabytes changes no verdict" {
	cat >odd.html <<-'END'
		<p id="odd"></p><p id="long"></p>
		<script>
		odd.textContent = "a\0b \ud800 \x1b[31mred end";
		long.textContent = "x".repeat(50) .concat(" ").repeat(40000) + "tail";
		long.style = "height: 20px; overflow: auto; font-size: 2px";
		document.title = "\udc00\0title";
		</script>
	END
	script holds odd.html 'verify css:"#odd" contains:"red end"' 'verify css:"#long" matches:"tail$"' \
		'verify title~:"title"'
	script cut odd.html 'verify css:"#odd" equals:"a" timeout:100ms'
	script long odd.html 'verify css:"#long" contains:"absent" timeout:100ms'
	run -1 aite run --shots failure holds.aite cut.aite long.aite
	[[ $output != *$'\e'* ]]
	records_hold 'map(select(.type == "result")) | map(.status) == ["passed", "failed", "failed"]
		and (.[1].failure.found | endswith("red end"))
		and (.[2].failure.found | length < 3000 and contains("…"))' <results/*/records.ndjson
}

@test "a step with no command is skipped and named, and a test with none is refused" {
	cp "$ROOT/fixtures/hello.html" .
	printf 'test "t"\nstart hello.html\nstep "a"\nstep "b"\n  click role:button\nstep "c"\n' >t.aite
	aite run --json t.aite | records_hold '.[1] | .status == "passed" and
		[.steps[].status] == ["skipped", "passed", "skipped"] and (.notes[1] | startswith("Step 3 has no"))'
	sed -i /click/d t.aite
	run -2 aite run t.aite
	[[ $output == *"E004 no step of this test has a command"* ]]
}
