#!/usr/bin/env bats
# aite parallel through a real ssh server on loopback, whose user has an empty home folder.
load ../support/helpers

# nss_wrapper gives the server a password file of its own, so the machine's is left alone.
start_sshd() {
	local sshd port=$((20000 + RANDOM % 10000))
	sshd=$("$ROOT/bin/packaging/need-tool" sshd 10.2p1 openssh)
	mkdir -p far
	((EUID)) || mkdir -p /var/empty # where a server run by root confines itself
	ssh-keygen -q -t ed25519 -N '' -f key
	printf '%s\n' "far:x:$(id -u):$(id -g)::$PWD/far:/bin/sh" 'sshd:x:65534:65534::/:/bin/false' >passwd
	printf '%s\n' "ListenAddress 127.0.0.1:$port" "HostKey $PWD/key" "AuthorizedKeysFile $PWD/key.pub" \
		'StrictModes no' 'PidFile none' "SetEnv PATH=$PATH TMPDIR=$TMPDIR" >sshd_config
	LD_PRELOAD=libnss_wrapper.so NSS_WRAPPER_PASSWD=$PWD/passwd NSS_WRAPPER_GROUP=/etc/group \
		"$sshd" -D -e -f "$PWD/sshd_config" 2>sshd.log 3>&- &
	SSHD=$!
	printf '%s\n' 'HostName 127.0.0.1' "Port $port" 'User far' "IdentityFile $PWD/key" 'BatchMode yes' \
		'StrictHostKeyChecking no' 'UserKnownHostsFile /dev/null' 'LogLevel ERROR' >ssh_config
	export PARALLEL_SSH="ssh -F $PWD/ssh_config"
	eventually grep -q listening sshd.log || { cat sshd.log && false; }
}

# The server and everything below it.
kill_tree() {
	local child children
	children=$(pgrep -P "$1") || true
	kill -KILL "$1" 2>/dev/null || true
	for child in $children; do
		kill_tree "$child"
	done
}

setup() {
	enter_scratch
	start_sshd
	export HOME=$PWD
	mkdir -p project/scripts
	cd project || return
	echo '<h1>Here</h1><button>Save</button>' >scripts/page.html
	printf 'test "green"\nstart page.html\nstep "look"\n  click text:"{{wanted}}"\n' >scripts/green.aite
	printf 'test "red"\nstart page.html\nstep "look"\n  verify text:"Gone" timeout:100ms\n' >scripts/red.aite
}

teardown() {
	kill_tree "$SSHD"
}

@test "scripts, pages and locks go out over ssh, and results and pictures come back" {
	aite run --var wanted=Save scripts/green.aite
	sed -i 's/Save/Save now/' scripts/page.html
	run -1 aite parallel --shards 2 --hosts 2/far --var wanted=Save scripts
	local merged=(results/merged-*)
	records_hold 'map(select(.type == "result") | [.name, .status, .repairs, .project]) | sort ==
		[["green", "passed", 1, "project"], ["red", "failed", 0, "project"]]' <"${merged[0]}/records.ndjson"
	[ -s "$(jq -r '.failure.shot // empty' "${merged[0]}/records.ndjson")" ]
	[ -z "$(ls -A "$HOME/far/project")" ]
}

@test "a host that dies in the middle of its shard fails the report" {
	rm scripts/red.aite
	printf 'test "long"\nstart page.html\nstep "wait"\n  screenshot began\n  wait text:Never timeout:60s\n' \
		>scripts/long.aite
	aite parallel --shards 1 --hosts 1/far --var wanted=Save scripts >said 2>&1 3>&- &
	local running=$! status=0
	eventually sh -c "find '$HOME/far' -name '*began*' | grep -q ."
	kill_tree "$SSHD"
	wait "$running" || status=$?
	[ "$status" = 3 ]
	grep -q truncated said
}
