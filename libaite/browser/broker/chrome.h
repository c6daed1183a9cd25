/* Chrome as a process: finding it, starting it on a private debugging pipe, and ending it. */
#pragma once

#include "browser/broker/channel.h"
#include "core/settings/settings.h"

struct chrome {
	pid_t pid;
	struct channel pipe;
	char *folder; /* temporary: the profile unless it is a lasting one, downloads, the log */
	bool lasting_profile;
	bool headless;
	bool snap;
};

int chrome_start(struct chrome *chrome, const struct settings *settings, struct error *err);
/* Why Chrome ended by itself, with what it last said. */
char *chrome_last_words(const struct chrome *chrome);
/* Returns once every process of Chrome's has ended and its folder is gone. */
void chrome_stop(struct chrome *chrome);
