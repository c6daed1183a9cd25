#include "triage/mend/apply.h"

#include "core/results/result.h"
#include "language/script/lexer.h"
#include "language/script/script.h"
#include "repair/accept/script_file.h"
#include "triage/verdict/moment.h"

static struct spot spot_of_mend(const cJSON *result, const cJSON *mend)
{
	return json_get(mend, "before") ? spot_of_entry(json_get(mend, "before"))
					: spot_of_failure(result);
}

cJSON *mend_place(const cJSON *test, const cJSON *result, const cJSON *mend)
{
	struct spot spot = spot_of_mend(result, mend);
	const cJSON *as_run = spot_command(result, spot);
	cJSON *command = cJSON_GetArrayItem(json_get(result_step(test, spot.step), "commands"),
					    spot.position - 1);

	return command && json_same_field(command, as_run, "line") &&
			       json_same_field(command, as_run, "verb")
		       ? command
		       : NULL;
}

cJSON *mend_try_on(const cJSON *test, const cJSON *result, const cJSON *mend, struct error *err)
{
	struct spot spot = spot_of_mend(result, mend);
	cJSON *fresh = script_parse_command(json_text(mend, "now"), err);

	if (!fresh)
		return NULL;
	cJSON *mended = json_copy(test);
	cJSON *commands = json_get(result_step(mended, spot.step), "commands");
	cJSON *old = mend_place(mended, result, mend);
	json_set(fresh, "line", json_copy(json_get(old, "line")));
	json_set(fresh, "file", json_copy(json_get(old, "file")));
	if (json_bool(mend, "inserts")) {
		json_set_string(fresh, "trial", "added");
		json_set_bool(fresh, "sealed", json_bool(mend, "guess"));
		json_set_string(old, "trial", "held");
		json_insert(commands, spot.position - 1, fresh);
		return mended;
	}
	json_set_string(fresh, "trial", "held");
	json_set(fresh, "stands_for", json_copy(old));
	cJSON_ReplaceItemViaPointer(commands, old, fresh);
	if (json_get(mend, "action")) {
		json_set(mended, "fault", json_copy(json_get(mend, "action")));
		json_set_string(json_get(mended, "fault"), "kind", "withhold");
	}
	return mended;
}

/* A command in a script's text. */
struct written {
	const char *line;
	const char *start;
	const char *next_line;
};

static bool find_command(const char *text, int number, const char *source, struct written *found)
{
	struct span line = {0};
	struct error unparsed;

	found->next_line = text;
	for (int at = 1; at <= number; at++) {
		if (!line_next(&found->next_line, &line))
			return false;
	}
	if (!line.start)
		return false;
	AUTO_FREE char *whole = span_text(line);
	AUTO_JSON cJSON *command = script_parse_command(whole, &unparsed);
	found->line = line.start;
	found->start = line.start + strspn(line.start, " \t");
	return json_is(command, "source", source) && text_starts(found->start, source);
}

static char *spliced(const char *text, const char *from, const char *to, const char *middle)
{
	return xformat("%.*s%s%s", (int)(from - text), text, middle, to);
}

/* The new line takes the indentation and the line end of the one that it goes before. */
static char *with_line_before(const char *text, const struct written *at, const char *command)
{
	const char *end = strstr(text, "\r\n") ? "\r\n" : "\n";
	AUTO_FREE char *line =
		xformat("%.*s%s%s", (int)(at->start - at->line), at->line, command, end);

	return spliced(text, at->line, at->line, line);
}

static int edit(const cJSON *mend, bool undoes, struct error *err)
{
	const char *path = json_text(mend, "file");
	const char *from = json_text(mend, undoes ? "now" : "was");
	const char *to = json_text(mend, undoes ? "was" : "now");
	AUTO_FREE char *text = script_file_read(path, err);
	AUTO_FREE char *changed = NULL;
	struct written at;

	if (!text)
		return -1;
	if (!find_command(text, json_int(mend, "line", 0), from, &at))
		return error_set(err, EXIT_INVALID,
				 "%s:%d has changed since the run: run the script again", path,
				 json_int(mend, "line", 0));
	if (!json_bool(mend, "inserts"))
		changed = spliced(text, at.start, at.start + strlen(from), to);
	else if (undoes)
		changed = spliced(text, at.line, at.next_line, "");
	else
		changed = with_line_before(text, &at, to);
	return script_file_replace(path, text, changed, err);
}

int mend_apply(const cJSON *mend, struct error *err)
{
	return edit(mend, false, err);
}

int mend_undo(const cJSON *mend, struct error *err)
{
	return edit(mend, true, err);
}
