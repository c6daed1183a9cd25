/* Following a person through a browser's tabs and frames. */
#pragma once

#include "browser/operations.h"
#include "write/record/echo.h"

/* Set the first two fields and zero the rest. */
struct recorder {
	struct browser *browser;
	const char *base_url; /* addresses under it are written as relative ones; may be NULL */

	struct recording recording;
	struct echo echo;
	struct tab *tab; /* the one that a replay would be in by now */
	struct heard *
		heard; /* oldest first: acting on them takes calls, which a listener may not make */
	cJSON *proved; /* target_prove()'s answers, by the agent's `naming` */
	struct onlooker onlooker;
	int64_t acted_at;
	bool new_documents;
};

/* Opens the address in the tab, which must be blank. */
int recorder_start(struct recorder *recorder, struct tab *tab, const char *url, struct error *err);
/* Records until `fd` can be read, the last tab closes, Chrome ends or an interrupt comes. */
void recorder_follow(struct recorder *recorder, int fd);
void recorder_release(struct recorder *recorder);

/* The address as a script should have it. */
const char *recorder_address(const struct recorder *recorder, const char *url);
