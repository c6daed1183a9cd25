/*
 * Judging a model's commands before any of them runs. Each function fails with a sentence that is
 * fit to send back to the model and to show to a person.
 */
#pragma once

#include "core/base/base.h"
#include "write/journey/meaning.h"

/* What a person has said, and so what a model may use. No page text is ever part of it. */
struct licence {
	const char *wording;   /* the journey, the task, the sentence, or the script under repair */
	const char *briefing;  /* may name secrets, files and sites too, but no expected value */
	const cJSON *files;    /* further paths that may be used; may be NULL */
	const cJSON *declared; /* --var */
	const char *base_url;  /* the app; NULL when it is not known */
	const char *checks;    /* the folder of programs that `call` may run */
	const char *sentence;  /* the part of the wording that is being carried out; NULL for all */
	const cJSON *marks;    /* that sentence's, from the sorting; may be NULL */
	const cJSON
		*waivable; /* vet_waiver_subject() of each fault that may be waived; may be NULL */
	const cJSON *unused;    /* quoted values that the model says need no command; may be NULL */
	bool may_name_controls; /* a check may find a control by a name that nobody has said */
	bool may_pause; /* commands that once worked have failed, perhaps by being too quick */
	bool may_wait;  /* a command has failed, perhaps for want of time */
	bool untrusted; /* a model wrote the wording, so only the briefing names what may be used */
	bool harmless;  /* no destructive control may be used */
};

const char *licence_sentence(const struct licence *licence);
bool licence_means(const struct licence *licence, enum meaning meaning);

/* No secret, file, session or program that the licence does not name; no gate turned off. */
int vet_reach(const struct licence *licence, const cJSON *command, struct error *err);
/* What a waiver on the command is for: the request, or with NULL the command itself. */
char *vet_waiver_subject(const cJSON *command, const char *request);
/* Fails if a control or an address with these words deletes, revokes or the like. */
int vet_harmless(const char *words, struct error *err);
/* An address, with its variables put in, is the app's or one that the licence names. */
int vet_address(const struct licence *licence, const char *url, struct error *err);
/* Whether a variable stands so early in an address that it could make it another site's. */
bool vet_site_is_unknown(const char *url);
/* A check must be able to fail. `earlier` are the commands before it. */
int vet_substance(const struct licence *licence, const cJSON *earlier, const cJSON *command,
		  struct error *err);
/* Every value that a check expects stands in the wording. */
int vet_expected(const struct licence *licence, const cJSON *earlier, const cJSON *command,
		 struct error *err);
/* Whether the commands already check each proper name in the claim. */
bool vet_leaves_controls_open(const char *claim, const cJSON *commands);
/*
 * The commands carry out the sentence: they use what it quotes, and they check `claim`, the part
 * of it that says what should be so (NULL for none).
 */
int vet_covers(const struct licence *licence, const char *sentence, const char *claim,
	       const cJSON *earlier, const cJSON *commands, struct error *err);
/* No value that looks made up by the app, unless the licence or `seen_before` has it. */
int vet_unfrozen(const struct licence *licence, const char *seen_before, const cJSON *command,
		 struct error *err);
