/* Private to `aite author`: a journey on its way to being a script. */
#pragma once

#include "write/author/talk.h"

/*
 * `draft` has a step for each sentence, fixture and assertion. A sentence's step has `sentence`,
 * its number; what sorting.h gives it; `commands`, which have worked; `proposed`, which are vetted
 * but not yet run; and `binding`, whose checks have held or said no, and which no later version may
 * lose.
 */
struct writer {
	struct talk *talk;
	const cJSON *journey;
	cJSON *draft;
	int attempts; /* versions run from clean so far */
	int faults;   /* noticed by the tests that are proved */
	int waived;
	cJSON *reads;       /* the writing requests by which the app has been seen to read */
	cJSON *waivable;    /* see struct licence */
	cJSON *evidence;    /* of aite check */
	char *evidence_for; /* the script that it was gathered on, less its waivers */
	bool wants_restart;
	bool page_was_seen; /* nothing has acted since the model's last turn */
};

/*
 * Files each step of a reply under its sentence, as `offered`, in a copy of the draft. A lone step
 * is for sentence `current`; 0 is none. Fails, in words for the model, on a step that fits none.
 */
cJSON *writer_assign(const cJSON *draft, const cJSON *reply, int current, struct error *err);

/* Begins the talk about the journey. */
void writer_introduce(const struct writer *writer);
/* Forgets the commands, after writer_write() has failed with `wants_restart`. */
void writer_restart(struct writer *writer);
/* Works through the sentences in the live page. */
int writer_write(struct writer *writer, struct error *err);
/* Asks for a version that mends the trouble. */
int writer_revise(struct writer *writer, const char *trouble, struct error *err);

/* looking.c */
/* Fails if the step only checks, and yet the commands that `ran` have written to the app. */
int writer_watch_writes(struct writer *writer, const cJSON *step, const cJSON *commands,
			const cJSON *ran, struct error *err);

/* long_polls.c */
/* If a read that is never answered is behind the failure, gives the draft a `background` line. */
bool writer_name_long_poll(struct writer *writer, const cJSON *failure);

/* proof.c */
/* Runs --reset-cmd, if the journey needs a fresh server. */
int writer_reset(const struct writer *writer, struct error *err);
/* Has the draft revised until it is green from clean and passes `aite check`. */
int writer_prove(struct writer *writer, struct error *err);

/* binding.c */
/* Binds the step to a failed check, unless that was only a guess at how the page is built. */
void binding_note(cJSON *step, const cJSON *check, const cJSON *failure, bool page_was_seen);
/* Binds it to the checks that it has now. */
void binding_settle(cJSON *step);
/* Fails unless the commands keep every check that the step is bound to. */
int binding_vet(const cJSON *step, const cJSON *commands, struct error *err);
