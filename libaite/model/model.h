/* Asking a model, by command or by API: with no secret in the prompt, and within the caps. */
#pragma once

#include "core/secret/mask.h"
#include "core/settings/settings.h"
#include "model/ledger.h"

/* Where only one model is set, it serves as both. */
enum model_tier {
	MODEL_CHEAP,
	MODEL_STRONG,
};

/* One command's use of models. The caps "per run" count every call made under its id. */
struct model_run {
	const struct settings *settings;
	const char *purpose; /* "author", "repair"…: a run is dear compared with its like */
	char *id;
	char *briefing;     /* "" when there is none */
	struct mask mask;   /* every prompt passes through it */
	struct usage usage; /* of this process's calls */
};

struct model_question {
	enum model_tier tier;
	const char *prompt;
	const char *image; /* a PNG file, or NULL */
};

bool model_configured(const struct settings *settings);
/* Whether the cheap and the strong model are two. */
bool model_has_both(const struct settings *settings);
/* Fails, saying how to mend it, unless the settings name a usable model. Calls nothing. */
int model_check_settings(const struct settings *settings, struct error *err);

/* Succeeds with no model set; asking then fails. Needs model_run_end() either way. */
int model_run_start(struct model_run *run, const struct settings *settings, const char *purpose,
		    struct error *err);
/* Hides the value of each {{secret:…}} and {{totp:…}} that the text names. */
void model_run_hide_named(struct model_run *run, const char *text);
/* The answer. A cap fails with code E007; a model that breaks or is late, with EXIT_OUTSIDE. */
char *model_ask(struct model_run *run, const struct model_question *question, struct error *err);
/* Warns on stderr if the run was unusually dear. */
void model_run_end(struct model_run *run);
