# Skipping idle time changes no outcome: a sample of the fixtures ends the same without it.
load ../support/helpers
load ../support/servers

setup_file() { start_site "$ROOT/fixtures"; }
teardown_file() { stop_servers; }
setup() { enter_scratch; }

@test "pages with timers, workers and late answers end as expected in real time" {
	"$ROOT/tests/expect" --real-time --base-url "$SITE" "$ROOT/fixtures/language/settling.aite"
}

@test "a timer is skipped unless --real-time is given" {
	echo '<button onclick="setTimeout(() => this.after(`Done`), 1500)">Go</button>' >a.html
	printf '%s\n' 'test "t"' 'start a.html' 'step "go"' 'click text:"Go"' 'verify text~:"Done"' >a.aite
	aite run --json a.aite | records_hold 'any(.status == "passed" and .skipped_ms > 0)'
	aite run --json --real-time a.aite | records_hold 'any(.status == "passed" and (.skipped_ms // 0) == 0)'
}

@test "a loop is skipped beside a frame, whose clock and timers keep in step with it" {
	cat >a.html <<-'END'
		<iframe srcdoc="<script>later = (ms, then) => setTimeout(then, ms)</script>"></iframe>
		<button onclick="go()">Go</button><output></output>
		<script>
		function go() {
		  const began = Date.now(), said = [], inner = frames[0];
		  const at = (word) => said.push(word + Math.round((inner.Date.now() - began) / 500));
		  setTimeout(() => inner.later(1000, () => at("inner")), 500);
		  setTimeout(() => at("early"), 1000);
		  const draw = () => {
		    if (Date.now() - began < 2000) return requestAnimationFrame(draw);
		    at("late");
		    document.querySelector("output").value = said.join(" ");
		  };
		  draw();
		}
		</script>
	END
	printf '%s\n' 'test "t"' 'start a.html' 'step "go"' 'click text:"Go"' 'verify css:"output" equals:"early2 inner3 late4"' >a.aite
	aite run --json a.aite | records_hold 'any(.status == "passed" and .skipped_ms > 0)'
}

@test "a read that hangs on every load is sat through once, and a lost write is still noticed" {
	cat >a.html <<-END
		<script>fetch("${SITE}hang", { mode: "no-cors" }).then(() => {})</script>
		<button onclick="this.after('Saved'); fetch('/save', { method: 'POST' }).then((answer) => answer.ok)">Save</button>
	END
	printf '%s\n' 'test "t"' 'start a.html' 'step "first"' 'sleep 3500ms' 'reload' \
		'step "second"' 'click text:"Save"' 'verify text~:"Saved"' >a.aite
	run -1 aite run --json a.aite
	grep '^{"type":"result"' <<<"$output" | records_hold '.[0] | .failure.cause.fell == "refused" and
		all(.steps[1].commands[].waited[]?; .for | endswith("/hang") | not)'
}
