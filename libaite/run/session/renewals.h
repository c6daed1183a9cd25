/*
 * What a session keeps of a test that makes state up. A server may take each token only once, so
 * the app's new values for what the session already had are kept, and nothing else is.
 */
#pragma once

#include "core/base/base.h"

/* Starts as {0}. */
struct renewals {
	cJSON *made_up;     /* by "cookie" and "storage": the names that the script has set */
	bool cookies_ended; /* no later value can be trusted */
	bool storage_ended;
};

void renewals_pass_over(struct renewals *renewals, const char *kind, const char *name);
/* The saved cookies, each as it is now if it has been renewed. */
cJSON *renewals_of_cookies(const struct renewals *renewals, const cJSON *saved, const cJSON *now);
/* Notes an origin's present entries in a session's `stored`. */
void renewals_note_storage(const struct renewals *renewals, cJSON *stored, const char *origin,
			   const cJSON *entries);
void renewals_release(struct renewals *renewals);
