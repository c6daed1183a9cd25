#include "run/outside/json_source.h"

#include <ctype.h>

#include "core/base/json_number.h"

enum place {
	IN_CODE,
	IN_STRING,
	IN_ESCAPE,
	IN_COMMENT,
};

/* Where the end of text lies. jq's "\(…)" is code inside a string, and nests. */
static enum place place_after(const char *text)
{
	AUTO_BUF struct buf returns = {0}; /* for each open parenthesis, the place it closes into */
	enum place place = IN_CODE;

	for (; *text; text++) {
		if (place == IN_COMMENT) {
			place = *text == '\n' ? IN_CODE : IN_COMMENT;
		} else if (place == IN_STRING) {
			place = *text == '\\' ? IN_ESCAPE : *text == '"' ? IN_CODE : IN_STRING;
		} else if (*text == '(') {
			buf_add_char(&returns, place == IN_ESCAPE ? IN_STRING : IN_CODE);
			place = IN_CODE;
		} else if (place == IN_ESCAPE || *text == '"') {
			place = IN_STRING;
		} else if (*text == ')' && returns.length) {
			place = (enum place)returns.data[returns.length - 1];
			buf_truncate(&returns, returns.length - 1);
		} else if (*text == '#') {
			place = IN_COMMENT;
		}
	}
	return place;
}

static bool is_json_value(const char *value)
{
	struct error malformed;
	AUTO_JSON cJSON *parsed = json_parse(value, strlen(value), &malformed);

	if (cJSON_IsNumber(parsed))
		return json_number_is_valid(value);
	return parsed && !cJSON_IsString(parsed);
}

static int write_value(struct buf *out, const char *value, void *arg, struct error *err)
{
	enum place place = place_after(buf_text(out));
	AUTO_BUF struct buf quoted = {0};

	(void)arg;
	if (place == IN_ESCAPE) {
		error_set(err, EXIT_INVALID, "a variable cannot follow a backslash");
		err->code = "E003";
		return -1;
	}
	json_quote(&quoted, value);
	if (place == IN_STRING)
		buf_add(out, quoted.data + 1, quoted.length - 2);
	else
		buf_add_text(out, place == IN_CODE && is_json_value(value) ? value : quoted.data);
	return 0;
}

char *json_source_expand(struct variables *variables, const char *template, struct error *err)
{
	return variables_expand_with(variables, template, write_value, NULL, err);
}

static bool is_in_word(char c)
{
	return isalnum((unsigned char)c) || c == '_' || c == '.';
}

const char *json_source_next_literal(const char *filter, const char *from, size_t *length)
{
	for (const char *at = from; *at; at += *length ? *length : 1) {
		for (*length = 0; is_in_word(at[*length]);)
			++*length;
		if (!isdigit((unsigned char)*at))
			continue;
		AUTO_FREE char *before = xstrndup(filter, at - filter);
		if (place_after(before) == IN_CODE)
			return at;
	}
	return NULL;
}
