# aite check --races makes a flake happen, and prints the lines that repeat it.
load ../support/helpers
load ../support/servers

setup() {
	enter_scratch
	start_site "$PWD"
}
teardown() { stop_servers; }

# Usage: total_page SCRIPT
total_page() {
	echo "<p id=total></p><script>let rate = 0; $1</script>" >total.html
	printf '%s\n' 'test "total"' 'start /total.html' 'timeout 1s' 'step "look"' 'verify text:"Total 20"' >total.aite
}

@test "a page that counts on the order of two answers is found out, and the printed line repeats it" {
	total_page 'fetch("/ok/rate").then(() => (rate = 2)); fetch("/slow/500").then(() => (total.textContent = "Total " + 10 * rate))'
	run -1 aite check --races --base-url "$SITE" total.aite
	[[ $output == *'fails when something is late'* ]]
	[[ $(jq -c '.races[0].lines' .readiness.json) == '["mock GET /ok/rate delay:1s"]' ]]
	sed -i '2i mock GET /ok/rate delay:1s' total.aite
	run -1 aite run --base-url "$SITE" total.aite
}

@test "a page that waits for both is only slow, with a slow CPU too" {
	total_page 'Promise.all([fetch("/ok/rate"), fetch("/ok/cart")]).then(() => (total.textContent = "Total 20"))'
	run -0 aite check --races --base-url "$SITE" total.aite
	[[ $output == *'no race in 4 runs'* ]]
}
