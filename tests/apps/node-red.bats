#!/usr/bin/env bats
export APP=node-red
load ../support/helpers
load helpers

@test "the Node-RED journeys pass, and pass again with their locks" { journeys_pass; }

@test "a journey fails where the node is dropped somewhere else" {
	sed -i 's/by:0,160/by:0,100/' rearrange.aite
	run -1 aite run --base-url "$BASE_URL" rearrange.aite
	[[ $output == *"490, 260"* ]]
}
