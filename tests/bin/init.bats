#!/usr/bin/env bats
load ../support/helpers

setup() {
	enter_scratch
}

@test "init writes a project whose every suite has a make target" {
	run -0 aite init
	mkdir scripts/billing scripts/deploy
	touch scripts/billing/pay.aite scripts/deploy/push.sh
	aite parse scripts/app | records_hold 'map(select(.type == "test")) | length == 1'
	[ "$(make -ns aite-billing AITE_FLAGS=--headed)" = "aite run --headed scripts/billing" ]
	run ! make -n aite-deploy
	git init -q
	git check-ignore results/x/run.json
}

@test "init keeps what is there, and a second run changes nothing" {
	printf 'node_modules\r\ndist' >.gitignore
	echo 'all: ; @echo mine' >Makefile
	echo '{"retries": 2}' >aite.config.json
	run -0 aite init
	[[ $output == *"'include aite.mk'"* ]]
	[ "$(make -s)" = mine ]
	[ "$(<aite.config.json)" = '{"retries": 2}' ]
	printf 'node_modules\r\ndist\r\n/results/\r\n.readiness.json\r\n' | cmp - .gitignore
	echo '# edited' >>scripts/app/first.aite
	cp -r . ../before
	aite init
	diff -r . ../before
}

@test "init with a base URL writes it into the config, and refuses one with no scheme" {
	run -2 aite init --base-url localhost:8080
	[ ! -e aite.config.json ]
	aite init --base-url 'http://127.0.0.1:8080/my "app"/'
	[ "$(jq -r '."base-url"' aite.config.json)" = 'http://127.0.0.1:8080/my "app"/' ]
	aite parse scripts | records_hold 'map(.start.url // empty) == ["./"]'
}
