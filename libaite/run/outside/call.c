/* `call`: a program from the checks folder, and no other. */
#include <unistd.h>

#include "core/base/file.h"
#include "core/base/spawn.h"
#include "run/outside/failure.h"

enum {
	MAX_OUTPUT_MIB = 16
};

static char *find_program(const struct outside *outside, const char *name, struct error *err)
{
	if (!name || !*name || *name == '.' || strchr(name, '/')) {
		outside_wrong(
			outside, err, "E006",
			"call takes the bare name of a program in the checks folder, not '%s'",
			name ? name : "");
		return NULL;
	}
	AUTO_FREE char *path = path_join(outside->checks, name);
	if (!file_exists(path) || folder_exists(path))
		outside_wrong(outside, err, "E006", "the checks folder '%s' has no program '%s'",
			      outside->checks, name);
	else if (access(path, X_OK) < 0)
		outside_wrong(outside, err, "E006", "'%s' is not executable: run chmod +x on it",
			      path);
	else
		return path_absolute(path);
	return NULL;
}

static int set_variables(const struct outside *outside, const char *name, const char *printed,
			 struct error *err)
{
	if (printed[strspn(printed, " \t\r\n")] != '{')
		return 0;
	AUTO_JSON cJSON *object = json_parse(printed, strlen(printed), err);
	if (!object)
		return outside_found(outside, err, "'%s' printed a malformed JSON object: %s", name,
				     printed);
	JSON_EACH (field, object) {
		AUTO_FREE char *text = cJSON_IsNull(field) ? NULL : json_as_text(field);

		variables_set(outside->variables, field->string, text);
	}
	return 0;
}

static int judge(const struct outside *outside, const char *name, const struct spawn_output *output,
		 struct error *err)
{
	const struct buf *complaint = output->err.length ? &output->err : &output->out;
	AUTO_FREE char *printed = text_from_bytes(buf_text(&output->out), output->out.length);
	AUTO_FREE char *said = text_from_bytes(buf_text(complaint), complaint->length);
	AUTO_FREE char *line = text_collapse(said);

	if (output->too_long)
		return outside_found(outside, err, "'%s' printed more than %d MiB", name,
				     MAX_OUTPUT_MIB);
	if (output->timed_out)
		return outside_found(outside, err, "'%s' did not finish in time", name);
	if (output->status != 0)
		return outside_found(outside, err, "'%s' exited with %d%s%s", name, output->status,
				     *line ? ": " : "", line);
	return set_variables(outside, name, printed, err);
}

int outside_call(const struct outside *outside, const cJSON *command, struct error *err)
{
	AUTO_JSON cJSON *args =
		variables_expand_tree(outside->variables, json_get(command, "args"), err);
	const char *name = cJSON_GetStringValue(json_first(args));
	AUTO_FREE char *program = args ? find_program(outside, name, err) : NULL;
	struct spawn_output output;
	size_t count = 0;

	if (!program)
		return -1;
	AUTO_FREE const char **argv = xcalloc(cJSON_GetArraySize(args) + 1, sizeof(*argv));
	JSON_EACH (arg, args)
		argv[count++] = arg->valuestring;
	argv[0] = program;
	AUTO_FREE char *values = json_print(outside->variables->values);
	AUTO_FREE char *input = xformat("%s\n", values);
	struct spawn spawn = {.argv = argv, .folder = outside->folder, .scrub_environment = true};
	if (spawn_capture(&spawn, input, outside->deadline, MAX_OUTPUT_MIB << 20, &output, err) < 0)
		return outside_wrong(outside, err, "E006", "%s", err->text);
	int outcome = judge(outside, name, &output, err);
	spawn_output_release(&output);
	return outcome;
}
