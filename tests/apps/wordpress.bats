#!/usr/bin/env bats
export APP=wordpress
load ../support/helpers
load helpers

@test "the WordPress journeys pass, and pass again with their locks" { journeys_pass; }

@test "a journey fails where WordPress refuses the password" {
	WORDPRESS_PASSWORD=not-the-password run -1 aite run --base-url "$BASE_URL" publish-post.aite
	[[ $output == *"parts/sign-in.aite"* ]]
}
