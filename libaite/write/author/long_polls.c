/* The app is taken to work while its test is written, so a read that it never answers is meant. */
#include "write/author/writer.h"

#include "core/settings/program.h"

bool writer_name_long_poll(struct writer *writer, const cJSON *failure)
{
	const char *path = json_string(failure, "unanswered");
	cJSON *state = writer->talk->live.state;

	if (!path || json_list_has(json_get(writer->draft, "background"), path))
		return false;
	AUTO_FREE char *note =
		xformat("The app left a read of %s open, so it is taken for a long poll.", path);
	program_say("aite-author", "%s", note);
	json_append(writer->draft, "notes", cJSON_CreateString(note));
	json_append(writer->draft, "background", cJSON_CreateString(path));
	json_set(state, "header",
		 json_build("{background:%j}", json_get(writer->draft, "background")));
	return true;
}
