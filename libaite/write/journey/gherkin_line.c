#include "write/journey/gherkin_line.h"

#include <ctype.h>

#include "write/journey/dialect.h"

enum {
	FENCE_LENGTH = 3,
	DEEPEST_HEADING = 6,
	/* In Markdown, only a table that is indented this much is Gherkin's. */
	LEAST_TABLE_INDENT = 2,
	MOST_TABLE_INDENT = 5,
};

static const char *after_spaces(const char *text)
{
	for (const char *next = text; *next && text_is_space(text_next(&next));)
		text = next;
	return text;
}

char *gherkin_trimmed(const char *text)
{
	const char *start = after_spaces(text);
	const char *end = start;

	for (const char *next = start; *next;) {
		if (!text_is_space(text_next(&next)))
			end = next;
	}
	return xstrndup(start, end - start);
}

static void read_title(struct gherkin_line *line, const cJSON *dialect)
{
	static const struct {
		const char *part;
		enum line_kind kind;
	} titles[] = {
		{"feature", LINE_FEATURE},          {"rule", LINE_RULE},
		{"background", LINE_BACKGROUND},    {"scenario", LINE_SCENARIO},
		{"scenarioOutline", LINE_SCENARIO}, {"examples", LINE_EXAMPLES},
	};

	for (size_t i = 0; i < COUNT_OF(titles); i++) {
		const char *title = dialect_title(dialect, titles[i].part, line->text);

		if (title) {
			line->kinds |= titles[i].kind;
			line->title = title;
		}
	}
}

static void read_step(struct gherkin_line *line, const cJSON *dialect)
{
	line->keyword = dialect_step(dialect, line->text, &line->type);
	if (line->keyword)
		line->kinds |= LINE_STEP;
}

static void read_classic(struct gherkin_line *line, const cJSON *dialect)
{
	const char *text = line->text;

	if (!*text || *text == '#') {
		line->kinds = LINE_BLANK;
	} else if (*text == '@') {
		line->kinds = LINE_TAGS;
	} else if (*text == '|') {
		line->kinds = LINE_ROW;
	} else if (text_starts(text, "\"\"\"") || text_starts(text, "```")) {
		line->kinds = LINE_FENCE;
		line->keyword = FENCE_LENGTH;
	} else {
		read_title(line, dialect);
		read_step(line, dialect);
	}
}

static bool underlines_header(const char *row)
{
	return strchr(row, '-') && !row[strspn(row, "|:- \t")];
}

static void read_markdown(struct gherkin_line *line, const cJSON *dialect, size_t indent)
{
	const char *text = line->text;
	size_t depth = strspn(text, "#");

	if (!*text || (*text == '|' && underlines_header(text))) {
		line->kinds = LINE_BLANK;
	} else if (text_starts(text, "```")) {
		line->kinds = LINE_FENCE;
		line->keyword = strspn(text, "`");
	} else if (text_starts(text, "`@")) {
		line->kinds = LINE_TAGS;
	} else if (*text == '|' && indent >= LEAST_TABLE_INDENT && indent <= MOST_TABLE_INDENT) {
		line->kinds = LINE_ROW;
	} else if (depth && depth <= DEEPEST_HEADING && isspace((unsigned char)text[depth])) {
		line->text = after_spaces(text + depth);
		read_title(line, dialect);
	} else if (strchr("*+-", *text)) {
		line->text = after_spaces(text + 1);
		read_step(line, dialect);
	}
}

struct gherkin_line gherkin_line_read(const char *raw, const cJSON *dialect, bool markdown)
{
	struct gherkin_line line = {.text = raw ? after_spaces(raw) : ""};

	if (!raw)
		line.kinds = LINE_END;
	else if (markdown)
		read_markdown(&line, dialect, line.text - raw);
	else
		read_classic(&line, dialect);
	return line;
}

static const char *after_word(const char *text, const char *word)
{
	text = text ? after_spaces(text) : NULL;
	return text && text_starts(text, word) ? text + strlen(word) : NULL;
}

char *gherkin_line_language(const char *raw)
{
	const char *rest = after_word(after_word(after_word(raw, "#"), "language"), ":");
	AUTO_FREE char *name = gherkin_trimmed(rest ? rest : "");

	for (const char *at = name; *at; at++) {
		if (!isalpha((unsigned char)*at) && !strchr("-_", *at))
			return NULL;
	}
	return *name ? xstrdup(name) : NULL;
}

bool gherkin_line_tags(const char *text, bool markdown, cJSON *tags)
{
	AUTO_FREE char *words = text_collapse(text);
	char *comment = strstr(words, " #");
	char *rest = words;

	if (comment)
		*comment = '\0';
	for (const char *word; (word = strsep(&rest, markdown ? "`@" : "@"));) {
		size_t length = strcspn(word, " ");
		AUTO_FREE char *tag = xstrndup(word, length);

		if (word[length] && word[length + 1] && !markdown)
			return false;
		if (length)
			cJSON_AddItemToArray(tags, cJSON_CreateString(tag));
	}
	return true;
}

/* Its edges are trimmed first, so that a line break that is written \n stays. */
static cJSON *cell_of(const char *start, const char *end)
{
	AUTO_FREE char *raw = xstrndup(start, end - start);
	AUTO_FREE char *written = gherkin_trimmed(raw);
	AUTO_BUF struct buf cell = {0};

	for (const char *at = written; *at; at++) {
		bool is_escape = *at == '\\' && at[1] && strchr("n|\\", at[1]);

		at += is_escape;
		buf_add(&cell, is_escape && *at == 'n' ? "\n" : at, 1);
	}
	return cJSON_CreateString(buf_text(&cell));
}

/* What follows the last bar is no cell. */
cJSON *gherkin_line_cells(const char *text)
{
	cJSON *cells = cJSON_CreateArray();
	const char *start = text + 1;

	for (const char *at = start; *at; at += *at == '\\' && at[1] ? 2 : 1) {
		if (*at != '|')
			continue;
		cJSON_AddItemToArray(cells, cell_of(start, at));
		start = at + 1;
	}
	return cells;
}
