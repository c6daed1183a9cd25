#include "language/guard/change.h"

#include <sys/param.h>

#include "language/script/count.h"

enum {
	MAX_PAIRINGS = 1000 * 1000,
	/* Keeping a move outweighs any number of changed ones, so a clean pairing is always found.
	 */
	SCORE_CHANGED = 1,
	SCORE_SAME_AIM = 1,
	SCORE_KEPT = 100000,
};

bool change_is_possible(const struct move *old, const struct move *new)
{
	if (old->kind != new->kind)
		return false;
	if (old->kind == MOVE_VARIABLE)
		return text_equals(move_writes(old), move_writes(new));
	return old->kind == MOVE_CHECK || text_equals(old->verb, new->verb);
}

/* `wait T` says what `verify T` does, and `wait gone T` what `verifyNot T` does. */
static const char *meaning(const struct move *move)
{
	if (!text_equals(move->verb, "wait") || move->kind != MOVE_CHECK)
		return move->verb;
	return json_bool(move->options, "gone") ? "verifyNot" : "verify";
}

static int scopes(const cJSON *target)
{
	const cJSON *within = json_get(target, "within");

	return within ? 1 + scopes(json_get(within, "target")) : 0;
}

static bool has_partial(const cJSON *command)
{
	JSON_EACH (form, json_get(json_get(command, "target"), "forms")) {
		if (json_bool(form, "partial"))
			return true;
	}
	return json_bool(json_get(command, "subject"), "partial");
}

static const char *aim_weakens(const struct move *old, const struct move *new)
{
	const cJSON *was = json_get(old->command, "target");
	const cJSON *is = json_get(new->command, "target");

	if (move_same_aim(old, new))
		return NULL;
	if (old->kind == MOVE_ACTION || (old->kind == MOVE_VARIABLE && was && is))
		return NULL;
	if (scopes(is) < scopes(was))
		return "was unscoped";
	return has_partial(new->command) && !has_partial(old->command) ? "was loosened"
								       : "was changed";
}

/* False unless the conditions are all counts, and there is one. */
static bool bound_of(const cJSON *conditions, struct bound *all)
{
	*all = (struct bound){0, BOUND_NONE};
	JSON_EACH (condition, conditions) {
		struct bound one;

		if (!json_is(condition, "op", "count") ||
		    !bound_parse(json_text(condition, "value"), &one))
			return false;
		*all = (struct bound){MAX(all->least, one.least), MIN(all->most, one.most)};
	}
	return json_first(conditions) != NULL;
}

/* One more condition makes `verify` stricter, but gives `verifyNot` one more way to pass. */
static const char *conditions_weaken(const struct move *old, const struct move *new)
{
	const cJSON *was = json_get(old->command, "conditions");
	const cJSON *is = json_get(new->command, "conditions");

	if (move_is_negative(old) != move_is_negative(new))
		return "was turned into its opposite";
	struct bound before;
	struct bound after;
	if (!move_is_negative(old) && bound_of(was, &before) && bound_of(is, &after))
		return after.least < before.least || after.most > before.most
			       ? "had its count changed or widened"
			       : NULL;
	if (json_is(json_first(was), "op", "are") && !cJSON_Compare(was, is, true))
		return "had its list changed";
	if (!list_within(was, is))
		return list_within(is, was) ? "was loosened: it lost a condition"
					    : "had a condition changed or loosened";
	if (move_is_negative(old) && !list_within(is, was))
		return "was loosened: it has one more way to pass";
	return NULL;
}

static bool is_off(const cJSON *options, const char *name)
{
	return cJSON_IsFalse(json_get(options, name));
}

static const char *options_weaken(const cJSON *was, const cJSON *is)
{
	static const char *const fixed[] = {"answer",  "with", "attr",  "pattern", "db",
					    "session", "json", "body",  "basic",   "header",
					    "file",    "at",   "by",    "within",  "delay",
					    "times",   "hold", "number"};
	static const char *const switches[] = {"append", "caret", "remove",
					       "fail",   "drop",  "every"};

	if (json_bool(is, "optional") && !json_bool(was, "optional"))
		return "was made optional";
	if (json_bool(is, "now") && !json_bool(was, "now"))
		return "no longer waits for the work before it";
	if (json_get(is, "effect") && !json_get(was, "effect"))
		return "had its effect gate turned off";
	if (is_off(is, "confirm") && !is_off(was, "confirm"))
		return "had its confirmation turned off";
	if (json_bool(was, "secret") && !json_bool(is, "secret"))
		return "no longer masks its secret";
	if (!list_within(json_get(is, "except"), json_get(was, "except")))
		return "has a new exception";
	if (!list_within(json_get(is, "waive"), json_get(was, "waive")))
		return "has a new waiver of a fault";
	if (!list_within(json_get(is, "mask"), json_get(was, "mask")))
		return "has a new mask";
	if (!json_same_field(was, is, "dialog"))
		return "changed the dialog it expects";
	if (!json_same_field(was, is, "status"))
		return "changed the status it expects";
	if (json_number(is, "ms", 0) > json_number(was, "ms", 0))
		return "gives more time";
	for (size_t i = 0; i < COUNT_OF(fixed); i++) {
		if (!json_same_field(was, is, fixed[i]))
			return "was changed";
	}
	for (size_t i = 0; i < COUNT_OF(switches); i++) {
		if (json_bool(was, switches[i]) != json_bool(is, switches[i]))
			return "was changed";
	}
	return NULL;
}

const char *change_weakens(const struct move *old, const struct move *new)
{
	const char *why = aim_weakens(old, new);
	bool own_timeout = json_get(old->options, "timeout") || json_get(new->options, "timeout");

	if (!why)
		why = conditions_weaken(old, new);
	if (!why && (!text_equals(meaning(old), meaning(new)) ||
		     !json_same_field(old->command, new->command, "args") ||
		     !json_same_field(old->command, new->command, "in_header") ||
		     (text_equals(old->verb, "clock") &&
		      !json_same_field(old->options, new->options, "ms"))))
		why = "was changed";
	if (!why && !json_same_field(old->command, new->command, "folder"))
		why = "moved to another folder, so its path means another file";
	if (!why)
		why = options_weaken(old->options, new->options);
	if (!why && own_timeout && new->timeout > old->timeout)
		why = "was given more time";
	return why;
}

static int64_t score(const struct move *old, const struct move *new)
{
	if (!change_is_possible(old, new))
		return 0;
	return (change_weakens(old, new) ? SCORE_CHANGED : SCORE_KEPT) +
	       (move_same_aim(old, new) ? SCORE_SAME_AIM : 0);
}

static void pair(struct moves *old, int i, struct moves *new, int j)
{
	old->items[i].partner = j;
	new->items[j].partner = i;
}

static bool pair_if_identical(struct moves *old, int i, struct moves *new, int j)
{
	if (!text_equals(old->items[i].text, new->items[j].text))
		return false;
	pair(old, i, new, j);
	return true;
}

/* The best common subsequence of `rows` old moves and `columns` new ones, both from `first`. */
static void pair_best(struct moves *old, struct moves *new, int first, int rows, int columns)
{
	size_t width = columns + 1;
	AUTO_FREE int64_t *best = xcalloc((rows + 1) * width, sizeof(*best));

	for (int i = rows - 1; i >= 0; i--) {
		for (int j = columns - 1; j >= 0; j--) {
			int64_t *cell = &best[i * width + j];
			int64_t paired = score(&old->items[first + i], &new->items[first + j]);

			*cell = MAX(paired + cell[width + 1], MAX(cell[1], cell[width]));
		}
	}
	for (int i = 0, j = 0; i < rows && j < columns;) {
		const int64_t *cell = &best[i * width + j];
		int64_t paired = score(&old->items[first + i], &new->items[first + j]);

		if (paired && *cell == paired + cell[width + 1])
			pair(old, first + i++, new, first + j++);
		else if (*cell == cell[1])
			j++;
		else
			i++;
	}
}

bool change_align(struct moves *old, struct moves *new)
{
	int first = 0;
	int rows = old->count;
	int columns = new->count;

	for (; rows && columns && pair_if_identical(old, first, new, first); first++) {
		rows--;
		columns--;
	}
	while (rows && columns && (int64_t)rows * columns > MAX_PAIRINGS &&
	       pair_if_identical(old, first + rows - 1, new, first + columns - 1)) {
		rows--;
		columns--;
	}
	if ((int64_t)rows * columns > MAX_PAIRINGS)
		return false;
	pair_best(old, new, first, rows, columns);
	return true;
}
