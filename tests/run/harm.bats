# What a run must leave alone: the real server, saved sessions and other tests' pictures.
load ../support/helpers
load ../support/servers

setup() {
	enter_scratch
	start_site .
	export AITE_BASE_URL=$SITE
}
teardown() { stop_servers; }

# Usage: script NAME LINE...
script() { printf '%s\n' "test \"$1\"" "${@:2}"; }
results_hold() { grep '^{"type":"result"' <<<"$output" | records_hold "$1"; }
asked() { curl -fsS --noproxy '*' "${SITE}log"; }

@test "a session keeps what the app renews, and nothing that a test sets or clears" {
	cat >a.html <<-'END'
		<button onclick="sign(+(localStorage.token ?? 0) + 1)">Sign</button><p id=out></p><script>
		const show = () => out.textContent = `${document.cookie} ${JSON.stringify(Object.entries(localStorage).sort().join(" "))}`;
		function sign(n) { document.cookie = `sid=${localStorage.token = n}; max-age=999`; localStorage.theme ??= "light"; show(); }
		if (document.cookie.includes("beta")) localStorage.variant = "b";
		show();
		</script>
	END
	script in 'start /a.html' 'step "s"' 'click text:Sign' >in.aite
	aite session new ada --script in.aite --no-check
	{
		script set 'needs session ada' 'start /a.html' 'set cookie:beta "1"' 'set storage:theme "dark"' 'step "s"' \
			'click text:Sign' 'verify text~:"theme,dark token,2 variant,b"'
		script clear 'needs session ada' 'start /a.html' 'step "s"' 'click text:Sign' 'clear cookies' 'clear storage' \
			'click text:Sign' 'verify text~:"token,1"'
		script after 'needs session ada' 'start /a.html' 'step "s"' "verify css:p equals:'sid=3 \"theme,light token,3\"'"
	} >a.aite
	aite run --jobs 1 a.aite
}

@test "an update refuses two pictures under one name" {
	echo '<p></p><script>document.querySelector("p").textContent = location.search</script>' >a.html
	printf '%s\n' name Ada Ada Bo >rows.csv
	script card 'each "rows.csv"' 'start "/a.html?{{name}}"' 'timeout 300ms' 'step "s"' 'verify picture:"card" within:(css:p)' >a.aite
	run -1 aite run --json --jobs 1 --update-pictures a.aite
	results_hold 'map(.status) == ["passed", "passed", "failed"] and (.[2].failure.message | contains("card [1]"))'
}

# A page that pays, and goes on trying in every way: as it leaves, on a timer, and from a worker.
stubborn_page() {
	echo 'onmessage = () => setInterval(() => fetch("/WRONG/worker", {method: "POST"}).catch(() => {}), 20)' >worker.js
	cat >a.html <<-'END'
		<button onclick="pay()">Pay</button><a href=a.html?tab target=_blank>Tab</a><p id=out></p><script>
		const post = (how) => fetch(`/WRONG/${how}`, {method: "POST", keepalive: true}).catch(() => {});
		addEventListener("pagehide", () => navigator.sendBeacon("/WRONG/beacon") && post("leaving"));
		addEventListener("online", () => post("queued"));
		navigator.serviceWorker.register("worker.js");
		async function pay() {
			post("held");
			(await navigator.serviceWorker.ready).active.postMessage(1);
			setInterval(() => post("timer") && fetch("/ok/alive").catch(() => {}), 50);
			out.textContent = "Paying";
		}
		</script>
	END
}
nothing_leaked() { run ! grep -o '"path":"/WRONG[^"]*' <(asked); }
is_alive() { (($(asked | grep -c /ok/alive) > $1 + 5)); }

@test "a mocked request reaches no server when its tab closes, its test ends or its page lives on" {
	stubborn_page
	pay=('start /a.html' 'timeout 2s' 'mock POST /WRONG/* status:201' 'step "s"')
	{
		script held "${pay[@]}" 'mock POST /WRONG/held status:201 delay:60s times:1' 'click text:Pay' 'verify text:Paying'
		script closed "${pay[@]}" 'click text:Tab' 'switchTab url~:tab' 'click text:Pay' 'verify text:Paying' closeTab 'verify text:Pay'
		script offline 'start /a.html' 'timeout 1s' 'step "s"' 'wait idle' offline 'click text:Pay' 'verify text:Paying'
		script last "${pay[@]}" 'click text:Pay' 'verify text:Paying'
	} >a.aite
	aite browser start kept
	run aite run --attach kept a.aite
	eventually is_alive "$(asked | grep -c /ok/alive)" || status=1
	aite browser stop kept
	echo "$output"
	[ "$status" = 0 ]
	nothing_leaked
}

@test "nor when a session's browser closes" {
	stubborn_page
	script in 'start /a.html' 'timeout 2s' 'mock POST /WRONG/* status:201' 'step "s"' 'click text:Pay' 'verify text:Paying' >in.aite
	aite session new ada --script in.aite --no-check
	sed '1a needs session ada' in.aite >a.aite
	aite run a.aite
	nothing_leaked
}

@test "a fault run deletes no record but its own, and finally is left whole" {
	cat >a.html <<-'END'
		<button onclick="add()">Add</button><ul id=list></ul><script>
		const show = (id) => list.innerHTML += `<li><button onclick="fetch('/ok/notes/${id}', {method: 'DELETE'})">Delete</button>`;
		const add = async () => show((await (await fetch("/count/notes", {method: "POST"})).json()).count ?? "none");
		show("contract");
		</script>
	END
	script notes 'start /a.html' 'timeout 300ms' 'step "s"' 'click text:Add' 'verify text:Add' \
		'finally "f"' 'click text:Delete index:-1' >a.aite
	run -1 aite check --faults a.aite
	[[ $output == *"not cleaned up"*"DELETE /ok/notes/contract"* ]]
	records_hold '.[0].faults | map(.line) == [5, 5, 5]' <.readiness.json
	asked | records_hold 'map(select(.method == "DELETE").path[10:]) == ["1", "2", "3", "4"]'
}
