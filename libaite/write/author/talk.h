/*
 * Taking turns with a model about a live page. A failure with EXIT_FAILED means that the work needs
 * a person, and its message says why.
 */
#pragma once

#include "model/model.h"
#include "write/author/vet.h"
#include "write/live/live.h"

struct talk {
	struct live live;
	struct model_run model;
	struct licence licence;
	enum model_tier tier;
	char *mentions;      /* the briefing, and the first page's address */
	char *outline;       /* what the model was last shown */
	char *find;          /* the words that it asked to look for */
	struct buf feedback; /* what came of its last answer */
	cJSON *refusals;
	char *answer; /* its last block, until that begins to run */
	/* After talk_remember(): */
	char *opening;
	struct buf history; /* the turns so far */
	char *last_page;    /* the whole outline that the next is told against */
	int turns;
	bool has_forgotten; /* the history grew too long, and began again */
};

#define AUTO_TALK __attribute__((cleanup(talk_release)))

/* Call it before the browser is started, so that a wrong setting costs nothing. */
int talk_start(struct talk *talk, const struct settings *settings, const char *purpose,
	       struct error *err);
/* Once talk->live is ready: says what a person has asked for, which must outlast the talk. */
void talk_license(struct talk *talk, const char *wording);
/*
 * From now on a prompt is `opening` and the turns so far, to which each turn only adds. A model's
 * maker can then cache all but the last turn, and a page is told as a change from the one before.
 */
void talk_remember(struct talk *talk, const char *opening);
void talk_release(struct talk *talk);

/*
 * Shows the model model/prompts/NAME.md, `context`, the page and the feedback. Returns 1 with its
 * reply (see reply.h), 0 when the turn has been used up without one, or -1.
 */
int talk_turn(struct talk *talk, const char *name, const char *context, cJSON **reply,
	      struct error *err);
/* Sends err's message back to the model and returns 0. The same refusal again needs a person. */
int talk_refuse(struct talk *talk, struct error *err);
/* The same for one of several objections, when the rest of the answer may stand. */
int talk_object(struct talk *talk, const char *objection, struct error *err);
/* Puts variables in place of this run's values: its id, --var, and what was captured. */
void talk_generalise(const struct talk *talk, cJSON *commands);
/* What every command must pass: its reach, its address, and whether it can fail. */
int talk_vet(const struct talk *talk, const cJSON *earlier, const cJSON *command,
	     struct error *err);
/*
 * Runs vetted commands, and tells the model what they did. Returns {worked, failed?, failure?,
 * captured, ran}, where `ran` has their entries of a result. An address or a page that is only
 * known on the way is vetted then.
 */
cJSON *talk_run(struct talk *talk, const cJSON *commands, struct error *err);
/* Returns 0, unless the outcome's failure has happened before, which needs a person. */
int talk_note_failure(struct talk *talk, const cJSON *outcome, struct error *err);
/* For a new model or a new sentence. */
void talk_forget_refusals(struct talk *talk);

/* Both fail unless the guard finds the new version as strong as the old. */
int talk_guard_tests(const cJSON *old_test, const cJSON *new_test, struct error *err);
int talk_guard(const cJSON *old_commands, const cJSON *new_commands, struct error *err);
