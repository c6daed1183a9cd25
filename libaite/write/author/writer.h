/* Private to `aite author`: a journey on its way to being a script. */
#pragma once

#include "write/author/talk.h"

/*
 * `draft` has a step for each sentence, fixture and assertion. A sentence's step has `sentence`,
 * its number; `commands`, which have worked; `proposed`, which are vetted but not yet run; and
 * `binding`, the checks that have said no, which no later version may lose.
 */
struct writer {
	struct talk *talk;
	const cJSON *journey;
	cJSON *draft;
	int attempts; /* clean runs so far */
};

/*
 * Files each step of a reply under its sentence, as `offered`, in a copy of the draft. A lone step
 * is for sentence `current`; 0 is none. Fails, in words for the model, on a step that fits none.
 */
cJSON *writer_assign(const cJSON *draft, const cJSON *reply, int current, struct error *err);

/* Works through the sentences in the live page. */
int writer_write(struct writer *writer, struct error *err);
/* Asks for a version that mends a failed clean run. */
int writer_revise(struct writer *writer, const cJSON *failure, struct error *err);
