#!/usr/bin/env bats
load ../support/helpers

setup() {
	enter_scratch
	unset "${!GITLAB_@}" "${!GITEA_@}"
}

@test "doctor tries Chrome and the extension, and is content with nothing optional set" {
	run -0 aite doctor
	grep -E '^ok +chrome .*Chrome/[0-9]+' <<<"$output"
	grep -E '^ok +extension' <<<"$output"
	[ "$(grep -cE '^- +(display|sessions|tracker|model)' <<<"$output")" -eq 4 ]
	[ -z "$(find . "$TMPDIR" -mindepth 1)" ]
}

@test "doctor tells a dead display from a dead Chrome" {
	WAYLAND_DISPLAY='' DISPLAY=not-a-display run -3 aite doctor
	[[ $output == *"PROBLEM display"*"AITE_HEADLESS=1"*"ok      chrome"*"1 problem."* ]]
}

@test "doctor names every problem in one go, each with its remedy" {
	touch taken
	install -d -m 700 "$XDG_DATA_HOME"/aite/sessions/ada
	echo '{' >"$XDG_DATA_HOME/aite/sessions/ada/session.json"
	run -3 aite doctor --chrome /bin/false --results taken/results --gitlab-project a/b --model claude
	grep -A 1 'PROBLEM chrome' <<<"$output" | grep AITE_CHROME
	grep -A 1 'PROBLEM results' <<<"$output" | grep AITE_RESULTS
	grep -A 1 'PROBLEM sessions  *ada' <<<"$output" | grep 'sign in again'
	grep 'PROBLEM tracker.*GITLAB_TOKEN' <<<"$output"
	grep 'PROBLEM model' <<<"$output"
}
