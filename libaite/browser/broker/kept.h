/*
 * Browsers kept open under a name. Each has a 0600 socket, and a file that its aite-browser holds
 * locked, in a folder that is the user's alone.
 */
#pragma once

#include "core/base/base.h"

/* Starts as {.lock = -1, .listener = -1}. */
struct kept {
	char *name;
	int lock;
	int listener;
};

int kept_claim(struct kept *kept, const char *name, struct error *err);
void kept_release(struct kept *kept);

/* A place beside the browser's socket, for what a client keeps about it. */
char *kept_path(const char *name, const char *ending, struct error *err);
/* A socket to the browser, or -1. */
int kept_connect(const char *name, struct error *err);
bool kept_is_open(const char *name);
/* [{name, pid, started}], by name. */
cJSON *kept_list(struct error *err);
/* Returns once its Chrome has ended. */
int kept_stop(const char *name, struct error *err);
