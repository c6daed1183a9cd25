/* Checks of all of a target's matches: every:, order:, number:sum and number:count. */
#pragma once

#include "language/check/condition.h"

/* Whether the condition speaks of the matches together, and not of each. */
bool condition_is_of_list(const cJSON *condition);
/* Whether the command has such a condition, other than `count:` and `are:`, or has every:true. */
bool command_reads_list(const cJSON *command);

struct list {
	const cJSON *readings; /* one for each match, as conditions_judge() takes it */
	/* For each text but the first, a number below zero if it sorts before the last. Or NULL. */
	cJSON *(*collate)(const cJSON *texts, void *arg);
	void *arg;
};

struct list_judgement {
	struct judgement whole;
	int culprit;  /* the place of the match that broke it, or -1 */
	char *detail; /* words to follow what was found, or NULL */
};

/*
 * As conditions_judge(), for one match or more. A condition that is not of the list must hold for
 * every match. Also fails, leaving `err` alone, if `collate` does.
 */
int list_judge(const cJSON *conditions, const struct list *list, struct variables *variables,
	       struct list_judgement *judgement, struct error *err);
/* The sum or the count that {number, attr?, pattern?} names. NULL as from condition_operand(). */
int list_total(const cJSON *qualifiers, const cJSON *readings, char **total,
	       struct list_judgement *judgement, struct error *err);
void list_judgement_release(struct list_judgement *judgement);
