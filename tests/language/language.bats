# The manual, the schema and the editor grammar keep in step with the parser.
load ../support/helpers
load ../support/schemas

setup() {
	enter_scratch
	cp "$ROOT/tests/fuzz/seeds/script/everything.txt" everything.aite
	echo back >part.aite
}

# Usage: examples KIND. The lines of the manual's code blocks of that kind.
examples() {
	sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/^\`\`\`/!p}" "$ROOT/docs/language.md"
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

@test "each line that the manual says is refused is" {
	printf 'test "t"\nstep "s"\n%s\n' "$(examples aite-refused)" >refused.aite
	run -2 --separate-stderr aite-parse refused.aite
	records_hold "last.errors == $(examples aite-refused | wc -l) and last.errors > 0" <<<"$output"
}

@test "every command is in the manual, the schema and the editor grammar" {
	(($(verbs | wc -l) > 25))
	for verb in $(verbs); do
		grep -q "\`${verb}[ \`]" "$ROOT/docs/language.md"
	done
	diff <(verbs) <(jq -r '.["$defs"].command.properties.verb.enum[]' "$ROOT/docs/schemas/test.schema.json")
	# jq and TextMate share one engine for regular expressions.
	{ verbs && printf '%s\n' 'Step "a"' ' # note' clik; } |
		jq -R --slurpfile grammar "$ROOT/libaite/language/editors/vscode/aite.tmLanguage.json" \
			'. as $line | first($grammar[0].patterns[] | select(.match as $it | $line | test($it))).name' |
		records_hold '(.[:-3] | unique) == ["support.function.aite"] and
			(.[-3:] | map(split(".")[0])) == ["keyword", "comment", "invalid"]'
}
