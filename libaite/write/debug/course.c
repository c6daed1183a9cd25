#include "write/debug/course.h"

#include "language/script/script.h"
#include "write/live/commands.h"
#include "write/live/draft.h"

struct station course_station(const cJSON *test, int index)
{
	struct station station = {0};

	JSON_EACH (step, json_get(test, "steps")) {
		station = (struct station){.step = station.step + 1,
					   .is_final = json_bool(step, "finally")};
		JSON_EACH (command, json_get(step, "commands")) {
			station.position++;
			station.command = index-- ? NULL : command;
			if (station.command)
				return station;
		}
	}
	return station;
}

int course_line(const cJSON *command)
{
	const cJSON *via = json_first(json_get(command, "via"));

	return json_int(via ? via : command, "line", 0);
}

cJSON *course_read(const char *file, struct error *err)
{
	AUTO_SCRIPT struct script script = {.allow_unnamed = true};

	if (script_parse_file(&script, file) == 0)
		return json_steal(&script.tests);
	script_first_error(&script, err);
	return NULL;
}

/* That of the last `test` line at or above this one. */
static int test_line_above(const cJSON *tests, int line)
{
	int found = json_int(json_first(tests), "line", 0);

	JSON_EACH (test, tests)
		found = json_int(test, "line", 0) <= line ? json_int(test, "line", 0) : found;
	return found;
}

cJSON *course_choose(const cJSON *tests, int line, const cJSON *names, struct error *err)
{
	AUTO_JSON cJSON *chosen = cJSON_CreateArray();
	int holder = test_line_above(tests, line);

	JSON_EACH (test, tests) {
		bool is_named = json_list_has(names, json_text(test, "name")) ||
				json_list_has(names, test_written_name(test));

		if ((line && json_int(test, "line", 0) != holder) || (names && !is_named))
			continue;
		if (line || names || !json_get(test, "skip"))
			cJSON_AddItemToArray(chosen, json_copy(json_get(test, "name")));
		if (line)
			break;
	}
	if (json_first(chosen))
		return json_steal(&chosen);
	error_set(err, EXIT_INVALID, "%s",
		  names ? "no test there has that name"
			: "every test there is skipped: give one's line");
	return NULL;
}

static void drop_places(cJSON *part)
{
	if (cJSON_IsObject(part) && !text_equals(part->string, "vars")) {
		json_set(part, "line", NULL);
		json_set(part, "source", NULL);
	}
	JSON_EACH (child, part)
		drop_places(child);
}

/* Without what has had no effect on the page. */
static cJSON *header_of(const cJSON *test)
{
	cJSON *header = cJSON_CreateObject();

	JSON_EACH (field, test) {
		if (!text_has_word("steps timeout tags covers skip", field->string))
			json_set(header, field->string, json_copy(field));
	}
	drop_places(header);
	return header;
}

int course_check_past(const cJSON *before, const cJSON *now, int count, struct error *err)
{
	AUTO_JSON cJSON *old_header = header_of(before);
	AUTO_JSON cJSON *new_header = header_of(now);
	AUTO_JSON cJSON *old_commands = draft_commands(before, NULL);
	AUTO_JSON cJSON *new_commands = draft_commands(now, NULL);
	const cJSON *old = json_first(old_commands);
	const cJSON *new = json_first(new_commands);

	if (!cJSON_Compare(old_header, new_header, true))
		return error_set(err, EXIT_INVALID,
				 "the header of the test has changed since it ran");
	for (; count > 0 && old && new &&commands_alike(old, new); count--) {
		old = old->next;
		new = new->next;
	}
	if (count == 0)
		return 0;
	if (!new)
		return error_set(err, EXIT_INVALID, "lines that have run are gone from the test");
	return error_set(err, EXIT_INVALID, "%s:%d has changed since it ran",
			 json_text(json_get(new, "file") ? new : now, "file"),
			 json_int(new, "line", 0));
}
