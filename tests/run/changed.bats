# --code-coverage and --changed, on plain scripts and on a bundle with a source map.
load ../support/helpers
load ../support/schemas
load ../support/servers

commit() { git add -A && git -c user.name=t -c user.email=t@example.test commit -qm "$1"; }

# Usage: ran ARG... Prints the names of the tests that ran.
ran() {
	aite run --json --no-lock --base-url "$SITE" "$@" . | jq -r 'select(.type == "result" and .status != "skipped").name' | sort | xargs
}

setup_file() {
	mkdir -p "$BATS_FILE_TMPDIR"/shop/public && cd "$BATS_FILE_TMPDIR/shop" || return
	cat >public/shop.js <<-'END'
		function say(words) {
		  document.querySelector("p").textContent = words;
		}
		function add() {
		  say("Added");
		}
		function pay() {
		  say("Paid");
		}
		function refund() {
		  say("Refunded");
		}
	END
	echo '<button onclick="add()">Add</button><button onclick="pay()">Pay</button><a href="thanks.html">Thanks</a><p></p><script src="shop.js"></script>' >public/index.html
	echo '<h1>Thanks</h1>' >public/thanks.html
	printf '%s\n' 'test "add"' 'start /' 'step "go"' 'click text:"Add"' 'verify text:"Added"' 'click text:"Thanks"' 'verify role:heading' >add.aite
	printf '%s\n' 'test "pay"' 'start /' 'step "go"' 'click text:"Pay"' 'verify text:"Paid"' >pay.aite
	echo results/ >.gitignore
	echo 'Read me' >README.md
	git init -q && commit first
}

setup() {
	enter_scratch
	cp -r "$BATS_FILE_TMPDIR"/shop/. .
	start_site public
}

teardown() { stop_servers; }

@test "coverage counts tests by line and function, across a navigation, and an edit picks those that ran it" {
	run -0 aite run --no-lock --code-coverage --base-url "$SITE" .
	[[ $output == *'Code coverage: '*'lcov.info'* ]]
	jq -c 'select(.type == "result")' results/*/records.ndjson | schema_holds result
	[[ $(grep -E '^(SF|FNDA|DA:(2|5|11),)' results/*/lcov.info | xargs) == \
		'SF:public/shop.js FNDA:2,say:1 FNDA:1,add:4 FNDA:1,pay:7 FNDA:0,refund:10 DA:2,2 DA:5,1 DA:11,0' ]]

	run -0 aite run --no-lock --changed HEAD .
	[[ $output == *'not run'*'2 skipped'* ]]
	sed -i 's/"Added"/"Add" + "ed"/' public/shop.js
	[[ $(ran --changed HEAD) == add ]]
	git checkout -q .

	picked() { aite-parse . | aite-select --changed HEAD "$@" 2>../said | jq -r 'select(.type == "test" and (.skip | not)).name' | xargs; }
	sed -i 's/textContent/innerText/' public/shop.js
	[[ $(picked) == 'add pay' ]]
	git checkout -q .
	sed -i 's/Refunded/Returned/' public/shop.js
	[[ $(picked | wc -w) == 1 ]]
	git checkout -q .
	echo more | tee -a README.md >>public/thanks.html
	[[ $(picked) == 'add pay' && $(<../said) == *README.md* ]]
	[[ $(picked --affects '*.md=' --affects 'public/thanks.html=/thanks') == add ]]
	git checkout -q .

	# A record of an older script, or of older code, says nothing.
	echo reload >>pay.aite && commit second
	[[ $(picked) == pay ]]
	sed -i 's/Refunded/Returned/' public/shop.js && commit third
	[[ $(picked) == 'add pay' && $(<../said) == *'another version of public/shop.js'* ]]
	run -2 aite run --changed nowhere .
	[[ $output == *"'nowhere' is not a revision"* ]]
}

@test "a bundle is traced through its source map, and one with none runs its tests for any edit of code" {
	mkdir src && git mv public/shop.js src/shop.js
	echo public/shop.js* >>.gitignore
	{ echo '// built' && cat src/shop.js && echo '//# sourceMappingURL=shop.js.map'; } >public/shop.js
	jq -n --rawfile source src/shop.js '{version: 3, sources: ["../src/shop.js"], sourcesContent: [$source],
		mappings: (";AAAA" + ";AACA" * 11)}' >public/shop.js.map
	commit bundled
	[[ $(ran --code-coverage) == 'add pay' ]]
	sed -i 's/"Paid"/"Pa" + "id"/' src/shop.js
	[[ $(ran --changed HEAD) == pay ]]
	git checkout -q .
	rm public/shop.js.map
	[[ $(ran --code-coverage) == 'add pay' ]]
	sed -i 's/"Paid"/"Pa" + "id"/' src/shop.js
	[[ $(ran --changed HEAD) == 'add pay' ]]
}
