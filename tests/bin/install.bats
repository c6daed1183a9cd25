#!/usr/bin/env bats
load ../support/helpers

setup_file() {
	export STAGE="$BATS_FILE_TMPDIR/stage dir" INSTALLED="$BATS_FILE_TMPDIR/stage dir/opt/o'hara tools"
	make -sC "$ROOT" install DESTDIR="$STAGE" PREFIX="/opt/o'hara tools"
}

setup() {
	enter_scratch
}

@test "an installed tree can be moved, and runs a first script with nothing of the checkout" {
	cp -a "$INSTALLED" "../moved here"
	ln -s "../moved here/bin/aite" ../tmp/aite
	PATH=$TMPDIR:${PATH#"$ROOT/build/bin:"}
	aite init
	run -0 make aite-app
	[[ $output == *"1 passed"* ]]
}

@test "every command has a man page that shows its options, and so do the language and the records" {
	local name page
	cd "$INSTALLED/share/man"
	for name in $(aite help --list); do
		grep -qF '\-\-version' "man1/aite-$name.1"
	done
	run -0 groff -t -man -ww -z man1/*
	[ "$output" = "" ]
	page=$(groff -t -man -Tascii -P-cbou man1/aite-run.1)
	[[ $page == *"--base-url URL"*"resolve relative addresses against URL"* ]]
	grep -q verifyNot man5/aite-language.5
	grep -q E009 man5/aite-records.5
}

@test "uninstall removes what was installed, and nothing else" {
	cp -a "$INSTALLED" prefix
	touch prefix/bin/aite-mine
	make -sC "$ROOT" uninstall PREFIX="$PWD/prefix"
	[ "$(find prefix -type f)" = prefix/bin/aite-mine ]
}

# A machine that has every package but libyaml-dev, and a user whose id is $1.
pretend_machine() {
	mkdir bin
	printf '#!/bin/sh\necho %s\n' "$1" >bin/id
	printf '#!/bin/sh\ncase "$*" in *libyaml-dev*) exit 1 ;; esac\necho installed\n' >bin/dpkg-query
	printf '#!/bin/sh\necho "Candidate: 1"\n' >bin/apt-cache
	printf '#!/bin/sh\necho "apt-get $*" >>calls\n' >bin/apt-get
	printf '#!/bin/sh\necho sudo >>calls\nexec "$@"\n' >bin/sudo
	chmod +x bin/*
	PATH=$PWD/bin:$PATH
}

@test "set-up installs only what is missing, says so, and uses sudo when not root" {
	pretend_machine 1000
	run -0 "$ROOT/bin/packaging/need-packages" run
	[ ! -e calls ]
	run -0 "$ROOT/bin/packaging/need-packages" build run
	[ "$output" = "Installing missing packages through sudo: libyaml-dev" ]
	[[ $(<calls) == sudo*update*sudo*"install -y --no-install-recommends libyaml-dev" ]]
}

@test "set-up as root needs no sudo, and fails when apt-get does" {
	pretend_machine 0
	echo 'exit 100' >>bin/apt-get
	run -100 "$ROOT/bin/packaging/need-packages" build
	[[ $(<calls) == apt-get*libyaml-dev && $(<calls) != *sudo* ]]
}

@test "the test runner counts, and is red when a test fails, a file is broken or nothing runs" {
	local at=@
	printf '%stest a { true; }\n%stest b { skip; }\n' $at $at >good.bats
	printf '%stest c { false; }\n' $at >bad.bats
	echo 'if (' >broken.bats
	runner() { env -i PATH="${PATH//$BATS_LIBEXEC:/}" JOBS=1 "$ROOT/tests/runner" "$@"; }
	run -0 runner good.bats true
	[ "${lines[-1]}" = "2 passed, 0 failed, 1 skipped" ]
	run -1 runner bad.bats false true
	[ "${lines[-1]}" = "1 passed, 2 failed" ]
	run -1 runner true broken.bats
	run -1 runner
}
