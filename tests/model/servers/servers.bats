#!/usr/bin/env bats
# aite-model against the real llama.cpp and Ollama, from conda-forge, with a made-up model.
load ../../support/helpers

# Usage: provide NAME VERSION. Each has a prefix of its own, as their copies of ggml clash.
provide() {
	local prefix=${XDG_CACHE_HOME:-$HOME/.cache}/aite/$1-$2
	if [[ ! -e $prefix/.installed ]]; then
		micromamba create -q -y -p "$prefix" --override-channels -c conda-forge "$1=$2=cpu*"
		touch "$prefix/.installed"
	fi
	PATH=$PATH:$prefix/bin
}

# Usage: start NAME COMMAND... Exports NAME as the address at which the command listens.
start() {
	local port
	"${@:2}" >"$1.log" 2>&1 3>&- &
	echo $! >>server.pids
	for _ in {1..600}; do
		port=$(ss -Hltnp | sed -n "s/.*127.0.0.1:\([0-9]*\) .*pid=$!,.*/\1/p" | head -n 1)
		[[ $port ]] && curl -fs "http://127.0.0.1:$port/v1/models" >/dev/null && break
		sleep 0.1
	done
	export "$1=http://127.0.0.1:${port:?$1 did not start}"
}

setup_file() {
	cd "$BATS_FILE_TMPDIR" || return
	provide llama.cpp 9222
	provide ollama 0.24.0
	node "$BATS_TEST_DIRNAME/parrot.js" parrot.gguf
	node "$BATS_TEST_DIRNAME/parrot.js" endless.gguf endless
	start LLAMA llama-server -m parrot.gguf -c 4096 -np 1 -t 1 --host 127.0.0.1 --port 0
	start ENDLESS llama-server -m endless.gguf -c 1024 -np 1 -t 1 --host 127.0.0.1 --port 0
	start OLLAMA env HOME="$PWD" OLLAMA_NO_CLOUD=1 OLLAMA_HOST=127.0.0.1:0 OLLAMA_CONTEXT_LENGTH=4096 ollama serve
	echo 'FROM ./parrot.gguf' >usual
	printf 'FROM ./parrot.gguf\nPARAMETER num_ctx 3000\n' >odd
	HOME=$PWD OLLAMA_HOST=$OLLAMA ollama create parrot -f usual
	HOME=$PWD OLLAMA_HOST=$OLLAMA ollama create odd -f odd
}

teardown_file() { xargs kill <"$BATS_FILE_TMPDIR/server.pids"; }

setup() {
	enter_scratch
}

# Usage: ask URL API BYTES [OPTION...]
ask() {
	yes 'A quick brown fox.' | head -c "$3" | aite model --model-url "$1" --model-api "$2" --model parrot "${@:4}"
}

@test "both answer through both APIs, and count the tokens" {
	for url in "$LLAMA" "$OLLAMA"; do
		for api in openai anthropic; do
			ask "$url" "$api" 300 --json |
				records_hold '.[0] | .result == "Ready." and (.usage | .input_tokens >= 300 and .output_tokens == 2 and (.estimated | not))'
		done
	done
}

@test "a prompt that is longer than the context is never answered, and one that just fits is" {
	for url in "$LLAMA" "$OLLAMA"; do
		for api in openai anthropic; do
			run -0 ask "$url" "$api" 4088
			for bytes in 4200 60000; do
				run -3 ask "$url" "$api" "$bytes"
				[[ $output == *context* ]]
			done
		done
	done
	run -3 ask "$OLLAMA" openai 3100 --model odd
	[[ $output == *"cut a prompt of 3100 bytes"* ]]
}

@test "an answer that is cut short names the limit that cut it" {
	for api in openai anthropic; do
		run -3 ask "$ENDLESS" "$api" 900
		[[ $output == *context* && $output != *--reply-tokens* ]]
		run -3 ask "$ENDLESS" "$api" 100 --reply-tokens 20
		[[ $output == *"raise --reply-tokens"* ]]
	done
}

@test "a picture that the model cannot take is an error" {
	for url in "$LLAMA" "$OLLAMA"; do
		for api in openai anthropic; do
			run -3 ask "$url" "$api" 300 --image "$ROOT/scripts/wordpress/files/harbour.png"
			[[ $output == *picture* || $output == *image* ]]
		done
	done
}
