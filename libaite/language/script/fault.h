/* What is wrong with one line of a script, and where. */
#pragma once

#include "core/base/base.h"

struct span {
	const char *start;
	const char *end;
};

struct fault {
	const char *code;
	struct span span; /* within the line */
	char message[512];
	char hint[160]; /* "" for none */
	/* An edit that would mend it. There is none while `wrong.start` is NULL. */
	struct span wrong;
	char right[256];
};

/* All four return -1. */
int fault_set(struct fault *fault, const char *code, struct span span, const char *format, ...)
	PRINTF_LIKE(4, 5);
int fault_hint(struct fault *fault, const char *format, ...) PRINTF_LIKE(2, 3);
/* Offers this text in place of a part of the line, which may be empty. */
int fault_fix(struct fault *fault, struct span wrong, const char *right);
/* Hints at the nearest of the space-separated words, if one is near. */
int fault_suggest(struct fault *fault, const char *word, const char *known);

/* The `error` record, with the line and a caret under the fault in `excerpt`. */
cJSON *fault_record(const struct fault *fault, const char *file, int number, const char *line);
int fault_to_error(const struct fault *fault, struct error *err);
