#include "run/suite/repeat.h"

#include "core/settings/option.h"

/* Each of these can change a test's outcome. */
static const enum setting deciding[] = {
	SETTING_STRICT,    SETTING_FAIL_ON,      SETTING_NO_LOCK, SETTING_LOAD_TIMEOUT,
	SETTING_OWN_WRITE, SETTING_IGNORE_WRITE, SETTING_CHECKS,  SETTING_SERVE,
	SETTING_TRUST,     SETTING_INSECURE,     SETTING_ENGINE,
};
/* These too, but their values may be secrets. */
static const enum setting guarded[] = {SETTING_BASIC, SETTING_HEADER, SETTING_PROXY};

static void add_word(struct buf *command, const char *flag, const char *value)
{
	AUTO_FREE char *quoted = shell_quote(value);

	buf_format(command, " %s%s", flag, quoted);
}

static void add_setting(struct buf *command, const char *name, const cJSON *value)
{
	AUTO_FREE char *flag = xformat("--%s ", name);

	if (cJSON_IsTrue(value))
		buf_format(command, " --%s", name);
	else if (cJSON_IsString(value))
		add_word(command, flag, value->valuestring);
	else if (cJSON_IsNumber(value))
		buf_format(command, " %s%.0f%s", flag, value->valuedouble,
			   option_find(name, "exec")->kind == OPTION_DURATION ? "ms" : "");
	JSON_EACH (item, value)
		add_setting(command, name, item);
}

static void add_base_url(struct buf *command, const char *url, const struct mask *mask)
{
	AUTO_FREE char *masked = strpbrk(url, "@?") ? mask_text(mask, url) : xstrdup(url);

	add_word(command, "--base-url ", masked);
}

static void add_variables(struct buf *command, const cJSON *variables, const struct mask *mask)
{
	JSON_EACH (variable, variables) {
		AUTO_FREE char *value = mask_text(mask, json_text(variables, variable->string));
		AUTO_FREE char *pair = xformat("%s=%s", variable->string, value);

		add_word(command, "--var ", pair);
	}
}

char *repeat_command(const struct settings *settings, const cJSON *test, const struct mask *mask)
{
	AUTO_JSON cJSON *variables = cJSON_CreateObject();
	const char *base_url = settings_text(settings, SETTING_BASE_URL);
	const char *file = json_text(test, "file");
	struct buf command = {0};

	buf_add_text(&command, "aite run");
	if (base_url)
		add_base_url(&command, base_url, mask);
	for (size_t i = 0; i < COUNT_OF(deciding); i++) {
		const char *name = setting_name(deciding[i]);

		add_setting(&command, name, json_get(settings->given, name));
	}
	for (size_t i = 0; i < COUNT_OF(guarded); i++) {
		AUTO_JSON cJSON *value = json_copy(settings_get(settings, guarded[i]));

		if (value)
			mask_json(mask, value);
		add_setting(&command, setting_name(guarded[i]), value);
	}
	json_merge(variables, settings_get(settings, SETTING_VAR));
	json_merge(variables, json_get(test, "each") ? NULL : json_get(test, "vars"));
	add_variables(&command, variables, mask);
	add_word(&command, "--name ", json_text(test, "name"));
	add_word(&command, *file == '-' && file[1] ? "-- " : "", file);
	return buf_detach(&command);
}
