#!/usr/bin/env bats
load ../support/helpers

setup() {
	enter_scratch
}

@test "every program and pipeline answers --help and --version, and is listed with its summary" {
	local overview version file name help
	overview=$(aite --help)
	version="aite $(<"$ROOT/VERSION")"
	[ "$(aite --version)" = "$version" ]
	for file in "$ROOT"/build/bin/aite-*; do
		name=${file##*/}
		echo "$name"
		help=$("$name" --help)
		[[ $help == "usage: $name "*"  --version "* ]]
		[ "$("$name" --version)" = "$version" ]
		grep -Eq "^  ${name#aite-} +[A-Z].+" <<<"$overview"
	done
	for file in "$ROOT"/pipelines/*; do
		name=${file##*/}
		echo "$name"
		[[ $(aite help "$name") == "usage: aite $name"* ]]
		[ "$(aite "$name" --version)" = "$version" ]
		grep -Eq "^  $name +[A-Z].+" <<<"$overview"
	done
}

@test "an unknown command exits 2 with the nearest one" {
	run -2 aite rnu
	[ "$output" = "aite: unknown command 'rnu'; did you mean 'run'?" ]
	run -2 aite help xyzzyplugh
	[ "$output" = "aite: unknown command 'xyzzyplugh'; 'aite help' lists them" ]
	run -2 aite scripts/login.aite
	[[ $output == *"did you mean 'aite run scripts/login.aite'?" ]]
	run -2 aite --headed run
	[[ $output == *"name a command before '--headed'"* ]]
}

@test "help works beside a broken config file" {
	echo '{"jbos": ' >aite.config.json
	run -0 aite help
	[[ $output == *"Start here:"* ]]
}

# usage: completions WORD... The cursor is at the end of the last.
completions() {
	# shellcheck source=../../bin/completion.bash
	source "$ROOT/bin/completion.bash"
	COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
	_aite "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
	echo "${COMPREPLY[*]}"
}

@test "bash completes commands, options and choices, and leaves files to bash" {
	[ "$(completions aite ru)" = run ]
	[ "$(completions aite run --head)" = "--header --headless --headed" ]
	[ "$(completions aite run --shots '')" = "failure end steps" ]
	[ "$(completions aite run --results '')" = "" ]
	[ "$(completions aite run scr)" = "" ]
}
