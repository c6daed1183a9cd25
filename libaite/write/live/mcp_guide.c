#include "write/live/mcp_guide.h"

#include "model/prompt.h"

enum {
	/* Claude Code keeps this much of the instructions, and of each tool's description. */
	KEPT_CHARACTERS = 2048
};

static const char GOES_ON[] = "The try tool has the rest of the language.";

/* The length of the whole paragraphs that fit. An indented one stays with the one above it. */
static size_t fitting(const char *text, size_t room)
{
	size_t length = 0;

	if (strlen(text) <= room)
		return strlen(text);
	for (const char *at = text; (at = strstr(at, "\n\n")) && (size_t)(at + 2 - text) <= room;
	     at++) {
		if (at[2] != ' ')
			length = at + 2 - text;
	}
	return length;
}

/* Returns what is left of the guide. */
static const char *add_to_description(cJSON *described, const char *guide, size_t limit)
{
	AUTO_BUF struct buf text = {0};

	buf_format(&text, "%s\n\n", json_text(described, "description"));
	size_t length = fitting(guide, limit > text.length ? limit - text.length : 0);
	buf_add(&text, guide, length);
	if (length)
		json_set_string(described, "description", text.data);
	return guide + length;
}

char *mcp_guide_spread(cJSON *tools, struct error *err)
{
	AUTO_BUF struct buf guide = {0};

	if (prompt_add_file(&guide, "language", err) < 0)
		return NULL;
	size_t length = fitting(buf_text(&guide), KEPT_CHARACTERS - strlen(GOES_ON));
	const char *rest = buf_text(&guide) + length;
	char *instructions = xformat("%.*s%s", (int)length, buf_text(&guide), *rest ? GOES_ON : "");
	JSON_EACH (tool, tools) {
		cJSON *arguments = json_get(json_get(tool, "inputSchema"), "properties");

		if (!json_is(tool, "name", "try"))
			continue;
		rest = add_to_description(tool, rest, KEPT_CHARACTERS);
		add_to_description(json_get(arguments, "commands"), rest, SIZE_MAX);
	}
	return instructions;
}
