/* What lasts from one test to the next in one worker: the browser, and the folder server. */
#pragma once

#include "browser/browser.h"
#include "core/secret/mask.h"
#include "core/web/folder_server.h"
#include "language/lock/cache.h"
#include "run/code/atlas.h"

struct execution;

/* Set settings and run, and zero the rest. */
struct stage {
	const struct settings *settings;
	const cJSON *run; /* {run, dir, project, root, commit?} */
	/* A debugger's, which takes a test's course into its own hands: see steps.h. */
	void (*conduct)(struct execution *x);

	struct browser *browser;
	struct error no_browser; /* why Chrome failed to start twice running */
	char *kept_name;         /* of a browser started for --keep-open */
	bool halted;             /* --keep-open has met a failure */

	struct folder_server server;
	struct lock_cache locks;
	struct atlas atlas;

	cJSON *lingering;      /* lent to each test's journal */
	cJSON *session_copies; /* by name: see isolated.h */
	struct mask secrets;   /* of the whole run */

	struct error disk; /* a screenshot that could not be written */
};

/* The shared browser, started, attached to, or replaced after it died. */
struct browser *stage_browser(struct stage *stage, struct error *err);
/* The address at which a folder is served. */
const char *stage_serve(struct stage *stage, const char *folder, struct error *err);
/* Leaves what `aite look` and `aite try` need to go on from the failure: see write/live/live.h. */
void stage_hand_over(const struct stage *stage, const cJSON *result);
void stage_release(struct stage *stage);
