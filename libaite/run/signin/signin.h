/* `aite session`: signing in, and working out how to tell later that the session has expired. */
#pragma once

#include "core/settings/settings.h"

/* These return the exit code, or -1. */
int signin_new(const struct settings *settings, const char *name, struct error *err);
int signin_renew(const struct settings *settings, const char *name, struct error *err);
/* With --check-url or --signed-in, proves and stores that check in place of the old one. */
int signin_check(const struct settings *settings, const char *name, struct error *err);

/* The rest is for this folder's own files. */

/* person.c. Saves the session, and returns the address of the page that the person ended on. */
char *signin_by_person(const struct settings *settings, const char *name, const char *url,
		       struct error *err);

/* probe.c */
/*
 * A `check` whose sign holds at url in the session, and does not for a stranger.
 * With a NULL sign, it tries the usual ones.
 */
cJSON *probe_for_check(const struct settings *settings, const char *name, const char *url,
		       const char *sign, struct error *err);
/* Opens the session as a test would. Fails (EXIT_FAILED) when it is missing or has expired. */
int probe_session(const struct settings *settings, const char *name, struct error *err);
