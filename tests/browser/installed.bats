# Chrome as people have it: managed, confined as a snap, or off PATH.
load ../support/helpers

setup() {
	enter_scratch
	cp "$ROOT"/fixtures/hello.{aite,html} .
	CHROMIUM=$(command -v chromium) || skip "these tests dress up Debian's chromium"
	export HOME=$BATS_TEST_TMPDIR/home
	mkdir "$HOME"
}

# Mounts are made in a namespace of the test's own, so that no other program sees them.
need_own_mounts() {
	OWN_MOUNTS=(unshare --map-root-user --mount)
	((EUID != 0)) || OWN_MOUNTS=(unshare --mount)
	"${OWN_MOUNTS[@]}" mount -t tmpfs none "$TMPDIR" || skip "this machine allows no private mount namespace"
}

# Usage: managed POLICY COMMAND... Runs it where Chromium has that policy file.
managed() {
	mkdir -p etc/policies/managed
	echo "$1" >etc/policies/managed/company.json
	"${OWN_MOUNTS[@]}" sh -c 'mount --bind etc /etc/chromium && exec "$@"' sh "${@:2}"
}

# Laid out as snapd does it. Like a snap, it sees neither our temporary folder nor the extension.
pretend_snap() {
	mkdir -p snap/bin usr
	cat >usr/snap <<-END
		#!/bin/sh
		echo "\$*" >'$PWD/flags'
		exec ${OWN_MOUNTS[*]} sh -c 'mount -t tmpfs none "$TMPDIR" && mount -t tmpfs none "$XDG_DATA_HOME" &&
			mount -t tmpfs none "$ROOT/build/share" && exec "$CHROMIUM" --no-sandbox "\$@"' sh "\$@"
	END
	mkdir -p "$XDG_DATA_HOME"
	chmod +x usr/snap
	ln -s ../../usr/snap snap/bin/chromium
	export AITE_CHROME=$PWD/snap/bin/chromium
}

# Usage: dying_chrome PATH WORDS. A program that says so and ends.
dying_chrome() {
	mkdir -p "${1%/*}"
	printf '#!/bin/sh\necho "%s" >&2\nexit 1\n' "$2" >"$1"
	chmod +x "$1"
}

# Runs aite doctor with no other programs on PATH than those in ./bin.
doctor_with_bare_path() {
	PATH=$PWD/bin "$ROOT/build/bin/aite-doctor"
}

@test "where a policy refuses the extension, tests run all the same and doctor says so" {
	local policy='{"ExtensionInstallBlocklist": ["*"]}' cases=$ROOT/fixtures/cases
	need_own_mounts
	run -0 managed "$policy" aite doctor
	grep -E '^- +extension .*by the administrator.*injected instead' <<<"$output"
	run -0 managed "$policy" aite run --no-lock hello.aite "$cases"/{frame-srcdoc-and-late,popup-and-noopener}.aite
	run -1 managed "$policy" aite run --no-lock "$ROOT/fixtures/broken.aite"
}

@test "a policy that forbids debugging, or running with no window, is named" {
	need_own_mounts
	run -3 managed '{"RemoteDebuggingAllowed": false}' aite doctor
	grep -A 1 'PROBLEM policy.*RemoteDebuggingAllowed' <<<"$output" | grep AITE_CHROME
	run -3 managed '{"HeadlessMode": 2}' aite doctor
	grep 'PROBLEM policy.*HeadlessMode' <<<"$output"
}

@test "a snap's profile and downloads lie in its own folder, and are removed" {
	need_own_mounts
	pretend_snap
	run -0 aite run --no-lock hello.aite "$ROOT/fixtures/cases/upload-and-download.aite"
	grep -F -- "--user-data-dir=$HOME/snap/chromium/common/aite" flags
	[ -z "$(ls -A "$HOME/snap/chromium/common")" ]
	run -0 aite doctor
	[[ $output == *"is a snap"*XDG_DATA_HOME*"refuses it"*"injected instead"* ]]
}

@test "a profile that a snap may not open is refused, with the remedy" {
	dying_chrome bin/chromium-browser 'exec /snap/bin/chromium is what Ubuntu does here'
	export AITE_CHROME=$PWD/bin/chromium-browser
	run -3 aite browser start a --profile-dir "$HOME/.local/share/a"
	[[ $output == *"is a snap"*"$HOME/snap/chromium/common"*XDG_DATA_HOME* ]]
	run -3 aite browser start a --profile-dir "$HOME/snap/chromium/common/a"
	[[ $output == *"what Ubuntu does"* ]]
}

@test "Chrome is found in a Mac's Applications before Edge, and Edge before a snap" {
	[[ ! -e /opt/google/chrome && ! -e /opt/microsoft/msedge ]] || skip "a real Chrome or Edge would be found"
	dying_chrome bin/chromium-browser 'exec /snap/bin/chromium, the snap'
	run -3 doctor_with_bare_path
	[[ $output == *"Chrome ended: "*"the snap"* ]]
	dying_chrome bin/microsoft-edge 'this is Edge'
	run -3 doctor_with_bare_path
	[[ $output == *"this is Edge"* ]]
	dying_chrome "$HOME/Applications/Google Chrome.app/Contents/MacOS/Google Chrome" 'this is a Mac'
	run -3 doctor_with_bare_path
	[[ $output == *"this is a Mac"* ]]
}

@test "a sandbox that cannot start is named, with the remedy" {
	local words
	for words in 'FATAL: No usable sandbox!' 'FATAL: The SUID sandbox helper binary was found, but'; do
		dying_chrome bin/chromium "$words"
		run -3 doctor_with_bare_path
		grep -A 1 'PROBLEM sandbox' <<<"$output" | grep 'CHROME_DEVEL_SANDBOX.*AITE_NO_SANDBOX'
	done
}
