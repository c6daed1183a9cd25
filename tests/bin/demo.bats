load ../support/helpers

@test "the demo shows a pass, a repair and a bug caught at the review step" {
	enter_scratch
	run -0 aite demo
	[[ $output == *"3 passed"*"repaired"*"step 3: review shows the right amount"*"1 MUCK"* ]]
	grep -q MUCK "${lines[-1]#  }"
}
