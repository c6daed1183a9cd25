/* What one test ran of each file, over all the scripts that it loaded. */
#pragma once

#include "browser/code.h"
#include "run/code/chart.h"

/* Set the repository, and zero the rest. */
struct tally {
	const struct repository *repository;
	struct file_tally *files; /* one for each of the repository's */
};

void tally_add(struct tally *tally, const struct chart *chart, const struct code_load *load);
/*
 * Releases it, and gives {PATH: {digest, lines, functions, idle}}. `idle` has a [first, last] for
 * each function that did not run: nothing strictly between those lines did.
 */
cJSON *tally_finish(struct tally *tally);
