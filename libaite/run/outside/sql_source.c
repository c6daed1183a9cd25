#include "run/outside/sql_source.h"

/* Stands where a variable was. It is never part of UTF-8. */
#define HOLE "\xFF"

static int leave_hole(struct buf *out, const char *value, void *fillings, struct error *err)
{
	(void)err;
	buf_add_text(out, HOLE);
	cJSON_AddItemToArray(fillings, cJSON_CreateString(value));
	return 0;
}

static size_t length_through(const char *text, size_t skip, const char *closer)
{
	const char *end = strstr(text + skip, closer);

	return end ? end - text + strlen(closer) : strlen(text);
}

/* Of the literal, quoted name or comment at text; anything else goes by the byte. */
static size_t token_length(const char *text)
{
	size_t length = 0;

	if (text_starts(text, "--"))
		return length_through(text, 2, "\n");
	if (text_starts(text, "/*"))
		return length_through(text, 2, "*/");
	if (*text == '[')
		return length_through(text, 1, "]");
	if (!strchr("'\"`", *text))
		return 1;
	while (text[length] == *text) /* a doubled quote goes on */
		length += length_through(text + length, 1, (char[]){*text, 0});
	return length;
}

/* The token's text with its holes filled and, for a literal, its quotes undone. */
static char *fill(const char *token, size_t length, cJSON *fillings)
{
	struct buf text = {0};
	size_t quote = *token == '\'';

	for (size_t at = quote; at + quote < length; at++) {
		if (token[at] == *HOLE && fillings->child) {
			buf_add_text(&text, fillings->child->valuestring);
			cJSON_DeleteItemFromArray(fillings, 0);
		} else {
			buf_add_char(&text, token[at]);
			at += token[at] == '\'';
		}
	}
	return buf_detach(&text);
}

char *sql_source_expand(struct variables *variables, const char *template, cJSON *values,
			struct error *err)
{
	AUTO_JSON cJSON *fillings = cJSON_CreateArray();
	AUTO_FREE char *holed =
		variables_expand_with(variables, template, leave_hole, fillings, err);
	AUTO_BUF struct buf sql = {0};
	size_t length;

	if (!holed)
		return NULL;
	for (const char *token = holed; *token; token += length) {
		length = token_length(token);
		if (!memchr(token, *HOLE, length)) {
			buf_add(&sql, token, length);
			continue;
		}
		bool quoted = *token == '\'' && token[length - 1] == '\'';
		if (!quoted && *token != *HOLE) {
			error_set(err, EXIT_INVALID,
				  "in SQL a variable stands alone or inside 'single quotes'");
			err->code = "E003";
			return NULL;
		}
		AUTO_FREE char *text = fill(token, length, fillings);
		cJSON_AddItemToArray(values, json_build("{text:%s, quoted:%b}", text, quoted));
		buf_format(&sql, " ?%d ", cJSON_GetArraySize(values));
	}
	return buf_detach(&sql);
}
