/* Waiting for the work that actions caused: requests, timers, animations and busy states. */
#pragma once

#include "run/wait.h"

/* A timer or an animation of this many milliseconds, or more, is background work. */
enum horizon {
	HORIZON_BRIEF = 1000, /* before touching what has just come, and may soon go */
	HORIZON_USUAL = 2000,
	HORIZON_FAR = 3000, /* before leaving the page, or believing an absence */
};

/* The fields by which a frame's agent tells what is left of the last action's work. */
cJSON *work_question(const struct execution *x, const char *ask, enum horizon horizon);
/* Whether the last action's work is known to be over, without asking the page. */
bool work_is_over(const struct execution *x);
/* Waits for that work. What outlasts the command's timeout is noted, and not waited for again. */
int work_await(struct execution *x, enum horizon horizon);
/* At the end of a test: fails if a write that an action caused stays unanswered. */
int work_await_writes(struct execution *x);

/* DONE when nothing is left that could yet bring something up: then an absence can be believed. */
enum attempt attempt_settled(struct execution *x, struct look *look, void *unused);
/* Whether nothing is left, even in the background, that could change the page before the deadline.
 */
bool work_page_is_still(struct execution *x, const struct look *look);
