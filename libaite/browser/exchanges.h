/* The latest calls that pages made, so that their bodies can be read if the test fails. */
#pragma once

#include "browser/journal.h"
#include "browser/request.h"

/* `route` is where the browser can be asked about it. */
void exchanges_note(struct journal *journal, const struct request_began *request,
		    const char *route);
/* [{step, position, method, url, sent?, id?, route}], oldest first. Answers are read by `id`. */
cJSON *exchanges_of(const struct journal *journal);
