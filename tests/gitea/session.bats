load ../support/helpers

@test "sign in once, run twice with no sign-in, sign out, and see the check fail" {
	enter_scratch
	export AITE_BASE_URL=$BASE_URL
	printf '%s\n' 'test "sign in"' 'start /user/login' 'step "sign in"' \
		"run \"$ROOT/scripts/gitea/parts/sign-in.aite\"" >sign-in.aite
	printf '%s\n' 'test "my settings"' 'needs session alice' 'start /user/settings' 'step "mine"' \
		'verify label:"Username" equals:alice' >settings.aite
	printf '%s\n' 'test "sign out"' 'needs session alice' 'step "out"' 'request POST /user/logout' >out.aite

	aite session new alice --script sign-in.aite
	aite run settings.aite
	aite run settings.aite
	aite session check alice

	aite run out.aite
	run -1 aite session check alice
	[[ $output == *"has expired"*"aite session renew alice"* ]]
	run -1 --separate-stderr aite run --json settings.aite
	records_hold 'any(.failure.reason == "session" and .suggestion.verdict == "environment")' <<<"$output"

	aite session renew alice
	aite run settings.aite
	aite session remove alice
	run -1 aite session check alice
}

@test "mutate relays Gitea's sign-in, with its redirects and cookies, and changes its words" {
	enter_scratch
	printf '%s\n' 'test "sign in"' 'start /user/login' 'step "sign in"' \
		"run \"$ROOT/scripts/gitea/parts/sign-in.aite\"" 'step "the name"' \
		'verify text:"Powered by Gitea" timeout:1s' >t.aite
	run -1 --separate-stderr aite mutate --upstream "$BASE_URL" \
		--replace 'footer=Powered by Gitea=>Powered by Coffee' -- aite run --json t.aite
	records_hold 'any(.failure.step == 2 and (.failure.found | test("Coffee")))' <<<"$output"
}
