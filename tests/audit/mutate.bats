load ../support/helpers
load ../support/servers
load ../support/shop

setup_file() {
	start_shop
}

teardown_file() {
	stop_servers
}

setup() {
	enter_scratch
}

@test "mutate prints a loopback address that serves the change, until it is stopped" {
	mkfifo said
	aite mutate --upstream "$SHOP" --replace "review=1 MALLBUCKS=>1 MUCK" --check /send >said 3>&- &
	proxy=$!
	read -r broken <said
	[[ $(curl -fs "$broken/api/quote?to=alex&amount=1" | jq -r .sum) == "1 MUCK" ]]
	[[ $(curl -fs "$SHOP/api/quote?to=alex&amount=1" | jq -r .sum) == "1 MALLBUCKS" ]]
	[[ $(curl -sL -o /dev/null -w '%{url_effective}' "$broken/account") == "$broken/sign-in" ]]
	[[ $(ss -Hltn "sport = :${broken##*:}" | awk '{print $4}') == "127.0.0.1:${broken##*:}" ]]
	kill "$proxy"
	wait "$proxy"
	[[ -z $(ss -Hltn "sport = :${broken##*:}") ]]
}

@test "mutate exits 2, and serves nothing, when the page never had the string" {
	run -2 --separate-stderr aite mutate --upstream "$SHOP" --check /send \
		--replace "review=1 MALLBUCKS=>1 MUCK" --replace "other=9 DUCKS=>9 GEESE" -- touch ran
	[[ -z $output && ! -e ran ]]
	# shellcheck disable=SC2154
	[[ $stderr == *"other: the checked page never had '9 DUCKS'"* ]]
}

@test "mutate explains bad input" {
	run -2 aite mutate --upstream "$SHOP" --replace "MALLBUCKS=>MUCK"
	[[ $output == *"must read NAME=FROM=>TO"* ]]
	run -2 aite mutate --upstream "$SHOP" --replace "a=x=>x"
	[[ $output == *"changes nothing"* ]]
	run -2 aite mutate --upstream "$SHOP" --replace "a=Mall=>x" --check /nowhere
	[[ $output == *"answers 404"* ]]
	run -2 aite mutate --upstream shop --replace "a=x=>y"
	[[ $output == *"not an HTTP or HTTPS address"* ]]
}

@test "mutate hands its address to a command, and exits as it does" {
	run -7 aite mutate --upstream "$SHOP" --replace "name=Little Mall=>Big Mall" -- \
		sh -c 'curl -s "$AITE_BASE_URL/" | grep -q "Big Mall" && exit 7'
}

ask() {
	curl -s -b jar -c jar "$SHOP/api/$1" ${2:+-d "$2"}
}

@test "the shop keeps its books, and takes no payment without a passkey's signature" {
	ask send '{"to":"alex","amount":"30"}' | records_hold '.[0].balance == 70'
	ask send '{"to":"alex","amount":"71"}' | records_hold '.[0].error | test("that many")'
	ask send '{"to":"alex","amount":"-5"}' | records_hold '.[0].error | test("whole number")'
	ask challenge '{}'
	ask pay '{"item":"mall-walking"}' | records_hold '.[0].error | test("did not approve")'
	ask items | records_hold '.[0].balance == 70'
	[[ $(curl -s -b jar "$SHOP/download?item=mall-walking") == "Buy it first." ]]
}
