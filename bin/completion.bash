# bash completion for aite. Commands, options and choices are read from the installed programs.

# Prints what may stand at the cursor; printing nothing leaves bash to offer file names.
_aite_candidates() {
	local aite=$1 word=$2 previous=$3 name=${COMP_WORDS[1]} help
	if ((COMP_CWORD == 1)) || [[ $name == help ]]; then
		"$aite" help --list && echo --help --version
		return
	fi
	help=$("$aite" "$name" --help) || return
	if [[ $word == -* ]]; then
		sed -nE 's/^  (--[a-z0-9-]+).*/\1/p' <<<"$help"
	elif [[ $previous =~ ^--[a-z0-9-]+$ ]]; then
		sed -nE "s/^  $previous ([a-z0-9-]+(\|[a-z0-9-]+)+).*/\1/p" <<<"$help" | tr '|' ' '
	fi
}

_aite() {
	local candidate
	COMPREPLY=()
	# Not mapfile: macOS has bash 3.2.
	while IFS= read -r candidate; do
		COMPREPLY+=("$candidate")
	done < <(compgen -W "$(_aite_candidates "$@" 2>/dev/null)" -- "$2")
}

complete -o default -F _aite aite
