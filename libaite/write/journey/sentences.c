#include "write/journey/sentences.h"

#include <ctype.h>

#include "write/journey/prose.h"

struct reader {
	cJSON *found;
	struct buf paragraph; /* its lines, each ending in a line feed */
	bool may_introduce;
	bool in_code;
};

static void add_sentence(cJSON *found, const char *start, const char *end)
{
	AUTO_FREE char *raw = xstrndup(start, end - start);
	AUTO_FREE char *sentence = text_collapse(raw);

	if (sentence[strspn(sentence, ".!?-_*=: ")])
		json_append(found, "sentences", cJSON_CreateString(sentence));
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
			add_sentence(reader->found, start, next);
			start = next;
		}
	}
	buf_truncate(&reader->paragraph, 0);
}

/* What follows a list item's marker, or NULL if the line has none. */
static const char *after_marker(const char *line)
{
	static const char *const bullets[] = {"- [ ] ", "- [x] ", "- ", "* ", "+ ", "• ", "– "};
	size_t digits = strspn(line, "0123456789");

	if (digits && (text_starts(line + digits, ". ") || text_starts(line + digits, ") ")))
		return line + digits + 2;
	for (size_t i = 0; i < COUNT_OF(bullets); i++) {
		if (text_starts(line, bullets[i]))
			return line + strlen(bullets[i]);
	}
	return NULL;
}

static void start_item(struct reader *reader)
{
	cJSON *sentences = json_get(reader->found, "sentences");

	end_paragraph(reader);
	while (reader->may_introduce && json_first(sentences))
		json_append(reader->found, "notes", cJSON_DetachItemFromArray(sentences, 0));
	reader->may_introduce = false;
}

static void read_heading(struct reader *reader, const char *heading)
{
	end_paragraph(reader);
	if (!json_get(reader->found, "title"))
		json_set_string(reader->found, "title", heading);
}

static void read_line(struct reader *reader, const char *line)
{
	const char *item = after_marker(line);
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
	} else if (!*line) {
		end_paragraph(reader);
	} else {
		if (item)
			start_item(reader);
		buf_format(&reader->paragraph, "%s\n", item ? item : line);
	}
}

static void blank_comments(char *text)
{
	for (char *start, *end; (start = strstr(text, "<!--")) && (end = strstr(start, "-->"));)
		memset(start, ' ', end + strlen("-->") - start);
}

cJSON *sentences_read(const char *body, bool may_introduce)
{
	AUTO_FREE char *lines = xstrdup(body);
	char *rest = lines;
	struct reader reader = {
		.found = json_build("{notes:[], sentences:[]}"),
		.may_introduce = may_introduce,
	};

	blank_comments(lines);
	for (const char *raw; (raw = strsep(&rest, "\n"));) {
		AUTO_FREE char *line = text_collapse(raw);

		read_line(&reader, line);
	}
	end_paragraph(&reader);
	buf_release(&reader.paragraph);
	return reader.found;
}
