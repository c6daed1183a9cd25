/* Running with other data each time, so that a script cannot pass on what a run left behind. */
#include "audit/readiness/gate.h"

static const char counter[] = "{n}";

static char *with_number(const char *value, int number)
{
	struct buf out = {0};

	for (const char *at; (at = strstr(value, counter)); value = at + strlen(counter))
		buf_format(&out, "%.*s%d", (int)(at - value), value, number);
	buf_add_text(&out, value);
	return buf_detach(&out);
}

cJSON *data_set_next(struct gate *gate)
{
	cJSON *data = cJSON_CreateObject();

	gate->data_sets_used++;
	JSON_EACH (variable, settings_get(gate->settings, SETTING_VAR)) {
		AUTO_FREE char *value = with_number(variable->valuestring, gate->data_sets_used);

		json_set_string(data, variable->string, value);
	}
	return data;
}

cJSON *data_set_varying(const struct gate *gate, const cJSON *data)
{
	cJSON *varying = cJSON_CreateObject();

	JSON_EACH (variable, settings_get(gate->settings, SETTING_VAR)) {
		if (strstr(variable->valuestring, counter))
			json_set_string(varying, variable->string,
					json_text(data, variable->string));
	}
	return varying;
}

/* Names of steps and tests are not expanded, and `source` may hold a comment. */
static bool mentions(const cJSON *value, const char *placeholder)
{
	if (value && cJSON_IsString(value))
		return !text_equals(value->string, "source") &&
		       !text_equals(value->string, "name") &&
		       strstr(value->valuestring, placeholder);
	JSON_EACH (part, value) {
		if (mentions(part, placeholder))
			return true;
	}
	return false;
}

static bool uses(const cJSON *test, const char *variable)
{
	AUTO_FREE char *placeholder = xformat("{{%s}}", variable);

	return mentions(test, placeholder);
}

/* Returns how many data sets the test ran with. A spec (NULL) counts as using every variable. */
static int judge_test(struct gate *gate, const cJSON *test)
{
	const char *fixed = NULL;
	bool varies = uses(test, "runid");

	JSON_EACH (variable, settings_get(gate->settings, SETTING_VAR)) {
		if (test && !uses(test, variable->string))
			continue;
		if (strstr(variable->valuestring, counter))
			varies = true;
		else
			fixed = variable->string;
	}
	if (varies)
		return (int)settings_number(gate->settings, SETTING_RUNS);
	AUTO_FREE char *who =
		test ? xformat("%s: \"%s\"", json_text(test, "file"), json_text(test, "name"))
		     : xstrdup("the specs");
	if (fixed)
		gate_object(gate,
			    "%s ran with one data set, and needs two; vary a value, as in "
			    "--var '%s=test-{n}'",
			    who, fixed);
	else
		gate_say("note: %s took no data, so there was none to vary", who);
	return 1;
}

void data_sets_judge(struct gate *gate)
{
	if (!gate->tests)
		judge_test(gate, NULL);
	JSON_EACH (test, gate->tests)
		json_append(gate->evidence, "data_sets",
			    json_build("{file:%s, name:%s, count:%d}", json_text(test, "file"),
				       json_text(test, "name"), judge_test(gate, test)));
}
