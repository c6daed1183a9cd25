# The manual, the schema and the editor grammar keep in step with the parser.
load ../support/helpers
load ../support/schemas

setup() {
	enter_scratch
	cp "$ROOT/tests/fuzz/seeds/script/everything.txt" everything.aite
	echo back >part.aite
}

# Usage: examples KIND [PAGE]. The lines of the manual's code blocks of that kind.
examples() {
	sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/^\`\`\`/!p}" "$ROOT/docs/${2:-reference/language}.md"
}

verbs() {
	sed -n 's/^\t{"\([a-zA-Z]*\)", ".*/\1/p' "$ROOT/libaite/language/script/grammar.c"
}

@test "the manual's examples parse, are formatted, and fit the schema" {
	examples aite | aite fmt - >manual.aite
	diff -uw <(examples aite) manual.aite
	aite-parse manual.aite everything.aite | jq -c 'select(.type == "test")' >tests
	records_hold 'length == 2 and ([.[0].steps[].commands[]] | length > 30)' <tests
	schema_holds test <tests
}

@test "the examples of mocks and surroundings parse, are formatted, and fit the schema" {
	{ examples aite guides/mocks && examples aite reference/surroundings; } >written
	aite fmt - <written >manual.aite
	diff -uw written manual.aite
	aite-parse manual.aite "$ROOT"/fixtures/suite | jq -c 'select(.type == "test")' | schema_holds test
}

@test "bad input has its line and caret, before any browser starts" {
	printf 'a,b\n1,2\n3\n' >short.csv
	while IFS='|' read -r line said; do
		printf 'test "t"\n%s\nstep "s"\nback\n' "$line" >bad.aite
		run -2 --separate-stderr aite-parse bad.aite
		# shellcheck disable=SC2154
		[[ $stderr == bad.aite:2:*"$said"*^* ]] || { echo "$line: $stderr" && false; }
	done <<-'END'
		mock GET /a json:'{"a":'|the body is
		mock GET /a file:"none.json"|none.json
		mock GET api/tax|a path or a whole address
		mock GET /a fail:true status:500|cannot go with fail:true
		zone Europe/Berlyn|time zone
		locale xx-DE|locale
		locale de-XY|locale
		device watch|phone tablet
		allow notification|not one of
		location 91,10|latitude
		clock "2031-02-30T10:00"|not a time
		each "short.csv"|row 3 has 1 fields
		each "none.csv"|none.csv
	END
}

@test "another tool's word is pointed at aite's form" {
	while IFS='|' read -r line form; do
		printf 'test "t"\nstep "s"\n%s\n' "$line" >foreign.aite
		run -2 aite-parse foreign.aite
		[[ $output == *"in aite, write: $form"* ]] || { echo "$output" && false; }
	done <<-'END'
		fill label:"Name" "Ada"|type
		expect text:"Saved"|verify
		cy.visit('/cart')|goto
		cy.intercept("GET", "/api/tax")|mock
		await page.getByRole('button', { name: 'Send' }).click();|click role:
		driver.findElement(By.id("a"))|click css:
	END
}

@test "each line that the manual says is refused is" {
	printf 'test "t"\nstep "s"\n%s\n' "$(examples aite-refused)" >refused.aite
	run -2 --separate-stderr aite-parse refused.aite
	records_hold "last.errors == $(examples aite-refused | wc -l) and last.errors > 0" <<<"$output"
}

@test "every command is in the manual, the schema and the editor grammar" {
	(($(verbs | wc -l) > 25))
	for verb in $(verbs); do
		grep -q "\`${verb}[ \`]" "$ROOT/docs/reference/language.md"
	done
	diff <(verbs) <(jq -r '.["$defs"].command.properties.verb.enum - ["store"] | .[]' "$ROOT/docs/schemas/test.schema.json")
	# jq and TextMate share one engine for regular expressions.
	{ verbs && printf '%s\n' 'Step "a"' ' # note' clik; } |
		jq -R --slurpfile grammar "$ROOT/libaite/language/editors/vscode/aite.tmLanguage.json" \
			'. as $line | first($grammar[0].patterns[] | select(.match as $it | $line | test($it))).name' |
		records_hold '(.[:-3] | unique) == ["support.function.aite"] and
			(.[-3:] | map(split(".")[0])) == ["keyword", "comment", "invalid"]'
}
