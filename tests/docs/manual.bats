# The manual's examples, run as a reader would run them. language.bats has the language's.
load ../support/helpers

setup() {
	enter_scratch
	export HOME=$PWD
}

# Usage: examples KIND PAGE. The lines of a page's code blocks of that kind.
examples() {
	sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/^\`\`\`/!p}" "$ROOT/$2"
}

@test "the README's script passes on the demo shop" {
	examples aite README.md >send.aite
	aite shop -- aite run send.aite
}

@test "the tutorial goes from nothing to a pass, a repair, a caught bug and a verdict" {
	examples sh docs/tutorial.md >lesson
	run -0 bash -euo pipefail lesson
	[[ $output == *'1 passed, 0 failed'*'1 repair'*'+  click role:button name:"Greet me"'* ]]
	[[ $output == *'Hello, visitor'*'suggestion: app'*'exit 1'*'no tracker is set'*'1 passed, 0 failed'* ]]
	examples aite docs/tutorial.md | cmp - <(grep -v '^#' "$ROOT/bin/init/first.aite")
}

@test "every pipeline recipe runs" {
	aite init
	examples sh docs/guides/pipelines.md >recipes
	run -0 bash -euo pipefail recipes
	[[ $output == *"scripts/app/first.aite: "*"ad hoc"*" ms  "*"2 passed, 0 failed"* ]]
}

@test "the example configs are accepted" {
	aite init
	for page in reference/settings guides/trackers guides/running; do
		examples json "docs/$page.md" | jq -s first >aite.config.json
		aite-parse scripts | records_hold 'any(.type == "test")'
	done
}

@test "every link leads to a page and a heading that exist, and the index lists every page" {
	local page link target
	cd "$ROOT" || return
	for page in *.md docs/*.md docs/*/*.md; do
		while read -r link; do
			echo "$page: $link"
			target=$(dirname "$page")/${link%%#*}
			[[ $link != \#* ]] || target=$page
			[ -e "$target" ]
			[[ $link != *#* ]] || tr 'A-Z ' a-z- <"$target" | tr -d '`,:?' | grep -Eqx "#+-${link#*#}"
		done < <(grep -oP '\]\(\K(?!https?:)[^) ]+' "$page")
		[[ $page != docs/* || $page == docs/README.md ]] || grep -qF "(${page#docs/})" docs/README.md
	done
}
