#include "core/web/body_fields.h"

#include "core/base/url.h"

enum {
	MOST_FIELDS = 40,
	LONGEST_NAME = 40,
	LONGEST_BODY = 256 * 1024,
};

static const char LETTERS[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_-.[]$:";

static cJSON *parse(const char *body)
{
	struct error not_json;

	if (*body == '{')
		return json_parse(body, strlen(body), &not_json);
	return strchr(body, '=') && !strpbrk(body, " \r\n") ? url_query_parse(body) : NULL;
}

/* Anything else is data that serves as a key, such as an address or a token. */
static char *plain_name(const char *name)
{
	AUTO_BUF struct buf plain = {0};

	for (const char *at = name; *at; at++) {
		if (strchr(LETTERS, *at))
			buf_add_char(&plain, *at);
		else if (*at < '0' || *at > '9')
			return NULL;
	}
	return plain.length && strlen(name) <= LONGEST_NAME ? buf_detach(&plain) : NULL;
}

static int by_name(const void *a, const void *b)
{
	return strcmp(*(char *const *)a, *(char *const *)b);
}

char *body_fields(const char *body)
{
	AUTO_JSON cJSON *fields = body && strlen(body) <= LONGEST_BODY ? parse(body) : NULL;
	char *names[MOST_FIELDS];
	struct buf sorted = {0};
	size_t count = 0;

	if (cJSON_GetArraySize(fields) > MOST_FIELDS)
		return NULL;
	JSON_EACH (field, fields) {
		names[count] = plain_name(field->string);
		count += names[count] != NULL;
	}
	qsort((void *)names, count, sizeof(*names), by_name);
	for (size_t i = 0; i < count; i++) {
		if (!text_has_word(buf_text(&sorted), names[i]))
			buf_format(&sorted, "%s%s", sorted.length ? " " : "", names[i]);
		free(names[i]);
	}
	return sorted.data;
}

static bool has_field_beyond(const char *fields, const char *others)
{
	for (const char *at = fields; *at; at += *at == ' ') {
		AUTO_FREE char *name = xstrndup(at, strcspn(at, " "));

		if (!text_has_word(others, name))
			return true;
		at += strlen(name);
	}
	return false;
}

bool body_fields_conflict(const char *one, const char *other)
{
	return one && other && has_field_beyond(one, other) && has_field_beyond(other, one);
}
