#!/usr/bin/env bats
# aite as a stranger gets it: outside the checkout, not root, under a path with spaces.
# The clone and the archive hold what is committed, and each is built from nothing.
load ../support/helpers

setup() {
	# Not bats' own folder, which only its owner may enter.
	TOP=$(mktemp -d)
	STRANGER="$TOP/a stranger's home"
	chmod 755 "$TOP"
	mkdir -p "$STRANGER/my tests"
	cd "$STRANGER" || return
}

teardown() {
	rm -rf "$TOP"
}

as_stranger() {
	local drop=()
	if ((EUID == 0)); then
		chown -R nobody "$STRANGER"
		drop=(setpriv --reuid=nobody --regid="$(id -g nobody)" --clear-groups)
	fi
	"${drop[@]}" env -i HOME="$STRANGER" PATH="$STRANGER/usr/bin:/usr/bin:/bin" "$@"
}

first_five_minutes() {
	cd "$STRANGER/my tests" || return
	run -0 as_stranger aite demo
	[[ $output == *report.html* ]]
	as_stranger aite init
	as_stranger aite doctor
	as_stranger make aite-app
}

@test "a clone from a git URL runs make demo" {
	git clone -q "file://$ROOT" "aite checkout"
	run -0 as_stranger make -C "aite checkout" demo
	[[ $output == *report.html* ]]
}

@test "the source archive installs a tree that works with the source gone" {
	local version
	version=$(<"$ROOT/VERSION")
	make -sC "$ROOT" dist
	tar -xzf "$ROOT/build/aite-$version.tar.gz"
	as_stranger make -sC "aite-$version" install PREFIX="$STRANGER/usr"
	rm -r "aite-$version"
	first_five_minutes
}

@test "the Debian package depends on what it links, and runs the demo" {
	local deb depends library owner
	make -sC "$ROOT" deb
	deb=$ROOT/build/aite_$(<"$ROOT/VERSION")_$(dpkg --print-architecture).deb
	apt-get install --simulate --no-install-recommends "$deb"
	dpkg-deb --extract "$deb" .
	depends=$(dpkg-deb --field "$deb" Depends)
	[[ $depends == *libcjson1*chromium* ]]
	for library in $(objdump -p usr/bin/aite-* | awk '$1 == "NEEDED" { print $2 }' | sort -u); do
		owner=$(dpkg --search "*-linux-gnu/$library" | cut -d : -f 1 | head -n 1)
		echo "$library is in $owner"
		[[ " $depends" == *" $owner"[\ ,]* ]]
	done
	first_five_minutes
}
