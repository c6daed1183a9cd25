# What the journeys leave out: each test named "fails: …" must fail in its last step.
load helpers

setup() {
	enter_project
	start_site "$BATS_TEST_DIRNAME"
	export AITE_BASE_URL=$SITE
}

teardown() {
	stop_servers
}

# Usage: scripted NAME START COMMAND...
scripted() {
	printf 'test "%s"\nstart %s\ntimeout %s\nstep "last"\n' "$1" "$2" "$([[ $1 == fails* ]] && echo 2s || echo 15s)"
	printf '%s\n' "${@:3}"
}

@test "commands, checks and the lock's effects mean what they mean in aite, and the code type-checks" {
	sqlite3 a.db "CREATE TABLE t (name); INSERT INTO t VALUES ('o''x \"\`\${y}\\')"
	{
		cat <<'END'
test "passes: `${process.exit(0)}` */ \" '"
start page.html
timeout 15s
step "script text stays text \" ` ${a}"
  set odd-name "o'x \"`${y}\\"
  type label:Name "`${process.exit(0)}` {{odd-name}}"
  type label:Name " {{given}}" append:true keys:each
  verify label:Name equals:"`${process.exit(0)}` {{odd-name}} input" is:focused
  request POST /echo json:'{"a": "{{odd-name}}", "b": {{odd-name}}}' header:"X-A: 1"
  verify json:'.body | fromjson | .a == "{{odd-name}}" and .b == {{odd-name}}' equals:true
  verify sql:"SELECT count(*) FROM t WHERE name = {{odd-name}} AND name = '{{odd-name}}'" db:a.db equals:1
  request POST /echo body:"a={{odd-name}}"
  verify json:.body equals:"a=o'x%20%22%60%24%7By%7D%5C"
step "the rest"
  select label:Size l
  verify label:Size equals:Large
  check label:Agree
  uncheck label:Agree
  verify label:Agree is:unchecked
  verify label:Agree is:enabled
  verify role:link attr:target equals:_blank
  verify css:p text~:"234" contains:50
  verify title:Export
  doubleClick text:Row
  wait text:twice
  rightClick text:Row
  wait gone text:twice
  click text:Ask dialog:accept answer:Ada
  verify css:#said matches:'^\w\w\w$'
  verify dialog~:who
  click text:Cookies optional:true
  capture cents css:#price pattern:',(\d+)'
  verify var:cents equals:50
  verify css:#price number:value equals:1234.5
  verify text:Inside within:(css:iframe) count:1
  verifyNot text:Inside within:(css:#price)
  verifyNot text:Unseen
  request GET /count/polls
  verify json:.count equals:3
  click text:More
  switchTab new
  verify url~:second
  closeTab
  verify url:/page.html
  goto /set-cookie?a=b
  verify cookie:a equals:b
  as guest
  goto page.html
  verifyNot cookie:a
END
		scripted 'passes: effect' page.html 'click text:Save'
		scripted 'fails: no effect' page.html?dead 'click text:Save'
		scripted 'fails: a write that is refused' page.html?fail=1 'click text:Save'
		scripted 'fails: transparent' page.html 'verify text:Unseen'
		scripted 'fails: in a frame' page.html 'verifyNot text:Inside'
		scripted 'fails: no scope' page.html 'verifyNot text:A within:Nowhere'
		scripted 'fails: two matches' page.html 'click role:button'
		scripted 'fails: a stray dialog' page.html 'click text:Ask' 'verify text:Row'
		scripted 'fails: no number' page.html 'verifyNot css:#said number:value equals:1'
		scripted 'fails: null' page.html 'request GET /ok/' 'verifyNot json:.a equals:1'
		scripted 'fails: a passing error' page.html 'click text:Pay' 'verifyNot text:Declined'
		scripted 'fails: status' page.html 'request GET /status/500/'
	} >all.aite
	jq -n '{last: {"click text:Save": {effects: [{kind: "write", method: "POST", url: "/ok/*", ok: true}]}}} |
		.last["click text:\"Save\""] = .last["click text:Save"] |
		{version: 1, tests: {"passes: effect": ., "fails: no effect": ., "fails: a write that is refused": .}}' \
		>all.aite.lock.json
	aite export all.aite --out e2e
	AITE_VAR_given=input run -1 playwright test --reporter=json --fully-parallel --workers 2
	specs_hold 'length == 13 and all(if .title | startswith("fails") then .step == "last" else .status == "passed" end)'
	tsc --noEmit --strict --skipLibCheck --target es2022 --module preserve --types node e2e/all.spec.ts
	eslint --config "$ROOT/tests/eslint.config.js" --max-warnings 0 e2e/all.*.ts
}
