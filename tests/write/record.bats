#!/usr/bin/env bats
# The "person" is xdotool on an Xvfb screen, so every event comes through Chrome's own window.
load ../support/helpers
load ../support/servers

setup_file() {
	local said=$BATS_FILE_TMPDIR/display number
	start_site "$BATS_TEST_DIRNAME/record"
	mkfifo "$said"
	Xvfb -displayfd 5 -screen 0 1400x1000x24 -nolisten tcp 5>"$said" 2>/dev/null 3>&- &
	echo $! >>"$BATS_FILE_TMPDIR/server.pids"
	read -r number <"$said"
	export SCREEN=:$number
}

teardown_file() {
	stop_servers
}

setup() {
	enter_scratch
	export DISPLAY=$SCREEN
}

teardown() {
	[[ -z ${RECORDER:-} ]] || { kill "$RECORDER" 2>/dev/null && wait "$RECORDER"; } || true
}

start_recorder() {
	mkfifo terminal
	aite record "$@" <terminal >stdout 3>&- &
	RECORDER=$!
	exec {TERMINAL}>terminal
}

press_enter_in_terminal() {
	echo >&"$TERMINAL"
	wait "$RECORDER"
}

find_window() {
	WINDOW=$(xdotool search --onlyvisible --name "^$1" 2>/dev/null | head -n 1) && [[ $WINDOW ]]
}

wiggle_until_placed() {
	xdotool mousemove --window "$WINDOW" $((420 + RANDOM % 20)) 300
	read -r _ word LEFT TOP _ < <(xdotool getwindowname "$WINDOW") && [[ $word == at ]]
}

turn_to_page() {
	eventually find_window "$1 (loaded|at)"
	xdotool windowfocus "$WINDOW"
	eventually wiggle_until_placed
}

# usage: click_row ROW [CLICK-OPTION]... Rows count from 0. The pauses are a person's.
click_row() {
	xdotool mousemove $((LEFT + 20)) $((TOP + 30 * $1 + 10)) sleep 0.05 click "${@:2}" 1 sleep 0.1
}

popup_has_closed() {
	! find_window popup
}

fill_in_form() {
	click_row 0
	xdotool type 'Adx'
	xdotool key BackSpace
	xdotool type 'a {{x}}'
	xdotool key Tab type hunter
	click_row 2
	click_row 1
	xdotool key End type 22
	click_row 3
	xdotool key Tab Down Down Tab a Return b Escape
	click_row 6
	click_row 7
	click_row 9
	click_row 10 --repeat 2 --delay 50
	click_row 11
	xdotool type TEN
	eventually find_window 'form at .*TEN'
	click_row 13
	eventually find_window 'form at .*saved'
	click_row 14
	turn_to_page popup
	click_row 0
	eventually popup_has_closed
	turn_to_page form
	click_row 15
	xdotool type $'tea\n'
}

@test "a recording has each thing that was meant, once, and replays to the same end" {
	start_recorder /form.html --base-url "$SITE" --out scripts/order.aite
	turn_to_page form
	fill_in_form
	eventually find_window "done loaded"
	press_enter_in_terminal
	# On a busy machine the last page may go before its frames are searched.
	grep -vE '# (TODO: the page changed|suggested)' scripts/order.aite | diff -u "$BATS_TEST_DIRNAME/record/order.recorded" -

	local end='shown;escape;switched;card;bo;opened;frame;helped;Ada \{\{x}},8,true,Large,\"a\\nb\",TEN;'
	printf '  verify css:"output" equals:"%s"\n' "$end" >>scripts/order.aite
	NEW_PASSWORD=swordfis aite run --headless --base-url "$SITE" scripts/order.aite
}

# Chrome ignores keys for the first moment of a dialog.
answer_dialog() {
	eventually find_window "done asking"
	xdotool sleep 1 key Return
	eventually find_window "done true"
}

@test "a dialog and the address bar are recorded, and work survives SIGTERM and a taken name" {
	start_recorder "${SITE}done.html" --out late.aite
	turn_to_page "done"
	click_row 0
	answer_dialog
	xdotool key ctrl+l type "${SITE}popup.html"$'\n'
	eventually find_window popup
	echo mine >late.aite
	kill -TERM "$RECORDER"
	wait "$RECORDER" || status=$?
	[ "$status" -ne 0 ]
	[ "$(<late.aite)" = mine ]
	diff - <(grep '^ ' stdout | grep -v suggested) <<-END
		  click role:button name:"Finish" dialog:accept
		  goto ${SITE}popup.html
	END
}

@test "hovers, drags and checks are recorded and shown, and the recording runs as it stands" {
	start_recorder "${SITE}board.html" --out board.aite 2>said
	turn_to_page board
	point_at() { xdotool mousemove $((LEFT + ${2:-20})) $((TOP + 30 * $1 + 10)) sleep 0.2; }
	point_at 0
	point_at 0 240
	xdotool click 1 sleep 0.6
	eventually grep -q 'hover ' said
	point_at 1 && xdotool mousedown 1
	for place in "1 30" "1 60" "2 60" "2 70" "2 80" "2 60"; do point_at "${place% *}" "${place#* }"; done
	xdotool mouseup 1 sleep 0.6
	point_at 3 && xdotool mousedown 1
	point_at 3 70 && point_at 3 120
	xdotool mouseup 1 sleep 0.3
	point_at 4
	xdotool key F8 sleep 0.3
	press_enter_in_terminal
	diff - <(grep '^ ' board.aite) <<-'END'
		  hover text:"File"
		  click role:button name:"Archive"
		  verify text:"Archived" # suggested
		  drag text:"Card" to:(text:"Done")
		  verify text:"Moved" # suggested
		  drag text:"Knob" by:100,0
		  verify role:textbox name:"Level" equals:"100"
	END
	aite run --headless board.aite
}

@test "the recorder refuses, before any work, a file that exists, no display and a missing session" {
	ln -s nowhere link.aite
	run -2 aite record "$SITE" --out link.aite
	[[ $output == *"never overwritten"* ]]
	run -2 aite record example.test --out a.aite
	run -2 aite record "$SITE"
	run ! aite record "$SITE" --out a.aite --profile nobody
	[[ $output == *"session 'nobody'"* ]]
	DISPLAY='' run -3 aite record "$SITE" --out a.aite
	[[ $output == *"no display"* ]]
	[ ! -e a.aite ]
}
