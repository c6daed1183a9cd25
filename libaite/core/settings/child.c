#include "core/settings/child.h"

#include <signal.h>

#include "core/base/file.h"
#include "core/base/interrupt.h"
#include "core/base/spawn.h"
#include "core/stream/record.h"

enum {
	LONGEST_RUN_MS = 2 * 60 * 60 * 1000
};

cJSON *child_record(const char *printed, const char *type)
{
	struct error malformed;

	while (*printed) {
		size_t length = strcspn(printed, "\n");
		AUTO_JSON cJSON *record = record_parse(printed, length, &malformed);

		if (record && record_is(record, type))
			return json_steal(&record);
		printed += length + (printed[length] == '\n');
	}
	return NULL;
}

static char *changed_settings(const struct settings *settings, const cJSON *changes)
{
	AUTO_JSON cJSON *given = json_copy(settings->given);

	JSON_EACH (change, changes)
		json_set(given, change->string, cJSON_IsNull(change) ? NULL : json_copy(change));
	return settings_export(&(struct settings){.given = given});
}

static char *judge(const char *program, const struct spawn_output *output, struct error *err)
{
	AUTO_JSON cJSON *result = child_record(buf_text(&output->out), "result");
	AUTO_FREE char *said = text_collapse(buf_text(&output->err));

	if (interrupt_pending())
		error_set(err, EXIT_OUTSIDE, "interrupted");
	else if (output->status <= EXIT_FAILED || result)
		return xstrdup(buf_text(&output->out));
	else
		error_set(err, output->status == EXIT_INVALID ? EXIT_INVALID : EXIT_OUTSIDE, "%s%s",
			  *said ? said : program, *said ? "" : " died");
	return NULL;
}

/* Borrows the strings. The array has `first` in front, and NULL at the end. */
static const char **string_array(const char *first, const cJSON *rest, int count)
{
	const char **strings = xcalloc((size_t)count + 2, sizeof(*strings));
	const char **next = strings;

	for (*next++ = first; rest; rest = rest->next)
		*next++ = rest->valuestring;
	return strings;
}

/* A trial run may be meant to fail, so it stays out of the job's summary. */
static cJSON *variables_of(const struct child *child)
{
	cJSON *variables = json_build("['GITHUB_ACTIONS=']");

	JSON_EACH (variable, child->environment)
		cJSON_AddItemToArray(variables, json_copy(variable));
	return variables;
}

char *child_run(struct child *child, struct error *err)
{
	const cJSON *name = json_first(child->argv);
	AUTO_FREE char *relative = path_join("bin", name->valuestring);
	AUTO_FREE char *program = path_installed(relative);
	AUTO_FREE char *exported = changed_settings(child->settings, child->changes);
	AUTO_FREE const char **argv =
		string_array(program, name->next, cJSON_GetArraySize(child->argv));
	AUTO_JSON cJSON *variables = variables_of(child);
	AUTO_FREE const char **environment =
		string_array(exported, json_first(variables), cJSON_GetArraySize(variables));
	struct spawn spawn = {.argv = argv,
			      .extra_environment = environment,
			      .death_signal = SIGTERM,
			      .heeding = child->heeding};
	struct spawn_output output;

	if (spawn_capture(&spawn, child->input, clock_ms() + LONGEST_RUN_MS, RECORD_MAX_BYTES,
			  &output, err) < 0)
		return NULL;
	child->status = output.status;
	if (child->complaint && output.status > EXIT_FAILED)
		buf_add_text(child->complaint, buf_text(&output.err));
	char *printed = judge(name->valuestring, &output, err);
	spawn_output_release(&output);
	return printed;
}
