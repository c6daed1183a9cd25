#include "write/journey/sentences.h"

#include <ctype.h>

#include "write/journey/labels.h"
#include "write/journey/prose.h"

enum {
	LONGEST_TITLE = 100
};

struct reader {
	cJSON *found;
	struct buf paragraph; /* its lines, each ending in a line feed */
	enum part section;
	enum part aside;    /* named by a label inside the paragraph, and ending with it */
	int section_start;  /* how much had been found when the section began */
	bool under_heading; /* a section under a mere label ends sooner */
	bool own_numbers;   /* the section numbers its items itself */
	long last_step;     /* the number of the last numbered step */
	cJSON *columns;     /* the header of the table being read */
	bool may_introduce;
	bool steps_began;
	bool in_code;
};

static int count_found(const struct reader *reader)
{
	return cJSON_GetArraySize(json_get(reader->found, "sentences")) +
	       cJSON_GetArraySize(json_get(reader->found, "notes"));
}

static void add_sentence(struct reader *reader, const char *start, const char *end)
{
	AUTO_FREE char *raw = xstrndup(start, end - start);
	AUTO_FREE char *collapsed = text_collapse(raw);
	const char *sentence = collapsed;
	const char *rest;

	if (label_read(sentence, &rest) == PART_EXPECTS) {
		reader->aside = PART_EXPECTS;
		sentence = rest;
	}
	enum part part = reader->aside ? reader->aside : reader->section;
	if (!sentence[strspn(sentence, ".!?-_*=: ")])
		return;
	json_append(reader->found, part == PART_NOTE ? "notes" : "sentences",
		    cJSON_CreateString(sentence));
	if (part != PART_NOTE)
		json_append(reader->found, "roles", cJSON_CreateString(label_role(part)));
}

static bool is_abbreviation(const char *text, const char *dot)
{
	const char *start = dot;

	while (start > text && !isspace((unsigned char)start[-1]) && start[-1] != '(')
		start--;
	AUTO_FREE char *word = xstrndup(start, dot - start);
	return text_has_word("e.g i.e vs approx Mr Mrs Ms Dr St", word) ||
	       (text_equals(word, "No") && dot[1] && isdigit((unsigned char)dot[2]));
}

/* Whether a sentence ends at `next`, just after a character or a whole quotation. */
static bool ends_sentence(const char *text, const char *at, const char *next)
{
	const char *following = next + strspn(next, " \n");

	if (text_starts(at, "。"))
		return true;
	if (following == next)
		return false;
	if (strchr(".!?", *at))
		return !is_abbreviation(text, at);
	if (!prose_quotation_end(text, at))
		return false;
	/* As in: It says "Saved." Then leave. */
	const char *inside = at;
	text_next(&inside);
	return strchr(".!?", next[-(inside - at) - 1]) && isupper((unsigned char)*following);
}

static void end_paragraph(struct reader *reader)
{
	const char *text = buf_text(&reader->paragraph);
	const char *start = text;
	/* Text with no full stop at its end is a sentence a line, not wrapped prose. */
	bool by_line =
		reader->paragraph.length > 1 && !strchr(".!?", text[reader->paragraph.length - 2]);

	for (const char *at = text, *next; *at; at = next) {
		if (!(next = prose_quotation_end(text, at))) {
			next = at;
			text_next(&next);
		}
		bool ends_line = *at == '\n' && by_line && isupper((unsigned char)*next);
		if (!*next || ends_line || ends_sentence(text, at, next)) {
			add_sentence(reader, start, next);
			start = next;
		}
	}
	buf_truncate(&reader->paragraph, 0);
	reader->aside = PART_UNNAMED;
}

/* What follows a list item's marker, or NULL if the line has none. */
static const char *after_marker(const char *line)
{
	static const char *const bullets[] = {"- [ ] ", "- [x] ", "- [X] ", "* [ ] ", "* [x] ",
					      "[ ] ",   "[x] ",   "☐ ",     "- ",     "* ",
					      "+ ",     "• ",     "– "};
	const char *number = text_starts(line, "Step ") ? line + strlen("Step ") : line;
	const char *end = number + strspn(number, "0123456789");

	if (end > number && *end && strchr(number > line ? ".):" : ".)", *end) && end[1] == ' ')
		return end + 2;
	for (size_t i = 0; i < COUNT_OF(bullets); i++) {
		if (text_starts(line, bullets[i]))
			return line + strlen(bullets[i]);
	}
	return NULL;
}

/* Prose before the steps describes them. Under a title it may also say what to start from. */
static void begin_steps(struct reader *reader)
{
	cJSON *sentences = json_get(reader->found, "sentences");
	cJSON *roles = json_get(reader->found, "roles");

	if (reader->steps_began)
		return;
	reader->steps_began = true;
	for (int i = 0; i < cJSON_GetArraySize(roles); i++) {
		cJSON *role = cJSON_GetArrayItem(roles, i);

		if (!text_equals(role->valuestring, "does"))
			continue;
		if (reader->may_introduce) {
			json_append(reader->found, "notes",
				    cJSON_DetachItemFromArray(sentences, i));
			cJSON_DeleteItemFromArray(roles, i--);
		} else if (json_get(reader->found, "title") &&
			   !prose_claim(cJSON_GetArrayItem(sentences, i)->valuestring)) {
			cJSON_SetValuestring(role, "given");
		}
	}
}

static void start_section(struct reader *reader, enum part part, bool under_heading)
{
	end_paragraph(reader);
	reader->section = part == PART_TITLE ? PART_UNNAMED : part;
	reader->section_start = count_found(reader);
	reader->under_heading = under_heading;
	reader->own_numbers = false;
	if (part == PART_STEPS)
		begin_steps(reader);
}

/* The next number of the steps' list ends whatever section has interrupted it. */
static void start_item(struct reader *reader, const char *line)
{
	long number = strtol(line + (text_starts(line, "Step ") ? strlen("Step ") : 0), NULL, 10);

	end_paragraph(reader);
	reader->own_numbers |= number == 1 && count_found(reader) == reader->section_start;
	if (number == reader->last_step + 1 && !reader->own_numbers)
		reader->section = PART_STEPS;
	if (reader->section > PART_STEPS)
		return;
	begin_steps(reader);
	if (number > 0)
		reader->last_step = number;
}

static void read_heading(struct reader *reader, const char *heading)
{
	enum part part = label_part(heading);

	start_section(reader, part, true);
	if (part == PART_UNNAMED && !json_get(reader->found, "title"))
		json_set_string(reader->found, "title", heading);
}

static void read_blank(struct reader *reader)
{
	end_paragraph(reader);
	json_free_indirect(&reader->columns);
	if ((reader->section == PART_GIVEN || reader->section == PART_NOTE) &&
	    !reader->under_heading && count_found(reader) > reader->section_start)
		reader->section = PART_UNNAMED;
}

/* In a list item, "Title: Hello" is something to fill in, so only an expectation is a label. */
static void read_text(struct reader *reader, const char *line)
{
	const char *item = after_marker(line);
	const char *rest = NULL;
	enum part part = label_read(item ? item : line, &rest);
	bool heads_page = !reader->steps_began && !json_get(reader->found, "title");

	if ((item && part != PART_EXPECTS) || (part == PART_TITLE && (!heads_page || !*rest)))
		part = PART_UNNAMED;
	if (item)
		start_item(reader, line);
	else if (part || (reader->aside && isupper((unsigned char)*line)))
		end_paragraph(reader);
	if (part == PART_UNNAMED) {
		buf_format(&reader->paragraph, "%s\n", item ? item : line);
	} else if (part == PART_TITLE) {
		json_set_string(reader->found, "title", rest);
	} else if (!*rest) {
		start_section(reader, part, false);
	} else {
		reader->aside = part;
		buf_format(&reader->paragraph, "%s\n", part == PART_NOTE ? line : rest);
	}
}

static cJSON *cells_of(const char *row)
{
	AUTO_FREE char *text = xstrdup(row + 1);
	cJSON *cells = cJSON_CreateArray();
	char *rest = text;

	for (const char *raw; (raw = strsep(&rest, "|")) && (rest || *raw);) {
		AUTO_FREE char *cell = text_collapse(raw);

		cJSON_AddItemToArray(cells, cJSON_CreateString(cell));
	}
	return cells;
}

/* Columns such as "Action" and "Expected result" hold sentences. Any other holds data. */
static void read_row(struct reader *reader, const char *row)
{
	AUTO_JSON cJSON *cells = cells_of(row);
	const cJSON *column = json_first(reader->columns);

	end_paragraph(reader);
	if (!reader->columns) {
		reader->columns = json_steal(&cells);
		return;
	}
	for (const cJSON *cell = json_first(cells); cell && column;
	     cell = cell->next, column = column->next) {
		const char *text = cell->valuestring;
		enum part part = label_part(column->valuestring);
		bool is_data = part == PART_UNNAMED || part >= PART_NOTE;

		if (!text[strspn(text, "0123456789.-: ")])
			continue;
		if (part == PART_STEPS)
			begin_steps(reader);
		reader->aside = is_data ? PART_NOTE : part;
		buf_format(&reader->paragraph, "%s%s%s\n", is_data ? column->valuestring : "",
			   is_data ? ": " : "", text);
		end_paragraph(reader);
	}
}

static void read_line(struct reader *reader, const char *line)
{
	size_t hashes = strspn(line, "#");

	if (text_starts(line, "```") || text_starts(line, "~~~")) {
		end_paragraph(reader);
		reader->in_code = !reader->in_code;
	} else if (reader->in_code || *line == '>') {
		end_paragraph(reader);
		line += strspn(line, "> ");
		json_append(reader->found, "notes", cJSON_CreateString(line));
	} else if (hashes && line[hashes] == ' ') {
		read_heading(reader, line + hashes + 1);
	} else if (*line == '|') {
		read_row(reader, line);
	} else if (!line[strspn(line, "-=")]) {
		read_blank(reader);
	} else {
		read_text(reader, line);
	}
}

/* A first line with no full stop is a title if it is underlined, or set off from sentences. */
static char *take_title(struct reader *reader, char *text)
{
	char *start = text + strspn(text, " \t\n");
	size_t length = strcspn(start, "\n");
	AUTO_FREE char *raw = xstrndup(start, length);
	AUTO_FREE char *line = text_collapse(raw);
	char *next = start + length + (start[length] == '\n');
	const char *rest;

	if (!*line || length > LONGEST_TITLE || strchr("#>|`~", *line) || after_marker(line) ||
	    label_read(line, &rest) || strchr(".!?:", line[strlen(line) - 1]) ||
	    strstr(line, "{{") || strstr(line, "://"))
		return text;
	bool is_underlined = text_starts(next, "===") || text_starts(next, "---");
	bool is_set_off = next[strspn(next, " \t")] == '\n' &&
			  (strpbrk(next, ".:") || after_marker(next + strspn(next, " \t\n")));
	if (!is_underlined && !is_set_off)
		return text;
	json_set_string(reader->found, "title", line);
	return next;
}

static void blank_comments(char *text)
{
	for (char *start, *end; (start = strstr(text, "<!--")) && (end = strstr(start, "-->"));)
		memset(start, ' ', end + strlen("-->") - start);
}

cJSON *sentences_read(const char *body, bool may_introduce)
{
	AUTO_FREE char *lines = xstrdup(body);
	struct reader reader = {
		.found = json_build("{notes:[], sentences:[], roles:[]}"),
		.may_introduce = may_introduce,
	};

	blank_comments(lines);
	char *rest = take_title(&reader, lines);
	for (const char *raw; (raw = strsep(&rest, "\n"));) {
		AUTO_FREE char *line = text_collapse(raw);

		read_line(&reader, line);
	}
	end_paragraph(&reader);
	buf_release(&reader.paragraph);
	cJSON_Delete(reader.columns);
	return reader.found;
}
