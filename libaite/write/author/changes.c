#include "write/author/changes.h"

enum {
	SHORTEST_RUN = 4
};

static cJSON *lines_of(const char *text)
{
	cJSON *lines = cJSON_CreateArray();

	for (size_t length; *text; text += length + (text[length] == '\n')) {
		length = strcspn(text, "\n");
		AUTO_FREE char *line = xstrndup(text, length);
		cJSON_AddItemToArray(lines, cJSON_CreateString(line));
	}
	return lines;
}

/* How many lines from this one on stand together among the old lines. */
static int longest_run(const cJSON *old_lines, const cJSON *first)
{
	int longest = 0;

	JSON_EACH (start, old_lines) {
		int length = 0;

		for (const cJSON *old = start, *line = first;
		     old && line && text_equals(old->valuestring, line->valuestring);
		     old = old->next, line = line->next)
			length++;
		if (length > longest)
			longest = length;
	}
	return longest;
}

char *changes_between(const char *before, const char *now)
{
	AUTO_JSON cJSON *old_lines = lines_of(before);
	AUTO_JSON cJSON *lines = lines_of(now);
	struct buf out = {0};

	for (const cJSON *line = json_first(lines); line; line = line->next) {
		int run = longest_run(old_lines, line);

		buf_format(&out, "%s\n", line->valuestring);
		if (run < SHORTEST_RUN)
			continue;
		for (int i = 1; i < run; i++)
			line = line->next;
		buf_format(&out, "(%d lines as before)\n%s\n", run - 2, line->valuestring);
	}
	return buf_detach(&out);
}
