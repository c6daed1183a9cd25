#include "run/execution.h"

#include "core/base/file.h"

struct place place_now(const struct execution *x)
{
	return (struct place){x->step, x->written, x->entry};
}

int64_t command_timeout(const struct execution *x)
{
	return json_int(x->options, "timeout", json_int(x->test, "timeout", USUAL_TIMEOUT_MS));
}

const char *command_arg(const struct execution *x, int index)
{
	const char *arg =
		cJSON_GetStringValue(cJSON_GetArrayItem(json_get(x->command, "args"), index));

	return arg ? arg : "";
}

char *command_path(const struct execution *x, const char *path)
{
	const char *file = json_string(x->written, "file");
	AUTO_FREE char *folder = path_folder(file ? file : json_text(x->test, "file"));
	AUTO_FREE char *absolute = path_absolute(folder);

	return *path ? path_join(absolute, path) : xstrdup(absolute);
}

void command_note(struct execution *x, const char *format, ...)
{
	AUTO_BUF struct buf note = {0};
	va_list args;

	va_start(args, format);
	buf_vformat(&note, format, args);
	va_end(args);
	json_set_string(x->entry, "note", buf_text(&note));
}
