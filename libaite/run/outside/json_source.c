#include "run/outside/json_source.h"

#include <ctype.h>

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
	const char *digits = value + (*value == '-');

	/* cJSON also takes "007" and "1.", which JSON does not. */
	if (cJSON_IsNumber(parsed))
		return isdigit((unsigned char)digits[0]) && !text_ends(value, ".") &&
		       !(digits[0] == '0' && isdigit((unsigned char)digits[1]));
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

const char *json_source_next_number(const char *text, size_t *length)
{
	for (bool in_string = false; *text; text++) {
		if (*text == '"') {
			in_string = !in_string;
		} else if (*text == '\\' && text[1]) {
			text++;
		} else if (!in_string && (*text == '-' || isdigit((unsigned char)*text))) {
			*length = strspn(text, "+-.0123456789eE");
			return text;
		}
	}
	return NULL;
}
