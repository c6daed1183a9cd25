#include "triage/verdict/demands.h"

#include "core/stream/status.h"
#include "triage/verdict/trace.h"

static int count_fields(const cJSON *controls)
{
	int count = 0;

	JSON_EACH (control, controls)
		count += !text_starts(control->valuestring, "control ");
	return count;
}

/* An empty one that the green run's form did not have. */
static char *new_field(const struct scene *scene, const cJSON *form, const cJSON *met)
{
	AUTO_JSON cJSON *was = trace_lines(NULL, json_text(form, "controls"));
	AUTO_JSON cJSON *now = trace_lines(NULL, json_text(met, "controls"));
	AUTO_JSON cJSON *gained = lines_only_in(now, was);

	JSON_EACH (field, count_fields(now) > count_fields(was) ? gained : NULL) {
		if (json_list_has(json_get(scene->now, "unfilled"), field->valuestring))
			return xstrdup(field->valuestring);
	}
	return NULL;
}

/* One that the form always had, and that could be left empty before. */
static char *newly_required_field(const struct scene *scene)
{
	JSON_EACH (blank, json_get(scene->now, "blanks")) {
		if (json_bool(blank, "wanted"))
			return xstrdup(json_text(blank, "field"));
	}
	return NULL;
}

char *demanded_field(const struct scene *scene, const cJSON *failure)
{
	bool is_disabled = reason_is(failure, REASON_DISABLED);
	bool was_refused = scene->stayed || reason_is(failure, REASON_NO_EFFECT);
	bool went_nowhere = was_refused || json_first(json_get(scene->now, "alerts"));
	const cJSON *form = is_disabled ? scene->was : scene->was_before;

	if (!json_get(form, "controls") || !(is_disabled || went_nowhere))
		return NULL;
	char *field = new_field(scene, form, is_disabled ? scene->now : scene->before);
	return field || !was_refused ? field : newly_required_field(scene);
}
