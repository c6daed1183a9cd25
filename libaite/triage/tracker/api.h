/* Private to this folder: calls to a tracker's API. Paths follow the project's address. */
#pragma once

#include "triage/tracker/tracker.h"

enum {
	API_TRIES = 3
};

/* Waits out rate limits. Tries again after a server's failure, unless a POST may have acted. */
cJSON *api_send(struct tracker *tracker, const char *method, const char *path, const cJSON *json,
		struct error *err);
cJSON *api_upload(struct tracker *tracker, const char *path, const char *field, const char *png,
		  struct error *err);
/* The items of every page. */
cJSON *api_list(struct tracker *tracker, const char *path, struct error *err);
/* The pause after so many failed tries. False on an interrupt. */
bool api_back_off(int tries);
/* PREFIX/owner/name, encoded. */
char *api_repository_path(const char *prefix, const char *forge_title, const char *project,
			  struct error *err);
