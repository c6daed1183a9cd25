# Under GitHub Actions: annotations, the job's summary, and the workflow that init writes.
load ../support/helpers
load ../support/servers
load ../support/filer

setup() {
	enter_scratch
	export GITHUB_ACTIONS=true GITHUB_WORKSPACE=$PWD GITHUB_STEP_SUMMARY=$TMPDIR/summary.md
}

teardown() {
	stop_servers
}

# Usage: step NAME. Runs the one-line command of the workflow's step of that name.
step() {
	local command
	command=$(sed -n "/- name: $1\$/,/^ *run: /s/^ *run: //p" .github/workflows/aite.yml)
	bash -e -c "${command:?}"
}

@test "a failure is annotated at its line from the top of the checkout, and a flaky test as a warning" {
	mkdir web
	cd web
	run -1 aite report < <(red 'a,b.aite' 01 '.name = "pays: 100%"' && green ok.aite 01 &&
		red c.aite 01 '.failure.file = "parts/sign-in.aite"' && green d.aite 01 '.status = "flaky" | .line = 3')
	[ "$(grep -c '^::' <<<"$output")" -eq 3 ]
	grep -E '^::error file=web/a%2Cb.aite,line=9,title=pays%3A 100%25::.*%0A.*01 MUCK' <<<"$output"
	grep '^::error file=web/parts/sign-in.aite,line=9,' <<<"$output"
	grep '^::warning file=web/d.aite,line=3,' <<<"$output"
	[[ $(<"$GITHUB_STEP_SUMMARY") == *"### aite failed: 1 passed, 2 failed"*"a,b.aite:9"*"01 MUCK"*d.aite* ]]
}

@test "a script that does not parse is annotated, and --json keeps stdout for records" {
	printf 'test: x\nstep: y\n  frobnicate z\n' >bad.aite
	run -2 --separate-stderr aite run --json bad.aite
	records_hold 'any(.type == "error")' <<<"$output"
	grep -E '^::error file=bad.aite,line=[0-9]+,title=E00' <<<"${stderr:?}"
	grep 'bad.aite:' "$GITHUB_STEP_SUMMARY"
}

@test "page text gives no workflow command, and stays in code in the summary" {
	run -1 aite report < <(red a.aite 01 '"::notice::x\r\n::notice::y ##[notice]z %0A\n```\n<b>" as $text
		| .name = $text | .steps[1].name = $text | .notes = [$text] | .suggestion.because = [$text]
		| .failure += {source: $text, found: $text}')
	[ "$(grep -cE '^\s*::' <<<"$output")" -eq 1 ]
	[[ $output != *'##['* && $output != *$'\r'* && $output == *%250A* ]]
	run -0 lowdown --html-no-skiphtml --html-no-escapehtml "$GITHUB_STEP_SUMMARY"
	[[ $output == *'&#60;b&#62;'* && $output != *'<b>'* ]]
}

@test "a summary of very many failures stays small, and one that cannot be written fails no run" {
	run -1 aite report < <(red a.aite 01 'range(300) as $n | .id = "\($n)" | .failure.found = "x" * 900')
	(($(wc -c <"$GITHUB_STEP_SUMMARY") < 110000))
	grep 'The report has [0-9]* more' "$GITHUB_STEP_SUMMARY"
	GITHUB_STEP_SUMMARY=/dev/full run -0 aite report < <(green a.aite 02)
	[[ $output == *"cannot add the job's summary"* ]]
}

@test "outside Actions there is neither" {
	GITHUB_ACTIONS='' run -1 aite report < <(red a.aite 01)
	[[ $output != *::* && ! -e $GITHUB_STEP_SUMMARY ]]
}

@test "the workflow's own commands run two shards, merge them and file the failure" {
	aite init --github
	cp "$ROOT"/fixtures/broken.{aite,html} scripts/app
	AITE_SHARD=1/2 step 'Run this shard' || true
	run ! step 'Merge the shards'
	[[ $(<"$GITHUB_STEP_SUMMARY") == *"aite failed"*"**error**"*shard* ]]
	rm -r results "$GITHUB_STEP_SUMMARY"
	AITE_SHARD=2/2 step 'Run this shard' || true
	[[ ! -e $GITHUB_STEP_SUMMARY && -d shards/.green && -d shards/.history ]]
	run -1 step 'Merge the shards'
	grep '^::error file=scripts/app/broken.aite,line=' <<<"$output"
	grep '1 passed, 1 failed' "$GITHUB_STEP_SUMMARY"
	start_server github-stand-in
	AITE_GITHUB_URL=$SERVER_URL AITE_GITHUB_PROJECT=shop/web AITE_GITHUB_TOKEN=ghp-stand-in \
		run -0 step 'File issues'
	[[ $output == *"broken.aite: opened"* ]]
}

@test "the workflow needs no variable, which a fork lacks, and each job has the project's config" {
	run -2 aite init --github --repository 'https://ada:token@git.example/aite'
	[ ! -e aite.config.json ]
	aite init --github --repository https://git.example/aite.git
	grep -F "REPOSITORY_OF_AITE: \${{ vars.AITE_REPOSITORY || 'https://git.example/aite.git' }}" .github/workflows/aite.yml
	sed -n '/^  report:/,/download-artifact/p' .github/workflows/aite.yml >report-job
	grep 'contents: read' report-job
	grep actions/checkout report-job
}

@test "the workflow passes actionlint" {
	local actionlint
	command -v actionlint || command -v micromamba || skip "neither actionlint nor micromamba is on PATH"
	actionlint=$("$ROOT/bin/packaging/need-tool" actionlint 1.7.12)
	aite init --github
	"$actionlint" .github/workflows/aite.yml
}
