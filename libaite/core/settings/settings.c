#include "core/settings/settings.h"

#include "core/base/nearest.h"
#include "core/settings/config.h"
#include "core/settings/option.h"

static int unknown_flag(const char *name, const char *users, struct error *err)
{
	struct nearest nearest = {.word = name};

	for (const struct option *option = option_table; option->name; option++) {
		if (option_serves(option, users))
			nearest_offer(&nearest, option->name);
	}
	if (nearest.best)
		return error_set(err, EXIT_INVALID, "unknown option '--%s'; did you mean '--%s'?",
				 name, nearest.best);
	return error_set(err, EXIT_INVALID, "unknown option '--%s'; --help lists them", name);
}

/* Returns how many arguments the flag took up, or -1. */
static int read_flag(char **args, const char *users, cJSON *flags, struct error *err)
{
	const char *equals = strchr(args[0], '=');
	AUTO_FREE char *name = xstrndup(args[0] + 2, strcspn(args[0] + 2, "="));
	const struct option *option = option_find(name, users);

	if (!option)
		return unknown_flag(name, users, err);
	bool takes_next = !equals && option->kind != OPTION_FLAG;
	const char *text = equals ? equals + 1 : "true";
	if (takes_next && !(text = args[1]))
		return error_set(err, EXIT_INVALID, "--%s needs a value: %s", name, option->value);
	if (option_store(option, text, flags, err) < 0)
		return error_prefix(err, "--%s", name);
	return 1 + takes_next;
}

static int read_arguments(struct settings *settings, const char *users, char **args, cJSON *flags,
			  struct error *err)
{
	bool only_operands = false;

	for (int used = 1; *args; args += used) {
		used = 1;
		if (only_operands || args[0][0] != '-' || !args[0][1])
			settings->operands[settings->operand_count++] = *args;
		else if (text_equals(*args, "--"))
			only_operands = true;
		else if (text_has_word("-h --help", *args))
			settings->help = true;
		else if (text_equals(*args, "--version"))
			settings->version = true;
		else if (args[0][1] != '-')
			return error_set(err, EXIT_INVALID,
					 "unknown option '%s'; --help lists them", *args);
		else if ((used = read_flag(args, users, flags, err)) < 0)
			return -1;
	}
	return 0;
}

/* Pairs from different sources add up; anything else is replaced. */
static void lay_over(cJSON *values, const cJSON *layer)
{
	JSON_EACH (field, layer) {
		cJSON *earlier = json_get(values, field->string);

		if (cJSON_IsObject(earlier) && cJSON_IsObject(field))
			json_merge(earlier, field);
		else
			json_set(values, field->string, json_copy(field));
	}
}

static int read_gitlab_shard(cJSON *values, struct error *err)
{
	const char *index = getenv("CI_NODE_INDEX");
	const char *total = getenv("CI_NODE_TOTAL");

	if (!index || !total || !*index || !*total)
		return 0;
	AUTO_FREE char *shard = xformat("%s/%s", index, total);
	/* A shard's job is called "name 1/3". The jobs of a matrix get the variables too. */
	const char *job = getenv("CI_JOB_NAME");
	if (job && *job && !text_ends(job, shard))
		return 0;
	if (option_store(option_find("shard", "select"), shard, values, err) < 0)
		return error_prefix(err, "CI_NODE_INDEX/CI_NODE_TOTAL");
	return 0;
}

static int read_variables(cJSON *values, struct error *err)
{
	AUTO_JSON cJSON *layer = cJSON_CreateObject();

	if (read_gitlab_shard(layer, err) < 0)
		return -1;
	for (const struct option *option = option_table; option->name; option++) {
		AUTO_FREE char *name = option_variable(option);
		const char *text = getenv(name);

		if (text && *text && !option->flag_only &&
		    option_store(option, text, layer, err) < 0)
			return error_prefix(err, "%s", name);
	}
	lay_over(values, layer);
	return 0;
}

static int read_config(cJSON *values, const cJSON *flags, struct error *err)
{
	const char *named = json_string(flags, "config");

	if (!named)
		named = getenv("AITE_CONFIG");
	AUTO_FREE char *path = named && *named ? xstrdup(named) : config_find();
	return path ? config_read(path, values, err) : 0;
}

static int read_handed_down(cJSON *values, const char *handed_down, struct error *err)
{
	AUTO_JSON cJSON *layer = json_parse(handed_down, strlen(handed_down), err);

	if (!cJSON_IsObject(layer))
		return error_set(err, EXIT_INVALID, "AITE_SETTINGS is not a JSON object");
	lay_over(values, layer);
	return 0;
}

static int read_sources(cJSON *values, const cJSON *flags, struct error *err)
{
	const char *handed_down = getenv("AITE_SETTINGS");
	bool resolved = handed_down && *handed_down;

	if ((!resolved || json_get(flags, "config")) && read_config(values, flags, err) < 0)
		return -1;
	if (resolved ? read_handed_down(values, handed_down, err) : read_variables(values, err))
		return -1;
	lay_over(values, flags);
	return 0;
}

static int read_defaults(cJSON *defaults, const char *users, struct error *err)
{
	for (const struct option *option = option_table; option->name; option++) {
		if (option->fallback && option_find(option->name, users) == option &&
		    option_store(option, option->fallback, defaults, err) < 0)
			return error_prefix(err, "the default of --%s", option->name);
	}
	return 0;
}

int settings_load(struct settings *settings, const char *users, int argc, char **argv,
		  struct error *err)
{
	AUTO_JSON cJSON *flags = cJSON_CreateObject();

	*settings = (struct settings){
		.given = cJSON_CreateObject(),
		.defaults = cJSON_CreateObject(),
		.operands = xcalloc((size_t)argc + 1, sizeof(char *)),
	};
	if (read_arguments(settings, users, argv + 1, flags, err) < 0)
		return -1;
	if (settings->help || settings->version)
		return 0;
	if (read_defaults(settings->defaults, users, err) < 0)
		return -1;
	return read_sources(settings->given, flags, err);
}

void settings_release(struct settings *settings)
{
	cJSON_Delete(settings->given);
	cJSON_Delete(settings->defaults);
	free(settings->operands);
	*settings = (struct settings){0};
}

char *settings_export(const struct settings *settings)
{
	AUTO_FREE char *json = json_print(settings->given);

	return xformat("AITE_SETTINGS=%s", json);
}

const cJSON *settings_get(const struct settings *settings, enum setting setting)
{
	const char *name = setting_name(setting);
	const cJSON *given = json_get(settings->given, name);

	return given ? given : json_get(settings->defaults, name);
}

const char *settings_text(const struct settings *settings, enum setting setting)
{
	return cJSON_GetStringValue(settings_get(settings, setting));
}

bool settings_flag(const struct settings *settings, enum setting setting)
{
	return cJSON_IsTrue(settings_get(settings, setting));
}

int64_t settings_number(const struct settings *settings, enum setting setting)
{
	const cJSON *value = settings_get(settings, setting);

	return value && cJSON_IsNumber(value) ? (int64_t)value->valuedouble : 0;
}
