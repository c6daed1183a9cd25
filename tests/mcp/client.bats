#!/usr/bin/env bats
# aite mcp under the official client. write/live.bats has the tools themselves.
load ../support/helpers

setup() {
	enter_scratch
}

client() { node "$BATS_TEST_DIRNAME/client.mjs" "$1"; }

@test "a client of either era connects, and is taught the whole language in texts that are not cut" {
	for era in legacy=2025-11-25 auto=2026-07-28 2026-07-28=2026-07-28; do
		client "${era%=*}" <<<'{"name": "run", "arguments": {"file": "absent.aite"}}' >replies
		records_hold "(.[0] | .revision == \"${era#*=}\" and .server.name == \"aite\"
			and ([.instructions, .tools[].description | length] | max <= 2048))
			and (.[1] | .isError and (.content[0].text | contains(\"absent.aite\")))" <replies
		head -n 1 replies | jq -r '.instructions, .tools[].description' >told
		run -1 grep -vxFf told "$ROOT/libaite/model/prompts/language.md"
	done
}

@test "a revision that is unknown is refused with those that are known" {
	jq -nc '{id: 1, method: "tools/list", params: {_meta: {"io.modelcontextprotocol/protocolVersion": "2099-01-01"}}},
		{id: 2, method: "server/discover"}' | aite mcp | records_hold 'map(.error.code) == [-32022, -32602]
		and (.[0].error.data | .requested == "2099-01-01" and .supported[0] == "2026-07-28")'
}

@test "a run tells of its progress, and of a script that does not parse" {
	echo '<p>Hello</p>' >index.html
	printf '%s\n' 'test "quick"' 'start index.html' 'step "s"' 'verify text:Hello' \
		'test "slow"' 'start index.html' 'step "s"' 'call wait' >good.aite
	printf '%s\n' 'test "slip"' 'step "s"' 'clik text:Hello' >slip.aite
	mkdir checks
	printf '#!/bin/sh\nsleep 2.5\n' >checks/wait
	chmod +x checks/wait
	AITE_JOBS=1 AITE_CHECKS=checks client auto <<<'{"name": "run", "arguments": {"file": "."}}' | records_hold '.[1] | .isError
		and (.content[0].text | test("^[./]*slip.aite:3:1: E002 .*clik") and contains("good.aite: slow"))
		and (.progress | map(.progress) == (map(.progress) | unique)
			and any(.message | test("test 1 passed.*quick")) and any(.message == "at work, after test 1"))'
}
