# Usage: schema_holds NAME <JSON... Each value must fit docs/schemas/NAME.schema.json, and there must
# be at least one. Load it after helpers.
schema_holds() {
	local values faults
	values=$(cat)
	[[ -n $values ]] || { echo "nothing to hold to the $1 schema" >&2 && return 1; }
	faults=$(jq -r --slurpfile schema "$ROOT/docs/schemas/$1.schema.json" \
		-f "$ROOT/tests/support/validate.jq" <<<"$values") || return
	[[ -z $faults ]] || { printf 'breaks the %s schema:\n%s\n' "$1" "$faults" >&2 && return 1; }
}
