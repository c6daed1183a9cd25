/* A click before the failed command, which opens a menu, a tab or a disclosure, or shuts a banner.
 */
#include "core/stream/status.h"
#include "language/script/print.h"
#include "language/script/template.h"
#include "repair/locate/hazards.h"
#include "triage/mend/drafting.h"

enum {
	MOST_OF_A_KIND = 4
};

/* A page lists its targets one a line: `by` (with "~" for a part) and `value` in turn, between
 * tabs. */
static cJSON *target_in(const char *line)
{
	cJSON *target = json_build("{forms:[]}");

	while (*line) {
		AUTO_FREE char *by = xstrndup(line, strcspn(line, "~\t"));
		bool is_partial = line[strlen(by)] == '~';

		line += strcspn(line, "\t");
		line += *line == '\t';
		AUTO_FREE char *words = xstrndup(line, strcspn(line, "\t"));
		AUTO_FREE char *value = template_from_text(words);
		json_append(target, "forms",
			    json_build("{by:%s, value:%s, partial:%b}", by, value, is_partial));
		line += strlen(words);
		line += *line == '\t';
	}
	return target;
}

static cJSON *lines_of(const cJSON *page, const char *list)
{
	cJSON *lines = cJSON_CreateArray();

	for (const char *at = json_text(page, list); *at; at += *at == '\n') {
		AUTO_FREE char *line = xstrndup(at, strcspn(at, "\n"));

		cJSON_AddItemToArray(lines, cJSON_CreateString(line));
		at += strlen(line);
	}
	return lines;
}

static bool is_pressable(const cJSON *target)
{
	const cJSON *form = json_first(json_get(target, "forms"));

	return form &&
	       (!json_is(form, "by", "role") ||
		text_has_word("button link tab menuitem", json_text(form, "value"))) &&
	       !json_is(form, "by", "label");
}

/* Other words in the place of a target that is gone may be Delete where Save was. */
static bool has_replaced_target(const cJSON *failure, const cJSON *target)
{
	const char *words = json_string(json_get(failure, "proposal"), "reworded");
	AUTO_FREE char *value = words ? template_from_text(words) : NULL;

	JSON_EACH (form,
		   value && !json_bool(failure, "hidden") ? json_get(target, "forms") : NULL) {
		if (json_is(form, "value", value))
			return true;
	}
	return false;
}

/* Returns whether it is offered. The same click twice would shut what it had opened. */
static bool offer_click(const struct drafting *drafting, const char *about, const char *line)
{
	const cJSON *last_action = spot_command(drafting->result, drafting->scene.action);
	AUTO_JSON cJSON *target = target_in(line);
	AUTO_FREE char *hazard = hazard_gained("", line);
	AUTO_JSON cJSON *closed = lines_of(drafting->scene.now, "closed");
	bool is_guess = !json_list_has(closed, line);

	if (hazard || !is_pressable(target) ||
	    (is_guess && has_replaced_target(drafting->failure, target)))
		return false;
	AUTO_FREE char *spelt = script_print_target(target);
	AUTO_FREE char *click = xformat("click %s", spelt);
	cJSON *mend = json_is(last_action, "source", click)
			      ? NULL
			      : drafting_offer_before(drafting, about, click);
	if (mend && is_guess)
		json_set_bool(mend, "guess", true);
	return mend != NULL;
}

static void offer_clicks(const struct drafting *drafting, const char *about, const cJSON *lines,
			 const cJSON *except)
{
	int count = 0;

	JSON_EACH (line, lines) {
		if (count < MOST_OF_A_KIND && !json_list_has(except, line->valuestring))
			count += offer_click(drafting, about, line->valuestring);
	}
}

void draft_openers(struct drafting *drafting)
{
	const struct scene *scene = &drafting->scene;
	bool is_covered = reason_is(drafting->failure, REASON_COVERED);
	AUTO_JSON cJSON *present = lines_of(scene->now, "targets");
	AUTO_JSON cJSON *usual = lines_of(scene->was, "targets");
	AUTO_JSON cJSON *closed = lines_of(scene->now, "closed");

	if (is_covered && json_first(usual))
		offer_clicks(drafting, "Dismiss what covers the target", present, usual);
	if (is_covered)
		return;
	offer_clicks(drafting, OPENS_THE_TARGET, closed, usual);
	if (json_first(usual))
		offer_clicks(drafting, OPENS_THE_TARGET, present, usual);
	offer_clicks(drafting, OPENS_THE_TARGET, closed, NULL);
}
