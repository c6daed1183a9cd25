/* JSON to text. cJSON's own printer would round numbers. */
#include "core/base/json_number.h"

enum {
	ON_ONE_LINE = -1
};

static void add_escape(struct buf *out, char c)
{
	static const char meanings[] = "\"\\\b\f\n\r\t";
	static const char letters[] = "\"\\bfnrt";
	const char *meaning = strchr(meanings, c);

	if (meaning)
		buf_format(out, "\\%c", letters[meaning - meanings]);
	else
		buf_format(out, "\\u%04x", c);
}

static void add_string(struct buf *out, const char *text)
{
	buf_add_char(out, '"');
	while (text && *text) {
		size_t plain = 0;

		while ((unsigned char)text[plain] >= ' ' && text[plain] != '"' &&
		       text[plain] != '\\')
			plain++;
		buf_add(out, text, plain);
		text += plain;
		if (*text)
			add_escape(out, *text++);
	}
	buf_add_char(out, '"');
}

static void add_line_break(struct buf *out, int depth)
{
	if (depth != ON_ONE_LINE)
		buf_format(out, "\n%*s", 2 * depth, "");
}

static void add_value(struct buf *out, const cJSON *value, int depth);

static void add_children(struct buf *out, const cJSON *value, int depth)
{
	bool object = cJSON_IsObject(value);
	int inner = depth == ON_ONE_LINE ? depth : depth + 1;

	buf_add_char(out, object ? '{' : '[');
	JSON_EACH (item, value) {
		add_line_break(out, inner);
		if (object) {
			add_string(out, item->string);
			buf_add_text(out, depth == ON_ONE_LINE ? ":" : ": ");
		}
		add_value(out, item, inner);
		if (item->next)
			buf_add_char(out, ',');
		else
			add_line_break(out, depth);
	}
	buf_add_char(out, object ? '}' : ']');
}

static void add_value(struct buf *out, const cJSON *value, int depth)
{
	if (cJSON_IsString(value))
		add_string(out, value->valuestring);
	else if (cJSON_IsNumber(value))
		json_number_print(out, value);
	else if (cJSON_IsObject(value) || cJSON_IsArray(value))
		add_children(out, value, depth);
	else if (cJSON_IsBool(value))
		buf_add_text(out, cJSON_IsTrue(value) ? "true" : "false");
	else
		buf_add_text(out, "null");
}

char *json_print(const cJSON *value)
{
	AUTO_BUF struct buf out = {0};

	add_value(&out, value, ON_ONE_LINE);
	return text_from_bytes(out.data, out.length);
}

char *json_print_indented(const cJSON *value)
{
	AUTO_BUF struct buf out = {0};

	add_value(&out, value, 0);
	buf_add_char(&out, '\n');
	return text_from_bytes(out.data, out.length);
}

char *json_as_text(const cJSON *value)
{
	return value && value->valuestring ? xstrdup(value->valuestring) : json_print(value);
}

void json_quote(struct buf *out, const char *text)
{
	AUTO_JSON cJSON *string = cJSON_CreateString(text);
	AUTO_FREE char *quoted = json_print(string);

	buf_add_text(out, quoted);
}
