/* A kept browser, with what has been done in it: its variables, and the commands that worked. */
#pragma once

#include "core/secret/mask.h"
#include "core/settings/settings.h"
#include "core/web/folder_server.h"

/*
 * The state is a draft (see draft.h) that also has `version`, `runid`, `base_url?`,
 * `base_is_start?`, `header?`, `url` (the page), `declared` (--var), `known` (variables as
 * templates), `captured`, `secrets` (captured ones), `passwords` (typed ones), `secret_names` (in
 * the environment), `hide` (every secret's value) and `seen` (the last outline).
 */
struct live {
	const struct settings *settings;
	char *name;
	char *folder; /* private, and gone when the browser is closed */
	char *script; /* relative paths in commands start from this file's folder */
	cJSON *state;
	struct mask mask;
	struct folder_server server;
	int lock;
	bool is_new; /* this command started the browser */
	/* Borrowed from a paused test, whose page is read in place of a kept browser's. */
	struct browser *browser;
	struct tab *tab;
};

#define AUTO_LIVE __attribute__((cleanup(live_release)))

/* Starts the named browser, or takes it over and forgets its past. NULL makes up a name. */
int live_start(struct live *live, const struct settings *settings, const char *name,
	       struct error *err);
/* With no --base-url, an absolute start makes its own site the base. `session` may be NULL. */
void live_set_start(struct live *live, const char *url, const char *session);
/* With no base at all, serves the script's folder until live_release(), as a run would. */
int live_serve_script_folder(struct live *live, struct error *err);
/* Goes back to the browser that --browser names. */
int live_resume(struct live *live, const struct settings *settings, struct error *err);
int live_store(const struct live *live, struct error *err);
/* Ends the browser, and removes its state. */
int live_close(struct live *live, struct error *err);
void live_release(struct live *live);

/* Leaves the browser clean, on a blank page. */
int live_wipe(struct live *live, struct error *err);
/* Wipes the browser and opens the state's `start`. Returns the result. */
cJSON *live_visit(struct live *live, struct error *err);
/*
 * Runs a whole test as `aite run` would, and returns the result. The page stays as it ended, unless
 * the test needs a session, and so has run in a Chrome of its own.
 */
cJSON *live_run(struct live *live, const cJSON *test, struct error *err);
/* The same, but always in the kept browser, which borrows a session's cookies. */
cJSON *live_replay(struct live *live, const cJSON *test, struct error *err);
/*
 * Runs parsed commands in the page as it stands, up to the first that fails. Returns {commands,
 * worked, troubles, captured?, failure?, shots?}, where `worked` is the part that a script can
 * keep.
 */
cJSON *live_try(struct live *live, const cJSON *commands, struct error *err);
/* Adds commands to the script: to a new step if there is a name, else to the current one. */
void live_keep(struct live *live, const char *step_name, const cJSON *commands);
/* Adds a check that has failed, until live_drop_failed() takes it out again. */
void live_keep_failed(struct live *live, const char *step_name, const cJSON *check);
void live_drop_failed(struct live *live);
/* The values that will differ in another run: {{runid}}, and those of --var. */
cJSON *live_run_values(const struct live *live);
/* Hides, from now on, each secret that the text names. */
void live_hide_named(struct live *live, const char *text);
