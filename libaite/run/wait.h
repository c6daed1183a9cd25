/* Trying something until it works or the command's time is up, waking only when the page changes.
 */
#pragma once

#include "run/execution.h"

enum attempt {
	ATTEMPT_DONE,
	ATTEMPT_AGAIN,  /* after fail(), which stands if time runs out */
	ATTEMPT_FAILED, /* after fail() */
};

typedef enum attempt attempt_function(struct execution *x, struct look *look, void *arg);

/* Each attempt is on a loaded page, and the time that loading takes is not the command's. */
int wait_until(struct execution *x, attempt_function *attempt, void *arg);
/* The same, whatever state the current tab is in. */
int wait_beside_page(struct execution *x, attempt_function *attempt, void *arg);

/* For a call to the browser that was not ANSWERED. */
enum attempt attempt_after(struct execution *x, enum call_end end);
/* For `return attempt_again(fail(…))`. */
enum attempt attempt_again(int failed);
enum attempt attempt_failed(int failed);

/* Waits for the frame's navigation and load, and fails if that gives Chrome's error page. */
int wait_for_load(struct execution *x, const struct frame *frame);
