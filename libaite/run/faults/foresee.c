#include "run/faults/foresee.h"

#include "language/script/grammar.h"
#include "ledger/waiting.h"
#include "run/settling/survey.h"

static const cJSON *next_command(const struct execution *x)
{
	const cJSON *step = cJSON_GetArrayItem(json_get(x->test, "steps"), x->step);

	if (x->written->next)
		return x->written->next;
	return json_bool(step, "finally") ? NULL : json_first(json_get(step, "commands"));
}

static bool needs_a_match(const cJSON *command)
{
	const cJSON *options = json_get(command, "options");

	JSON_EACH (condition, json_get(command, "conditions")) {
		if (json_is(condition, "op", "count") || json_is(condition, "number", "count"))
			return false;
	}
	if (!json_get(command, "target") || json_bool(options, "optional") ||
	    json_bool(options, "gone"))
		return false;
	return text_has_word("verify wait", json_text(command, "verb")) ||
	       !command_has(command, TRAIT_WATCHES);
}

static bool is_missing(struct execution *x, const struct look *look, const cJSON *command)
{
	struct error unset;
	struct look plain = {.browser = look->browser,
			     .tab = look->tab,
			     .deadline = look->deadline,
			     .files = json_is(command, "verb", "upload")};
	AUTO_JSON cJSON *target =
		variables_expand_tree(&x->variables, json_get(command, "target"), &unset);
	AUTO_MATCHES struct matches matches = {0};

	return target && look_find(&plain, target, &matches) == ANSWERED && !matches.count &&
	       !matches.partial;
}

/* Work that is left may yet bring the target, with no help from this action. */
static bool may_yet_change(const struct execution *x)
{
	const struct ledger *ledger = &x->journal.ledger;
	struct asking asking = survey_asking(x, MOMENT_LEAVING);

	LIST_EACH (work, ledger->works) {
		if (work->kind != WORK_PAINT && work->kind != WORK_TINT &&
		    work_is_awaited(ledger, &asking, work))
			return true;
	}
	return false;
}

void fault_foresee(struct execution *x, const struct look *look)
{
	if (!json_is(json_get(x->test, "fault"), "kind", "rehearse") || x->step == 0 ||
	    command_has(x->written, TRAIT_WATCHES) || json_get(x->entry, "action"))
		return;
	const cJSON *next = next_command(x);
	AUTO_FREE char *place = xformat("%d.%d", x->step, x->position);
	bool would_fail = needs_a_match(next) && !may_yet_change(x) && is_missing(x, look, next);

	if (!json_get(x->result, "foreseen"))
		json_set(x->result, "foreseen", cJSON_CreateObject());
	json_set(json_get(x->result, "foreseen"), place,
		 would_fail ? json_build("{line:%j, source:%j}", json_get(next, "line"),
					 json_get(next, "source"))
			    : NULL);
}
