# What `aite export` writes. tests/playwright/ runs it.
load ../support/helpers

setup() {
	enter_scratch
	cat >pay.aite <<'END'
test "pay a friend"
tags smoke
start /pay
step "send `it`"
  type label:"To" "${x} `{{friend}}` \"\n"
  click text:"Send"
  capture receipt css:".id"
END
}

@test "a flow has named steps, typed inputs and outputs, escaped text and the lock's effects" {
	jq -n '{version: 1, tests: {"pay a friend": {"send `it`": {"click text:\"Send\"":
		{effects: [{kind: "write", method: "POST", url: "/pay/*", ok: true}]}}}}}' >pay.aite.lock.json
	run -0 aite export pay.aite --out e2e
	[[ $output == e2e/pay.spec.ts ]]
	diff -u - e2e/pay.flow.ts <<'END'
// Generated from "../pay.aite". Exporting again replaces this file.
import { test } from "@playwright/test";
import { Flow, type Fixtures } from "./flow-support/index";

export async function payAFriendFlow(fixtures: Fixtures, inputs: { friend: string }): Promise<{ receipt: string }> {
  const vars = { ...inputs, receipt: "" };
  const flow = new Flow(fixtures, { timeout: 5000, viewport: { width: 1280, height: 720 } });
  await flow.run(async () => {
    await test.step("start", async () => {
      await flow.goto("/pay");
    });
    await test.step("send `it`", async () => {
      await flow.type({ label: "To" }, `\${x} \`${vars.friend}\` "\n`);
      await flow.click({ text: "Send" }, { effects: [{ kind: "write", method: "POST", url: "/pay/*", ok: true }] });
      vars.receipt = await flow.capture({ css: ".id" });
    });
  });
  return { receipt: vars.receipt };
}
END
	grep -qF 'payAFriendFlow({ page, baseURL }, { friend: env("AITE_VAR_friend") })' e2e/pay.spec.ts
	grep -q 'function searchFrame' e2e/flow-support/page-agent.ts
	run -1 grep -rP '^import .* from "(?!\./|node:|@playwright/test")' e2e
}

@test "the spec is never overwritten, and a test that it does not call is pointed out" {
	aite export pay.aite --out e2e
	echo '// mine' >>e2e/pay.spec.ts
	cp e2e/pay.spec.ts mine
	printf '%s\n' 'test "refund"' 'step "s"' back >>pay.aite
	run -0 aite export pay.aite --out e2e
	[[ $output == *'does not call refundFlow()'* ]]
	cmp mine e2e/pay.spec.ts
	grep -q refundFlow e2e/pay.flow.ts
	echo '// mine' >e2e/pay.flow.ts
	run -2 aite export pay.aite --out e2e
	[[ $(<e2e/pay.flow.ts) == '// mine' ]]
}

@test "what has no faithful equivalent is refused by line, and nothing is written" {
	printf '%s\n' 'verify looks:"fine?"' 'call audit' "verify url matches:'a++\z'" >>pay.aite
	run -2 aite export pay.aite --out e2e
	[[ ${lines[0]} == "pay.aite:8:1: "*looks* && ${lines[1]} == "pay.aite:9:1: "*call* ]]
	[[ ${lines[2]} == 'pay.aite:10:1: '*'regular expression'* && ! -e e2e ]]
}

@test "two scripts cannot share one name" {
	mkdir other
	cp pay.aite other
	run -2 aite export . --out e2e
	[[ $output == *'would both be pay.flow.ts'* ]]
}

@test "mocks, state and surroundings are refused by name" {
	while IFS='|' read -r header command name; do
		printf 'test "t"\n%s\nstep "s"\n%s\n' "$header" "$command" >new.aite
		run -2 aite export new.aite --out e2e
		[[ $output == *"cannot export '$name'"* && ! -e e2e ]]
	done <<-'END'
		device phone|back|device
		mock GET /a|back|mock
		|set cookie:a b|set cookie:
		|verify sent:"GET /a"|sent:
		|verify css:a count:>1|count:>1
		|verify css:a is:pressed|is:pressed
		|click css:a hold:1s|hold:
	END
}

@test "the exported agent has every name that its parts use" {
	aite export pay.aite --out e2e
	local agent=e2e/flow-support/page-agent.ts name names
	names=$(sed -En 's|^/\* global (.*) \*/$|\1|p' "$agent" | sed 's/:writable//g' | tr -s ', ' '\n' | sort -u)
	[[ $names == *isVisible* ]]
	for name in $names; do
		echo "$name"
		grep -Eq "^ *(async )?(const|let|class|function\*?) $name\b" "$agent"
	done
}
