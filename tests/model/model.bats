#!/usr/bin/env bats
# aite-model against a stand-in for each API, and against scripted commands.
load ../support/helpers
load ../support/schemas
load ../support/servers

setup() {
	enter_scratch
	unset ANTHROPIC_API_KEY OPENAI_API_KEY
	LEDGER=$XDG_STATE_HOME/aite/model-ledger.ndjson
}

teardown() { stop_servers; }

# Usage: serve REPLY... One for each request, in order.
serve() {
	local number=0 reply
	for reply; do
		number=$((number + 1))
		echo "$reply" >"$number.json"
	done
	start_server model-server "$PWD"
	export AITE_MODEL_URL=$SERVER_URL AITE_MODEL=small AITE_MODEL_KEY=key-for-the-stand-in
}

ANTHROPIC='{"body":{"stop_reason":"end_turn","content":[{"type":"thinking","thinking":"hm"},{"type":"text","text":"Hello"}],
	"usage":{"input_tokens":1000,"cache_read_input_tokens":500,"cache_creation_input_tokens":null,"output_tokens":100}}}'
OPENAI='{"body":{"choices":[{"finish_reason":"stop","message":{"content":"Hello","refusal":null}}],
	"usage":{"prompt_tokens":70,"completion_tokens":5,"cost":0.25}}}'

@test "the Anthropic API gets its headers and a picture, and tokens are priced" {
	serve "$ANTHROPIC"
	printf '\x89PNG' >page.png
	run -0 aite model --strong --strong-model large --strong-model-price 2/10 --image page.png <<<"Hi"
	[ "$output" = Hello ]
	records_hold '.[0] | .path == "/v1/messages" and .headers["x-api-key"] == "key-for-the-stand-in"
		and .headers["anthropic-version"] == "2023-06-01" and .body == {model: "large", max_tokens: 4096,
		messages: [{role: "user", content: [{type: "image", source: {type: "base64", media_type: "image/png", data: "iVBORw=="}},
		{type: "text", text: "Hi\n"}]}]}' <requests.ndjson
	records_hold '.[0] | .model == "large" and .input_tokens == 1500 and .output_tokens == 100 and .cost == 0.004' <"$LEDGER"
	schema_holds model-call <"$LEDGER"
}

@test "a conversation is sent in blocks, with all but the last marked for the cache" {
	serve "$ANTHROPIC"
	printf '%s\n' '# Rules' '# Turn 1' 'A page' '# Now' | aite model --model small
	records_hold '.[0].body.messages[0].content | map([.text, .cache_control.type])
		== [["# Rules\n", null], ["# Turn 1\nA page\n", "ephemeral"], ["# Now\n", null]]' <requests.ndjson
}

@test "an OpenAI-compatible API gets a bearer token, and its own cost is believed" {
	serve "$OPENAI"
	printf '\x89PNG' >page.png
	aite model --model-api openai --model-url "${SERVER_URL}api/v1" --model-price 1/1 --image page.png --json <<<"Hi" |
		records_hold '.[0] | .result == "Hello" and .usage.cost == 0.25'
	records_hold '.[0] | .path == "/api/v1/chat/completions" and .headers.authorization == "Bearer key-for-the-stand-in"
		and .body.messages[0].content[0].image_url.url == "data:image/png;base64,iVBORw=="' <requests.ndjson
}

@test "overload, and an error under a 200, are tried again" {
	serve '{"status":529,"headers":{"Retry-After":"0"},"body":{"error":{"message":"busy"}}}' \
		'{"headers":{"Retry-After":"0"},"body":{"error":{"code":502,"message":"provider down"}}}' "$OPENAI"
	run -0 aite model --model-api openai <<<"Hi"
	[ "$output" = Hello ]
	records_hold 'length == 1' <"$LEDGER"
}

# Usage: counted PROMPT-TOKENS [FINISH-REASON [MORE-USAGE]]
counted() {
	echo '{"body":{"choices":[{"finish_reason":"'"${2:-stop}"'","message":{"content":"Hello"}}],
		"usage":{"prompt_tokens":'"$1"',"completion_tokens":10'"${3:+,$3}"'}}}'
}

@test "a dropped connection is tried again, and both it and thinking count towards the caps" {
	serve '{"drop":true}' "$(counted 70 stop '"total_tokens":3080')"
	aite model --model-api openai --json <<<"Hello" | records_hold '.[0] | .result == "Hello"
		and (.usage | .input_tokens == 72 and .output_tokens == 3010 and .estimated)'
}

@test "a prompt that the server cut is an error, and a count that only looks so is none" {
	serve "$(counted 4096)" "$(counted 4096)" "$(counted 9)" \
		"$(counted 4096)" "$(counted 4105)" \
		"$(counted 1500)" "$(counted 1500)" "$(counted 1500)" \
		"$(counted 4500)" "$(counted 4080 length)"
	export AITE_MODEL_API=openai
	yes 'A few words.' | head -c 18000 >prompt
	run -3 aite model <prompt
	[[ $output == *"cut a prompt of 18000 bytes to 4096 tokens"*context* ]]
	records_hold 'map(.body.max_tokens) == [4096, 1, 1]' <requests.ndjson
	for _ in round-by-chance always-the-same usual; do
		[ "$(aite model <prompt)" = Hello ]
	done
	run -3 aite model <prompt
	[[ $output == *"cut short by its context"* ]]
	records_hold 'length == 10' <"$LEDGER"
}

@test "a picture that the server dropped is an error" {
	serve "$(counted 29)" "$(counted 20)" "$(counted 9)" "$(counted 84)" "$(counted 20)"
	printf '\x89PNG' >page.png
	run -3 aite model --model-api openai --image page.png <<<"Is the button on this page red?"
	[[ $output == *"dropped the picture"* ]]
	run -0 aite model --model-api openai --image page.png <<<"Is the button on this page red?"
}

@test "a redirect, a bad key, a cut answer, a refusal and a late answer each fail once, plainly" {
	serve '{"status":307,"headers":{"Location":"/elsewhere"},"body":{}}' \
		'{"status":401,"body":{"error":{"message":"no such key: key-for-the-stand-in"}}}' \
		'{"body":{"stop_reason":"max_tokens","content":[{"type":"text","text":"Hel"}]}}' \
		'{"body":{"stop_reason":"refusal","content":[]}}' '{"body":"a web page"}' '{"delay":60000,"body":{}}'
	for said in "answered 307" "no such key: ••••" "cut short" "refused" "not a model's answer"; do
		run -3 aite model <<<"Hi"
		[[ $output == *"$said"* ]]
	done
	records_hold 'length == 5' <requests.ndjson
	run -3 aite model --model-timeout 200ms <<<"Hi"
	[[ $output == *"in time"* ]]
}

@test "a maker's own key does not go to another address" {
	serve "$ANTHROPIC"
	AITE_MODEL_KEY='' ANTHROPIC_API_KEY=meant-for-the-maker aite model <<<"Hi"
	records_hold '.[0].headers | has("x-api-key") | not' <requests.ndjson
}

@test "a command sees no AITE_ variable, no secret, and no secret in its prompt" {
	export AITE_GITLAB_TOKEN=token-0123456789 SHOP_PASSWORD=correct-horse WANTED=yes
	run -0 aite model --model-command 'env; cat' --model-env WANTED <<<"sign in with correct-horse or token-0123456789"
	[[ $output == *"WANTED=yes"*"sign in with •••• or ••••" ]]
	[[ $output != *AITE_* && $output != *SHOP_PASSWORD* ]]
	run -2 aite model --model-command cat --model-env AITE_GITLAB_TOKEN <<<"Hi"
}

@test "a command that is late, fails, floods or reports an error is not an answer" {
	run -3 aite model --model-command 'sleep 60' --model-timeout 100ms <<<"Hi"
	[[ $output == *"did not answer in time"* ]]
	run -3 aite model --model-command 'echo Hello; echo "no credit" >&2; exit 7' <<<"Hi"
	[[ $output == *"exited 7: no credit" ]]
	run -3 aite model --model-command yes <<<"Hi"
	[[ $output == *"printed more than"* ]]
	echo '{"subtype":"success","is_error":true,"result":"not signed in","total_cost_usd":0.5}' >said
	run -3 aite model --model-command 'cat said' <<<"Hi"
	[[ $output == *"not signed in" ]]
	records_hold 'length == 4 and .[3].cost == 0.5' <"$LEDGER"
}

@test "a call that could pass a cap is never made" {
	export AITE_MODEL_COMMAND='echo >>calls; cat said' AITE_MODEL_PRICE=0/100
	echo '{"result":"Hello","usage":{"input_tokens":10,"output_tokens":4000}}' >said
	aite model --model-run one --max-cost 0.5 <<<"Hi"
	run -2 aite model --model-run one --max-cost 0.5 <<<"Hi"
	[[ $output == *"stopped by --max-cost"* ]]
	run -2 aite model --model-run one --max-tokens 8000 <<<"Hi"
	run -2 aite model --monthly-budget 0.8 <<<"Hi"
	[[ $output == *"stopped by --monthly-budget"* ]]
	[ "$(wc -l <calls)" -eq 1 ]

	sed -i 's/"at":"[0-9]*/"at":"1999/' "$LEDGER"
	aite model --monthly-budget 0.8 <<<"Hi"
	run -0 aite model --spent
	[ "$output" = "this month: 1 model call, 4010 tokens, \$0.4000" ]
}

@test "a cap in dollars is not silently void when no cost is known" {
	aite model --model-command cat --model-run one --max-cost 5 <<<"Hi"
	run -2 aite model --model-command cat --model-run one --max-cost 5 <<<"Hi"
	[[ $output == *"reports no cost"* ]]
}

@test "an unusually dear run gets a warning, and a torn ledger line does no harm" {
	for _ in 1 2 3 4; do
		run -0 aite model --model-command cat <<<"Hi"
		[ "$output" = Hi ]
	done
	printf '{"type":"model-c' >>"$LEDGER"
	run -0 aite model --model-command cat <<<"A question that is many times as long as the others"
	[[ $output == *"unusually dear"* ]]
	echo '{"type":"model-call","v":2}' >>"$LEDGER"
	run -2 aite model --model-command cat <<<"Hi"
}

@test "with no model, or a wrong price, it says what to set" {
	run -2 aite model <<<"Hi"
	[[ $output == *--model-command* ]]
	run -2 aite model --model-command cat --model-price cheap <<<"Hi"
	[[ $output == *"such as 1/5"* ]]
}

@test "a server that wants max_completion_tokens gets it, and a base with a version gets no /v1" {
	serve '{"status":400,"body":{"error":{"message":"Use max_completion_tokens instead."}}}' "$OPENAI" "$OPENAI"
	aite model --model-api openai --model-url "${SERVER_URL}v1beta/openai/" <<<"Hi"
	aite model --model-api openai --model-url "${SERVER_URL}openai/deployments/d?api-version=1" <<<"Hi"
	records_hold '(.[1] | .path == "/v1beta/openai/chat/completions" and .body.max_completion_tokens and (.body.max_tokens | not))
		and (.[2] | .path == "/openai/deployments/d/chat/completions" and .headers["api-key"])' <requests.ndjson
}

@test "an answer that the context window cut short is no answer" {
	serve '{"body":{"stop_reason":"model_context_window_exceeded","content":[{"type":"text","text":"Hal"}]}}'
	run -3 aite model <<<"Hi"
	[[ $output == *"context window"* ]]
}

@test "a command is given no @path to expand, and what it quotes comes back as it was" {
	run -0 aite model --model-command 'tee seen' <<<"see @notes.txt, or ada@example.com"
	[ "$output" = "see @notes.txt, or ada@example.com" ]
	run -1 grep ' @' seen
	grep -q ada@example seen
}
