/*
 * Named, signed-in sessions. Each is a private folder under $XDG_DATA_HOME/aite/sessions: Chrome's
 * profile, and session.json with what Chrome forgets when it closes.
 */
#pragma once

#include "core/base/base.h"

enum {
	SESSION_VERSION = 1,
	SESSION_WAIT_MS = 10 * 60 * 1000, /* how long to wait for whoever is using a session */
};

/* Starts as {0}. session_close() is safe whether or not it opened. */
struct session {
	char *name;
	char *folder;
	char *profile; /* for aite-browser --profile-dir */
	/*
	 * The content of session.json:
	 *   cookies      as Storage.getCookies gives them
	 *   credentials  as WebAuthn.getCredentials gives them
	 *   check        {url, path?, sign}: it is still signed in while `verify SIGN` holds there
	 *   sign_in      {url?, script?, base_url?}: how it was signed in, for renewing it
	 *   renewed      by origin, localStorage entries whose values are newer than the profile's
	 *   signed_in, saved  timestamps
	 */
	cJSON *stored;
	bool draft; /* the profile is a new one, which takes the old one's place once saved */
	bool draft_saved;
	bool is_copy; /* the profile is a copy, which is thrown away */
	int lock;
	bool locked;
};

/*
 * Takes the session for this caller alone, waiting until the deadline for another run to let go.
 * A caller that needs several takes each once, in the order of their names. Errors say how to mend
 * the session, and their exit code is EXIT_FAILED: it is the test that fails.
 */
int session_open(struct session *session, const char *name, int64_t deadline, struct error *err);
/* The same, for signing in: the session need not exist, and `stored` is then an empty object. */
int session_open_to_sign_in(struct session *session, const char *name, int64_t deadline,
			    struct error *err);
/* Then, for a sign-in script: an empty profile and no cookies. Passkeys are kept. */
int session_start_afresh(struct session *session, struct error *err);
/* Or, for a test that makes state up: a copy of the profile. */
int session_use_copy(struct session *session, struct error *err);
/* Call once Chrome has ended. A session that was never saved leaves nothing behind. */
void session_close(struct session *session);

/* The saved cookies that have not expired, as Storage.setCookies takes them. */
cJSON *session_cookies(const struct session *session);
/* The saved passkeys, each a `credential` for WebAuthn.addCredential. May be NULL. */
const cJSON *session_credentials(const struct session *session);
/* Writes `stored` in one step, with these cookies and credentials. NULL keeps the saved ones. */
int session_save(struct session *session, const cJSON *cookies, const cJSON *credentials,
		 struct error *err);
/* Fills err with "session 'NAME' has expired (WHY)" and the renewal command. Returns -1. */
int session_expired(const struct session *session, const char *why, struct error *err);

/* Every session, by name: [{name, folder, url?, signed_in?, saved?, problem?}]. */
cJSON *session_list(struct error *err);
int session_remove(const char *name, int64_t deadline, struct error *err);
