/*
 * Words that are known to do harm. They can only forbid: that a label has none of them is no
 * evidence that it is safe.
 */
#pragma once

/* In words, what the label `now` destroys or deploys to that `was` did not; or NULL. */
char *hazard_gained(const char *was, const char *now);
