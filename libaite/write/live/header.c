#include "write/live/header.h"

#include "core/base/file.h"
#include "write/live/draft.h"

static const char taken[] = "covers tags timeout viewport background surroundings setup";

cJSON *header_parse(const char *lines, struct error *err)
{
	AUTO_FREE char *text = xformat("test \"header\"\n%s\nstep \"last\"\nreload\n", lines);
	AUTO_JSON cJSON *test = draft_parse(text, "live.aite", err);
	AUTO_JSON cJSON *header = cJSON_CreateObject();
	AUTO_FREE char *here = path_normal(".");

	if (!test)
		return NULL;
	bool has_other = cJSON_GetArraySize(json_get(test, "steps")) > 1;
	JSON_EACH (field, test) {
		if (text_has_word(taken, field->string))
			json_set(header, field->string, json_copy(field));
		has_other |= text_has_word("start base session passkey skip each", field->string) &&
			     !cJSON_IsFalse(field);
	}
	if (has_other) {
		error_set(err, EXIT_INVALID,
			  "open takes no start, base, needs, skip, each or step line; for a "
			  "saved session, pass --session NAME");
		return NULL;
	}
	JSON_EACH (command, json_get(header, "setup"))
		json_set_string(command, "folder", here);
	return json_steal(&header);
}
