/* One `select` command, in a list that the browser draws or in one that the page does. */
#pragma once

#include "run/action.h"

struct choosing {
	const cJSON *labels;
	bool removes;
	bool confirms;
	struct element control;
	bool native;

	/* The label that is being looked for. */
	const char *label;
	bool needs_option; /* it must be clicked in the list */
	bool searched;
	bool paged_through;
	int64_t opened_at;
};

/* A <select>, or a field with a datalist. */
enum attempt native_choose(struct execution *x, struct look *look, struct choosing *choosing);
int native_confirm(struct execution *x, struct choosing *choosing);

/* Types the label into a field, for the page to offer what matches. */
enum attempt choosing_search(struct execution *x, struct look *look, struct choosing *choosing,
			     const struct element *box);

/* Makes the first move for the first label; combobox_finish() makes all the others. */
enum attempt combobox_begin(struct execution *x, struct look *look, struct choosing *choosing);
int combobox_finish(struct execution *x, struct choosing *choosing);

cJSON *choosing_question(const char *ask, const struct choosing *choosing);
/* `state` is the agent's word for why the label cannot be chosen. */
enum attempt choosing_fail(struct execution *x, const char *state, const char *label,
			   const char *offered);
/* After fail(): adds what was wanted and what is shown. */
enum attempt choosing_fail_unkept(struct execution *x, const struct choosing *choosing,
				  const char *shown);
