# Exporting into a scratch project, and running it under real Playwright.
load ../support/helpers
load ../support/servers

enter_project() {
	enter_scratch
	cp "$ROOT/tests/playwright/playwright.config.js" .
	ln -s "$ROOT/tests/node_modules" node_modules
	# The shell is Playwright's own default, and starts much sooner.
	BROWSER=$(command -v chromium-headless-shell chromium chromium-browser google-chrome | head -n 1)
	export BROWSER PATH=$ROOT/tests/node_modules/.bin:$PATH PLAYWRIGHT_JSON_OUTPUT_NAME=report.json
}

# Usage: specs_hold FILTER. FILTER sees [{title, status, step, message}] from the last run.
specs_hold() {
	jq -c '.suites[].specs[] | {title} + (.tests[0].results[0] |
		{status, step: first((.steps[]? | select(.error).title), null), message: .error.message})' \
		report.json | records_hold "$1"
}
