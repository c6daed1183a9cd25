/* Following an element that the written target no longer finds, and refusing to. */
#pragma once

#include "run/wait.h"

/* Whether the running command wants its element described as it is found. */
bool repair_wants_description(const struct execution *x);
/*
 * For the element that the written target has found: learns it, or says AGAIN while its label is
 * alarming. `described` is what came with the search, and may be NULL.
 */
enum attempt repair_meet(struct execution *x, const struct look *look,
			 const struct element *element, const cJSON *described);

/* Whether the lock knows the element that the running command has just failed to find. */
bool repair_is_possible(const struct execution *x);
/* DONE with the element to use in the target's place; FAILED when there is no safe one. */
enum attempt repair_find(struct execution *x, const struct look *look, struct element *element);
/*
 * For an element that a person might choose in place of the failed command's own target: adds the
 * `target` that finds it alone, and `was_used` or `is_other` if the lock tells which it is.
 */
void repair_name_choice(struct execution *x, const struct look *look, const struct element *element,
			cJSON *choice);
/* Gives the failure an `elsewhere`, if the lock's element now stands outside the target's scope. */
void repair_look_elsewhere(struct execution *x, const struct look *look);
/* Once the element has been used: reports the repair, and aims the rest of the command at it. */
void repair_confirm(struct execution *x);
/* Turns the repair of a command that has run into a refused proposal, and fails. */
int repair_withdraw(struct execution *x, cJSON *entry, const char *why);
