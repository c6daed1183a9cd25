/* The file that `verify picture:` compares with, and who may write it. */
#pragma once

#include "run/execution.h"

struct baseline {
	char *name; /* as the script's author knows the file */
	char *path;
	int claim;   /* -1 unless it is held */
	char *owner; /* the check of this run that has vouched for the file, in words; or NULL */
};

#define AUTO_BASELINE __attribute__((cleanup(baseline_release)))

/* The running command's. */
struct baseline baseline_of(const struct execution *x);
/* Keeps the run's other jobs from the file until baseline_let_go(), and sets `owner`. */
int baseline_hold(const struct execution *x, struct baseline *baseline, struct error *err);
/* With `vouches`, no later check of this run may write the file. */
void baseline_let_go(const struct execution *x, struct baseline *baseline, bool vouches);
void baseline_release(struct baseline *baseline);
