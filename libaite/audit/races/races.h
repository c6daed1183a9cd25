/* Making a flake happen: the fewest late answers with which a test fails every time. */
#pragma once

#include "core/base/base.h"

struct race_track {
	const cJSON *test;
	/* Runs a form of the test, and returns its result. */
	cJSON *(*run)(const cJSON *test, void *arg, struct error *err);
	void *arg;
};

/*
 * `clean` is a green result of the test. Returns {outcome, runs, lines?, failure?, untried?}.
 * `outcome` is "none"; "found", with the `mock` lines; or "unsteady" if it failed and the delays
 * do not account for that. `untried` counts the delays past the limit.
 */
cJSON *races_find(const struct race_track *track, const cJSON *clean, struct error *err);
