# What aite takes for visible, against the pixels of generated layouts. SEEDS="4 5 6" tries others.
load ../support/helpers

setup() {
	enter_scratch
	cp "$ROOT"/fixtures/sight/* .
}

# Usage: opening SEED QUERY
opening() {
	printf '%s\n' "test \"seed $1\"" "start sheet.html?seed=$1$2" 'viewport 2400x1800' \
		'step "load"' 'wait title:"Ready" timeout:30s'
}

# Usage: checks PICTURE NESTS. People would disagree on a word that is partly seen: it is left out.
checks() {
	local counts nests place verb
	mapfile -t counts < <("$ROOT/build/support/count-magenta" "$1" 6 6)
	IFS=, read -ra nests <<<"$2"
	((counts[0] > 200)) || return 1
	for place in "${!counts[@]}"; do
		verb=verifyNot
		((counts[place] == 0)) || verb=verify
		((counts[place] == 0 || counts[place] * 10 > counts[0] * 8)) || continue
		echo "$verb text:\"Needle\" within:(css:\"#cell${place}[title='${nests[place]}']\") timeout:2s"
	done
}

@test "a word is seen just when scrolling brings its pixels to the screen" {
	for seed in ${SEEDS:-1 2}; do
		opening "$seed" '&scrolled'
		echo 'capture nests css:"[data-nests]" attr:data-nests'
	done >truth.aite
	aite run --json --no-lock --trace off --shots end truth.aite |
		jq -r 'select(.type == "result" and .status == "passed") | [.name[5:], .shot, .captured.nests] | @tsv' >sheets
	[[ $(wc -l <sheets) == "$(grep -c '^test' truth.aite)" ]]
	while IFS=$'\t' read -r seed picture nests; do
		opening "$seed" ''
		checks "$picture" "$nests"
	done <sheets >sight.aite
	grep -q '^verify ' sight.aite
	grep -q '^verifyNot ' sight.aite
	aite run --no-lock --trace off --shots failure sight.aite
}
