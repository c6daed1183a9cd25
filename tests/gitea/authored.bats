#!/usr/bin/env bats
# The journeys under scripts/gitea/journeys, written by a scripted model against the real Gitea. Each must
# come out as the script that is kept under scripts/gitea/authored. Faults would take minutes a journey.
load ../support/helpers

setup() {
	enter_scratch
	cp -r "$ROOT/scripts" .
	rm -r scripts/gitea/authored
}

teardown() {
	[[ -z ${EMPTY_PORT:-} ]] || PORT=$EMPTY_PORT gitea_app stop
}

# Usage: author JOURNEY [OPTION]...
author() {
	local script=scripts/gitea/authored/$1.aite
	aite author "scripts/gitea/journeys/$1.md" --out "$script" --briefing scripts/gitea/journeys/briefing.txt \
		--model-command "'$ROOT/tests/support/scripted-model' '$ROOT/tests/gitea/answers/$1'" \
		--base-url "$BASE_URL" --no-faults "${@:2}" 3>&-
	diff "$ROOT/$script" "$script"
	run -1 grep -rF "$GITEA_PASSWORD" prompts
}

@test "the first user of an empty server" {
	EMPTY_PORT=$(gitea_app free-port)
	BASE_URL=http://127.0.0.1:$EMPTY_PORT
	export GITEA_DB=$GITEA_APPS/gitea/run-$EMPTY_PORT/gitea.db
	author first-user --reset-cmd "EMPTY=1 AITE_APPS='$GITEA_APPS' PORT=$EMPTY_PORT '$GITEA_SCRIPT' start >/dev/null"

	# Without the reset the server is no longer empty, and the script notices.
	run -1 aite run --base-url "$BASE_URL" scripts/gitea/authored/first-user.aite
}

@test "an issue's life cycle by API" { author api-life-cycle; }
@test "an upload by API, seen on the web" { author upload-by-api; }
@test "a public link and a private page" { author public-link; }
