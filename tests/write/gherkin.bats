#!/usr/bin/env bats
# Gherkin's languages, which the build fetches; gherkin.c has its grammar.
load ../support/helpers

setup() {
	enter_scratch
}

@test "a feature is read in each of Gherkin's languages" {
	local languages=$ROOT/build/share/aite/gherkin/gherkin-languages.json
	jq -r 'to_entries[] | .key as $name | .value | map_values(arrays | last) |
		["# language: \($name)", "\(.feature): F", "\(.background):", "\(.given)a", "\(.rule): R",
		 "\(.scenarioOutline): S", "\(.when)<x>", "\(.then)c", "\(.but)d", "\(.examples):", "|x|", "|b|"] |
		join("\\n")' "$languages" >features
	while read -r feature; do
		printf '%b\n' "$feature" >a.feature
		aite-author --plan --json a.feature
	done <features >plans
	records_hold "length == $(jq length "$languages") and length >= 80 and all(.title == \"S\" and
		(.steps | map(.name[-1:]) == [\"a\", \"b\", \"c\", \"d\"] and map(.role)[2:] == [\"expects\", \"expects\"]))" <plans
}

@test "a fault is named by its line in the file, and a feature with no test is an error" {
	printf '%s\n' --- 'start: /' --- '# language: xx' >a.feature
	run -2 aite author --plan a.feature
	[[ $output == *"a.feature: line 4: Gherkin has no language 'xx'"* ]]
	printf '%s\n' 'Feature: F' 'Scenario: later' >a.feature
	run -2 aite author --plan a.feature
	[[ $output == *"'later' makes no test"*"no scenario with steps"* ]]
}
