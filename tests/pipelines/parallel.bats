#!/usr/bin/env bats
load ../support/helpers

setup() {
	enter_scratch
	export HOME=$PWD
	mkdir -p project/scripts
	cd project || return
	echo '<h1>Here</h1>' >scripts/page.html
	for name in a b "c {} \$(x)"; do
		printf 'test "%s"\nstart page.html\nstep "look"\n  click text:"{{wanted}}"\n' "$name" >"scripts/$name.aite"
	done
	printf 'test "red"\nstart page.html\nstep "look"\n  verify text:"Gone" timeout:100ms\n' >scripts/red.aite
}

merged_report_has_everything() {
	local merged=(results/merged-*)
	records_hold 'map(select(.type == "result").status) | sort == ["failed", "passed", "passed", "passed"]' \
		<"${merged[0]}/records.ndjson"
	[ -s "$(jq -r '.failure.shot // empty' "${merged[0]}/records.ndjson")" ]
	[ -s "${merged[0]}/report.html" ]
}

@test "GNU parallel runs every test once, and the shards make one report" {
	run -1 aite parallel --shards 2 --var wanted=Here scripts
	merged_report_has_everything
	[ -s scripts/a.aite.lock.json ]
	[ "$(ls -A)" = $'results\nscripts' ]
}

# A stand-in for ssh: the other host is this machine, with another home folder.
pretend_ssh() {
	mkdir "$HOME/far"
	cp -r "$PWD" "$HOME/far/"
	cat >"$HOME/ssh" <<-END
		#!/bin/sh
		while [ "\$1" != far ] && [ \$# -gt 0 ]; do shift; done
		shift
		[ "\$1" = -- ] && shift
		cd "$HOME/far" && exec env -i SHELL=/bin/sh HOME="$HOME/far" PATH="$PATH" TMPDIR="$TMPDIR" sh -c "\$*"
	END
	chmod +x "$HOME/ssh"
	export PARALLEL_SSH=$HOME/ssh
}

@test "another host gets the settings and sends its screenshots back" {
	pretend_ssh
	rm scripts/page.html # so that the tests can pass only over there
	run -1 aite parallel --shards 2 --hosts 2/far --var wanted=Here scripts
	merged_report_has_everything
	[ "$(ls -A "$HOME/far/project")" = scripts ]
}

@test "a host that cannot be reached is never green" {
	PARALLEL_SSH=false run ! aite parallel --shards 2 --hosts 1/far --var wanted=Here scripts/a.aite
}

# usage: template_job NAME. Runs that job's own script lines.
template_job() {
	sed -n "/^$1:/,/^\$/s/^    - aite /aite /p" aite.gitlab-ci.yml | sh -e
}

@test "the GitLab template's jobs merge their shards, and a missing shard fails the report" {
	aite init --gitlab-ci
	rm -r scripts/app
	export AITE_VAR=wanted=Here
	CI_NODE_INDEX=1 CI_NODE_TOTAL=2 template_job aite-shard || true
	run -3 template_job aite-report
	[[ $output == *"shard 2/2 is missing"* ]]
	rm -r results
	CI_NODE_INDEX=2 CI_NODE_TOTAL=2 template_job aite-shard || true
	run -1 template_job aite-report
	merged_report_has_everything
	grep -q '<failure' results/*/junit.xml
}
