# For the tests of the commands that work a kept browser. Load it after helpers and servers.

# Usage: model_says [NAME] <ANSWERS. See scripted-model. NAME is "strong" for the strong model.
model_says() {
	local name=${1:-cheap}
	rm -f "prompts/$name".*
	cat >"$name"
	if [[ $name == strong ]]; then
		export AITE_STRONG_MODEL_COMMAND="'$ROOT/tests/support/scripted-model' strong"
	else
		export AITE_MODEL_COMMAND="'$ROOT/tests/support/scripted-model' cheap"
	fi
}

calls_to() { find prompts -name "$1.*" 2>/dev/null | wc -l; }

# Call from setup_file(): one site and one kept browser for the whole file.
share_a_browser() {
	start_site "$ROOT/tests/support/pages"
	export SHARED_RUNTIME=$BATS_FILE_TMPDIR/run
	mkdir -p "$SHARED_RUNTIME"
	XDG_RUNTIME_DIR=$SHARED_RUNTIME TMPDIR=$BATS_FILE_TMPDIR aite browser start default 3>&-
}

enter_shared_browser() {
	enter_scratch
	export XDG_RUNTIME_DIR=$SHARED_RUNTIME
}

stop_shared_browser() {
	XDG_RUNTIME_DIR=$SHARED_RUNTIME aite browser stop default || true
	stop_servers
}
