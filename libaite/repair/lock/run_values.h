/* Keeping one run's values out of a lock: each is written as the {{variable}} that held it. */
#pragma once

#include "core/secret/mask.h"

/*
 * A new {{runid}}. It starts with a letter, to serve as a name, and holds a digit: that is how a
 * lock tells one that an earlier run left on a page from a new word.
 */
char *run_values_new_id(void);
/* The first word of the text that could be one, or NULL. */
char *run_values_find_id(const char *text);

/*
 * `values` maps names to values. Longer values go first, and one of fewer than six bytes is
 * replaced only where it stands as a word of its own.
 */
char *run_values_hide(const cJSON *values, const char *text);
/* The same, on each of a descriptor's texts, in place. Secrets are masked. */
void run_values_hide_in(const cJSON *values, const struct mask *mask, cJSON *descriptor);
