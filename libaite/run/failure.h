/* Saying why the running command failed. A later call replaces an earlier one. */
#pragma once

#include "core/stream/status.h"
#include "run/execution.h"

/* These return -1. */
int fail(struct execution *x, enum reason reason, const char *format, ...) PRINTF_LIKE(3, 4);
/* For what a person could do and aite cannot. The message names the way round. */
int fail_at_limit(struct execution *x, const char *format, ...) PRINTF_LIKE(2, 3);
/* Adds what was wanted and what was found to the failure. */
int fail_wanting(struct execution *x, const char *expected, const char *found);
/* A wrong script or a dead service: the test could not be run. */
int fail_with_error(struct execution *x, const struct error *err);
/* For a call to the browser that was not ANSWERED. */
int fail_with_call(struct execution *x, enum call_end end);

/* For a frame whose document arrived only in part. */
int fail_cut_off(struct execution *x, const struct frame *frame);

void failure_clear(struct execution *x);
/* Fails if a dialog opened unannounced, or under --fail-on a page threw. */
int fail_on_surprises(struct execution *x);

/* Adds the command's place, near misses, the element's box and a screenshot to the failure. */
void failure_explain(struct execution *x);
