/* Targets that a script could use for an element that has changed. */
#pragma once

#include "core/base/base.h"

/*
 * An array of targets, the least different from `written` first. They are guesses from the
 * descriptor and its `offers`: only the page can say which finds the element alone. A text that
 * holds one of the run's `values` gets its {{variable}} back.
 */
cJSON *retarget_choices(const cJSON *written, const cJSON *descriptor, const cJSON *values);
/*
 * A script that named a row by some of its words should go on doing so: the rest may be a time or a
 * count. Returns the written target with `text~:`, or NULL if it named the `known` element whole.
 */
cJSON *retarget_by_part(const cJSON *written, const cJSON *known);
/* Turns a target in a page's own words into one that a script can hold, in place. */
void retarget_make_template(cJSON *target, const cJSON *values);
/* A test id to suggest for an element that has none, or NULL. */
char *retarget_testid(const cJSON *descriptor);
