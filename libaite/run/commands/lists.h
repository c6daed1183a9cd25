/* Checking and capturing all of a target's matches at once. */
#pragma once

#include "run/wait.h"

/* For a command that command_reads_list(). DONE says nothing of whether the page has settled. */
enum attempt list_check(struct execution *x, struct look *look, struct matches *matches,
			bool negated);
/* Sets *total to the sum or count that the running `capture` names, once the page has settled. */
enum attempt list_capture(struct execution *x, struct look *look, char **total);
