/* The words of the language, and what each command takes. */
#pragma once

#include "core/base/base.h"

#define GRAMMAR_SURROUNDINGS "device cpu theme locale zone location allow"
#define GRAMMAR_HEADERS                                                                            \
	"test covers tags base start needs timeout viewport skip each "                            \
	"background " GRAMMAR_SURROUNDINGS
#define GRAMMAR_STEPS "step finally"
#define GRAMMAR_FORMS "text role name label placeholder testid css xpath"
#define GRAMMAR_TARGET_KEYS GRAMMAR_FORMS " within index"
#define GRAMMAR_COMPARISONS "equals contains matches above below count is are order"
#define GRAMMAR_QUALIFIERS "attr style number from pattern"
#define GRAMMAR_ORDERS "ascending descending"
#define GRAMMAR_TOTALS "sum count"
#define GRAMMAR_NUMBERS "value changed-by " GRAMMAR_TOTALS
#define GRAMMAR_STATES                                                                             \
	"checked unchecked enabled disabled focused empty selected expanded collapsed pressed "    \
	"invalid in-view loaded"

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

/* What kind of command a verb is. */
enum trait {
	TRAIT_CHECKS = 1 << 0,    /* it takes conditions */
	TRAIT_AWAITS = 1 << 1,    /* it fails unless something comes about */
	TRAIT_CALLS_OUT = 1 << 2, /* it reaches the app from outside the page, and may be refused */
	TRAIT_WATCHES = 1 << 3,   /* it leaves the page alone, and the last action's gate open */
	TRAIT_LOCKED = 1 << 4,    /* its target has a place in the lock, and may be repaired */
	TRAIT_GATED = 1 << 5,     /* it must cause what it used to */
	TRAIT_ENTERS = 1 << 6,    /* it puts a value into a form */
	TRAIT_NAVIGATES = 1 << 7,
	TRAIT_ARRANGES = 1 << 8, /* it changes what pages meet, and not the pages */
	TRAIT_LEAVES = 1 << 9,   /* it would cut short whatever the page is doing */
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
	int traits;
};

/* Ends with a row whose name is NULL. */
extern const struct verb verb_table[];
/* `set cookie:NAME "value"` and `set storage:KEY "value"`, whose records have this verb. */
extern const struct verb verb_store;
extern const char grammar_roles[];

/* In any letter case. NULL for an unknown word. */
const struct verb *verb_find(const char *name);
/* Whether the verb, or that of a command or a failure, has any of the traits. */
bool verb_has(const char *name, int traits);
bool command_has(const cJSON *command, int traits);
/* Every key that the command takes, space-separated. */
char *verb_keys(const struct verb *verb);
