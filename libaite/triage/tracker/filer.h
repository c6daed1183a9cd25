/* The filter that aite-gitlab, aite-gitea, aite-github and aite-file all are. */
#pragma once

#include "core/settings/settings.h"
#include "triage/tracker/tracker.h"

/* Sets *forge to the one that the settings name a project for, or to NULL. Fails on two. */
int filer_choose(const struct settings *settings, const struct forge **forge, struct error *err);
/* Fails, naming what to set, unless there is a server, a project and a token. Calls nothing. */
int filer_check_settings(const struct forge *forge, const struct settings *settings,
			 struct error *err);
/* Passes stdin on to stdout, then files. Returns the exit code, or -1. */
int filer_run(const struct forge *forge, const struct settings *settings, struct error *err);
