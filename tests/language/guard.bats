# The guard as a program, over files and over git. tests/language/guard.c has each kind of edit.
load ../support/helpers

setup() {
	enter_scratch
	mkdir -p suite/parts checks
	printf '%s\n' 'test "pay"' 'step "send"' 'click text:"Send"' 'run "./parts/paid.aite"' \
		'call ledger' >suite/pay.aite
	echo 'verify text:"Paid"' >suite/parts/paid.aite
	echo 'exit 1' >checks/ledger
	echo '{"version":1,"tests":{"pay":{"send":{"click text:\"Send\"":{"effects":[{"kind":"tab"}]}}}}}' \
		>suite/pay.aite.lock.json
	git init -q .
	commit
}

commit() {
	git add -A
	git -c user.name=test -c user.email=test@example.com commit -qm change
}

@test "two files: 0 for a new action target, 1 with the reason for a weaker check, 2 for an error" {
	sed 's/Send/Transfer/' suite/pay.aite >suite/new.aite
	run -0 aite-guard suite/pay.aite suite/new.aite
	sed 's/^run .*/verify text~:"Paid"/' suite/pay.aite >suite/new.aite
	run -1 --separate-stderr aite guard suite/pay.aite suite/new.aite
	[[ $output == 'suite/new.aite:4: in "pay": a check was loosened'* ]]
	echo clik >>suite/new.aite
	run -2 aite-guard suite/pay.aite suite/new.aite
	run -2 aite-guard suite/pay.aite missing.aite
}

@test "a check may move out of a fragment" {
	sed 's/^run .*/verify text:"Paid"/' suite/pay.aite | aite-guard suite/pay.aite -
}

@test "a revision: a fragment that gains time is caught, from any folder and in a range" {
	run -0 aite guard HEAD
	[[ $output == *'1 test compared'* ]]
	sed -i '1i sleep 5s' suite/parts/paid.aite
	cd checks
	run -1 aite guard HEAD
	[[ $output == 'suite/parts/paid.aite:1: '*'more time'* ]]
	commit
	run -0 aite guard HEAD
	run -1 aite guard HEAD~..HEAD
	run -1 aite guard HEAD~...
	run -2 aite guard no-such-revision
}

@test "a revision: a script may be renamed, but not deleted, broken or moved out of its suite" {
	mv suite/pay.aite suite/transfer.aite
	run -0 aite guard HEAD
	mv suite/transfer.aite suite/.pay.aite
	run -1 aite guard HEAD
	[[ $output == *'the test was removed'* ]]
	mv suite/.pay.aite suite/pay.aite
	mv suite parked
	run -1 aite guard HEAD
	mv parked suite
	echo clik >>suite/pay.aite
	run -2 aite guard HEAD
}

@test "a revision: the lock, the config and a called program are guarded too" {
	rm suite/pay.aite.lock.json
	echo '{"noLock": true, "jobs": 2}' >aite.config.json
	echo 'exit 0' >checks/ledger
	run -1 --separate-stderr aite guard HEAD
	[[ ${#lines[@]} == 3 && $output == *'lost the effects'* && $output == *"'no-lock'"* ]]
	[[ $output == *'checks/ledger:1: a program'* ]]
}

@test "a replaced picture, a changed answer and a lost row are weaker; more rows are not" {
	printf '%s\n' 'test "rows"' 'each "rows.csv"' 'mock GET /a file:"a.json"' 'step "s"' 'verify picture:"p"' >suite/rows.aite
	printf 'n\n1\n2\n' >suite/rows.csv
	echo one | tee suite/p.png >suite/a.json
	commit
	printf 'n\n0\n2\n1\n' >suite/rows.csv
	run -0 aite guard HEAD
	printf 'n\n2\n3\n' >suite/rows.csv
	echo two | tee suite/p.png >suite/a.json
	run -1 aite guard HEAD
	[[ $output == *"p.png"*"picture"* && $output == *"a.json"*"answer"* && $output == *'"rows [1]"'*"row was changed or taken out"* ]]
}
