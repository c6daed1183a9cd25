/* A command that fills in the field that a form now wants. */
#include "core/stream/status.h"
#include "language/script/print.h"
#include "language/script/template.h"
#include "repair/locate/hazards.h"
#include "repair/lock/retarget.h"
#include "triage/mend/drafting.h"
#include "triage/verdict/demands.h"

static const char *sample_for(const char *type)
{
	static const char *const samples[][2] = {
		{"email", "{{runid}}@example.test"},
		{"url", "https://example.test/{{runid}}"},
		{"tel", "5550100"},
		{"number", "1"},
		{"date", "2030-01-01"},
		{"time", "12:00"},
	};

	for (size_t i = 0; i < COUNT_OF(samples); i++) {
		if (text_equals(type, samples[i][0]))
			return samples[i][1];
	}
	return "{{runid}}";
}

static char *command_for(const cJSON *blank, const cJSON *values)
{
	const char *option = json_string(blank, "option");
	AUTO_JSON cJSON *command =
		json_build("{verb:%s, target:%j, args:[%s]}", option ? "select" : "type",
			   json_get(blank, "target"), sample_for(json_text(blank, "type")));
	AUTO_FREE char *label = option ? template_from_text(option) : NULL;

	retarget_make_template(json_get(command, "target"), values);
	if (label)
		json_set(command, "args", json_build("[%s]", label));
	if (json_is(blank, "type", "checkbox")) {
		json_set_string(command, "verb", "check");
		json_set(command, "args", NULL);
	}
	return script_print_command(command);
}

/* Fields with no name share a line, so the one that is meant is the one that green did not have. */
static const cJSON *blank_named(const struct scene *scene, const char *field)
{
	AUTO_FREE char *usual = xformat("\n%s\n", json_text(scene->was, "targets"));

	JSON_EACH (blank, json_get(scene->now, "blanks")) {
		AUTO_FREE char *line = xformat("\n%s\n", json_text(blank, "line"));

		if (json_is(blank, "field", field) &&
		    (json_bool(blank, "wanted") || !strstr(usual, line)) &&
		    !text_has_word("password file", json_text(blank, "type")))
			return blank;
	}
	return NULL;
}

bool draft_filling(const struct drafting *drafting)
{
	AUTO_FREE char *field = demanded_field(&drafting->scene, drafting->failure);
	const cJSON *blank = field ? blank_named(&drafting->scene, field) : NULL;
	AUTO_JSON cJSON *values = json_build("{runid:%s}", json_string(drafting->result, "runid"));
	AUTO_FREE char *command = blank ? command_for(blank, values) : NULL;
	AUTO_FREE char *hazard = command ? hazard_gained("", command) : NULL;
	struct spot sending = reason_is(drafting->failure, REASON_DISABLED)
				      ? spot_of_failure(drafting->result)
				      : drafting->scene.action;

	if (command && !hazard)
		drafting_offer_at(drafting, sending, "Fill in the field that the form now wants",
				  command);
	return field != NULL;
}
