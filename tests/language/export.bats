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
import { Flow, test, type Fixtures } from "./flow-support/index";

export async function payAFriendFlow(fixtures: Fixtures, inputs: { friend: string }): Promise<{ receipt: string }> {
  const vars = { ...inputs, receipt: "" };
  const flow = new Flow(fixtures, { timeout: 5000, viewport: { width: 1280, height: 720 } });
  const page = flow.strictPage();
  await flow.run(async () => {
    await test.step("start", async () => {
      await page.goto("/pay");
    });
    await test.step("send `it`", async () => {
      await page.getByLabel("To", { exact: true }).fill(`\${x} \`${vars.friend}\` "\n`);
      flow.nextAction({ effects: [{ kind: "write", method: "POST", url: "/pay/*", ok: true }] });
      await page.getByText("Send", { exact: true }).click();
      vars.receipt = await page.locator(".id").innerText();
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
	printf '%s\n' 'verify looks:"fine?"' 'verify accessible' "verify url matches:'a++\z'" >>pay.aite
	run -2 aite export pay.aite --out e2e
	[[ ${lines[0]} == "pay.aite:8:1: "*looks* && ${lines[1]} == "pay.aite:9:1: "*accessible* ]]
	[[ ${lines[2]} == 'pay.aite:10:1: '*'regular expression'* && ! -e e2e ]]
}

@test "two scripts cannot share one name" {
	mkdir other
	cp pay.aite other
	run -2 aite export . --out e2e
	[[ $output == *'would both be pay.flow.ts'* ]]
}

@test "a table's rows share one function, and each has its own effects" {
	printf 'Friend\nAda\n"Bo ""B"""\n' >rows.csv
	sed -i '2i each "rows.csv"' pay.aite
	key=$(aite-parse pay.aite | jq -r 'select(.each.row == 1).each.key')
	jq -n --arg key "$key" '{version: 1, tests: {"pay a friend": {"send `it`": {"click text:\"Send\"":
		{rows: {($key): {effects: [{kind: "write", method: "POST", url: "/pay"}]}}}}}}}' >pay.aite.lock.json
	aite export pay.aite --out e2e
	grep -qF 'effects: [[{ kind: "write", method: "POST", url: "/pay" }], []][fixtures.row ?? 0]' e2e/pay.flow.ts
	grep -qF "\"friend\": 'Bo \"B\"'" e2e/pay.flow.ts
	grep -qF 'payAFriendFlow({ page, baseURL, row }, { ...cells })' e2e/pay.spec.ts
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

# Usage: lines_become. Reads pairs of lines: a command, then its statements joined by a space.
lines_become() {
	local command wanted
	while read -r command && read -r wanted; do
		printf '%s\n' 'test "a"' 'step "s"' "$command" >one.aite
		aite export one.aite --out e2e >/dev/null
		diff <(echo "$wanted") <(sed -n 's/^      //p' e2e/one.flow.ts | paste -sd ' ')
	done
}

@test "targets, actions, checks and mocks are written in Playwright's terms" {
	lines_become <<'END'
rightClick role:button name:Pay within:(css:li text~:milk index:2) with:Control+Shift timeout:1s
await page.locator("li").filter({ hasText: "milk" }).nth(1).getByRole("button", { name: "Pay", exact: true }).click({ button: "right", modifiers: ["Control", "Shift"], timeout: 1000 });
check label~:agree within:Terms dialog:accept with:Shift
flow.nextAction({ dialog: "accept", with: "Shift" }); await flow.within("Terms").getByLabel("agree").check();
drag testid:card to:(xpath://ul index:-1)
await page.getByTestId("card").dragTo(page.locator("xpath=//ul").last());
select label:Size S M
await page.getByLabel("Size", { exact: true }).selectOption(["S", "M"]);
press Enter timeout:1s
flow.nextAction({ timeout: 1000 }); await page.keyboard.press("Enter");
verify role:alert
await expect(page.getByRole("alert").first()).toBeVisible();
verifyNot role:alert
await expect(page.getByRole("alert")).not.toBeVisible();
wait gone role:alert timeout:1s
await expect(page.getByRole("alert")).toBeHidden({ timeout: 1000 });
verify role:row count:3
await expect(page.getByRole("row")).toHaveCount(3);
verify role:textbox equals:Ada
await expect(page.getByRole("textbox")).toHaveValue("Ada");
verifyNot css:a attr:href equals:/
await expect(page.locator("a")).not.toHaveAttribute("href", "/");
verify title:Home
await expect(page).toHaveTitle("Home");
mock POST /pay status:500 json:1 times:2
await page.route("/pay", on("POST", (route) => route.fulfill({ status: 500, contentType: "application/json", body: "1" })), { times: 2 });
END
}

@test "a line that Playwright's terms would misstate keeps its helper" {
	lines_become <<'END'
click css:li text:milk
await flow.locator({ css: "li", text: "milk" }).click();
click css:"{{selector}}"
await flow.locator({ css: vars.selector }).click();
click role:mark
await flow.locator({ role: "mark" }).click();
type css:input a append:true
await flow.type(page.locator("input"), "a", { append: true });
verify css:li count:>2
await flow.verify(page.locator("li"), [{ count: ">2" }]);
verify css:li equals:a is:focused
await flow.verify(page.locator("li"), [{ equals: "a" }, { is: "focused" }]);
mock GET /me json:'{{me}}'
await flow.mock("GET", "/me", { json: json`${vars.me}` });
END
}
