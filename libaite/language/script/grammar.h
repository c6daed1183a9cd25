/* The words of the language, and what each command takes. */
#pragma once

#include "core/base/base.h"

#define GRAMMAR_SURROUNDINGS "device theme locale zone location allow"
#define GRAMMAR_HEADERS                                                                            \
	"test covers tags base start needs timeout viewport skip each " GRAMMAR_SURROUNDINGS
/* The commands that change what pages meet, and not the pages. */
#define GRAMMAR_ARRANGING "mock unmock offline online store clear clock"
#define GRAMMAR_STEPS "step finally"
#define GRAMMAR_FORMS "text role name label placeholder testid css xpath"
#define GRAMMAR_TARGET_KEYS GRAMMAR_FORMS " within index"
#define GRAMMAR_COMPARISONS "equals contains matches above below count is are"
#define GRAMMAR_QUALIFIERS "attr style number from pattern"
#define GRAMMAR_FIRST_STATES "checked unchecked enabled disabled focused empty"
#define GRAMMAR_STATES                                                                             \
	GRAMMAR_FIRST_STATES " selected expanded collapsed pressed invalid in-view loaded"

enum {
	GRAMMAR_DEFAULT_TIMEOUT_MS = 5000
};

enum aim {
	AIM_NONE,
	AIM_OPTIONAL, /* a target, or none */
	AIM_TARGET,
	AIM_SUBJECT,
	AIM_EITHER, /* a target or a subject */
};

struct verb {
	const char *name;
	const char *example;
	enum aim aim;
	int least_args;
	int most_args;
	const char *options;  /* besides `timeout` */
	const char *subjects; /* kinds written as `kind:value` */
	const char *bare;     /* kinds written as one word */
	bool checks;          /* takes conditions */
};

/* Ends with a row whose name is NULL. */
extern const struct verb verb_table[];
/* `set cookie:NAME "value"` and `set storage:KEY "value"`, whose records have this verb. */
extern const struct verb verb_store;
extern const char grammar_roles[];

/* In any letter case. NULL for an unknown word. */
const struct verb *verb_find(const char *name);
/* Every key that the command takes, space-separated. */
char *verb_keys(const struct verb *verb);
