/* What may stand at the end of a half-typed line, for an editor or a prompt. */
#pragma once

#include "core/base/base.h"

/* What is known of the place where the line stands. Either list may be NULL. */
struct line_context {
	bool in_header;
	bool commands_only;
	const cJSON *names;   /* an object, by variable: {source?} */
	const cJSON *targets; /* [{target, matches?}] */
};

/*
 * Returns [{text, kind, detail?}], the likeliest first. Each takes the place of the line from
 * *start on. `kind` is command, key, value, variable or target. They are not filtered by what has
 * been typed of the last word.
 */
cJSON *complete_line(const char *line, const struct line_context *known, const char **start);
