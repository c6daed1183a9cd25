#include "write/editor/manual.h"

#include "core/base/file.h"
#include "language/script/lexer.h"

enum {
	PAGE_MAX_BYTES = 1024 * 1024,
	MOST_PASSAGES = 4,
};

enum fit {
	FIT_NONE,
	FIT_MENTIONED,
	FIT_IN_LEAD,
	FIT_DEFINED, /* a row's first cell, or a paragraph's first words, start with it */
};

/* An editor could not follow them. */
static char *without_links(const char *text)
{
	struct buf out = {0};

	for (const char *middle; (middle = strstr(text, "](")) && strchr(middle, ')');) {
		const char *open = text_last_byte(text, '[', middle - text);
		const char *label = open ? open + 1 : text;

		buf_add(&out, text, open ? open - text : 0);
		buf_add(&out, label, middle - label);
		text = strchr(middle, ')') + 1;
	}
	buf_add_text(&out, text);
	return buf_detach(&out);
}

static void add_passage(cJSON *manual, const char *lead, const char *text)
{
	AUTO_FREE char *plain = without_links(text);

	cJSON_AddItemToArray(manual, json_build("{lead:%s, text:%s}", lead, plain));
}

/* "| `keys:each` | `type` | Leaves… |" reads "`keys:each` — `type` — Leaves…". */
static void add_row(cJSON *manual, const char *row)
{
	AUTO_BUF struct buf text = {0};
	AUTO_FREE char *lead = NULL;

	for (const char *end; (end = strstr(row + 1, " |")); row = end + 1) {
		if (!lead)
			lead = xstrndup(row + 1, end - row - 1);
		buf_format(&text, "%s%.*s", text.length ? " —" : "", (int)(end - row - 1), row + 1);
	}
	if (lead)
		add_passage(manual, lead, buf_text(&text) + 1);
}

static void end_paragraph(cJSON *manual, struct buf *paragraph)
{
	const char *text = buf_text(paragraph);
	AUTO_FREE char *lead = xstrndup(text, *text == '`' ? strcspn(text + 1, "`") + 2 : 0);

	if (*text)
		add_passage(manual, lead, text);
	buf_truncate(paragraph, 0);
}

static void read_page(cJSON *manual, const char *text)
{
	AUTO_BUF struct buf paragraph = {0};
	bool in_example = false;

	for (struct span span; line_next(&text, &span);) {
		AUTO_FREE char *line = span_text(span);
		bool is_fence = text_starts(line, "```");

		in_example ^= is_fence;
		if (in_example || is_fence || strchr("#|", *line))
			end_paragraph(manual, &paragraph);
		else
			buf_format(&paragraph, "%s ", line);
		if (!in_example && *line == '|')
			add_row(manual, line);
	}
	end_paragraph(manual, &paragraph);
}

cJSON *manual_read(void)
{
	static const char *const pages[] = {"reference/language.md", "guides/mocks.md",
					    "reference/surroundings.md"};
	AUTO_FREE char *folder = path_installed("share/aite/share/manual");
	cJSON *manual = cJSON_CreateArray();

	for (size_t i = 0; i < COUNT_OF(pages); i++) {
		AUTO_FREE char *path = path_join(folder, pages[i]);
		AUTO_BUF struct buf text = {0};
		struct error missing;

		if (file_read(path, PAGE_MAX_BYTES, &text, &missing) == 0)
			read_page(manual, buf_text(&text));
	}
	return manual;
}

static bool starts_with_word(const char *text, const char *word)
{
	size_t length = strlen(word);

	return strncasecmp(text, word, length) == 0 &&
	       (word[length - 1] == ':' || strchr(" `", text[length]));
}

/* Only what is between backticks counts. */
static enum fit fit_in(const char *text, const char *word)
{
	enum fit fit = FIT_NONE;
	bool in_code = false;

	for (const char *at = text; *at; at++) {
		in_code ^= *at == '`';
		if (!in_code || !strchr("` ", *at) || !starts_with_word(at + 1, word))
			continue;
		if (*at == '`')
			return FIT_DEFINED;
		fit = FIT_IN_LEAD;
	}
	return fit;
}

static enum fit fit_of(const cJSON *passage, const char *word)
{
	enum fit fit = fit_in(json_text(passage, "lead"), word);

	return fit ? fit : fit_in(json_text(passage, "text"), word) ? FIT_MENTIONED : FIT_NONE;
}

char *manual_entry(const cJSON *manual, const char *word)
{
	struct buf entry = {0};
	enum fit best = FIT_MENTIONED;
	int count = 0;

	JSON_EACH (passage, *word ? manual : NULL) {
		enum fit fit = fit_of(passage, word);

		if (fit > best) {
			best = fit;
			count = 0;
			buf_truncate(&entry, 0);
		}
		if (fit == best && count++ < MOST_PASSAGES)
			buf_format(&entry, "%s%s", entry.length ? "\n\n" : "",
				   json_text(passage, "text"));
	}
	return count ? buf_detach(&entry) : NULL;
}
