/* Finding the one element that a command is about. */
#pragma once

#include "run/wait.h"

typedef enum attempt element_function(struct execution *x, struct look *look,
				      const struct element *element, void *arg);

/* Waits until the target has exactly one match and `use` is done with it. */
int with_element(struct execution *x, const cJSON *target, element_function *use, void *arg);
/*
 * The same for the command's own target, or the focused element if it has none. Returns 1 if an
 * optional action was passed over.
 */
int with_target(struct execution *x, element_function *use, void *arg);

/* The one element of the command's `within:` modifier. It has no frame if there is none. */
enum attempt attempt_scope(struct execution *x, struct look *look, struct element *scope);
/* AGAIN, with the failure that says so, unless there is exactly one match. */
enum attempt attempt_single(struct execution *x, const cJSON *target, struct matches *matches);
