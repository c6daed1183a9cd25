load ../support/helpers

setup() {
	enter_scratch
	printf '%s\r\n' '' '# About it. ' 'TEST   “pay”' ' start /pay' 'Step "send"' '# why' \
		$'\tCLICK  Text:Send   within:( css:\'a  b\' )# kept' '' '' 'doubleclick css:p    # twice' \
		'  # next' '  step "TODO name"' 'back' 'test "two"' 'step "s"' 'back' '' '# last' |
		sed 's/)#/) #/' >a.aite
	cat >tidy <<'END'
# About it.
test "pay"
start /pay

step "send"
  # why
  click text:Send within:(css:'a  b')  # kept

  doubleClick css:p  # twice
# next
step "TODO name"
  back

test "two"

step "s"
  back

# last
END
}

@test "formats in place, keeping comments, the mode and a link, and a second time changes nothing" {
	chmod 640 a.aite
	ln -s a.aite link.aite
	run -0 aite fmt link.aite
	[[ $output == link.aite && -L link.aite && $(stat -c %a a.aite) == 640 ]]
	diff -u tidy a.aite
	run -0 aite fmt .
	[[ $output == '' ]]
}

@test "--check names the file and changes nothing; - is a filter" {
	cp a.aite before
	run -1 aite fmt --check .
	[[ $output == a.aite ]]
	cmp before a.aite
	aite fmt - <a.aite | diff -u tidy -
	aite fmt --check - <tidy
}

@test "a script with an error is left alone, and the others are formatted" {
	echo ' clik' >0.aite
	run -2 aite fmt .
	[[ $output == *E002* && $(<0.aite) == ' clik' ]]
	diff -u tidy a.aite
}
