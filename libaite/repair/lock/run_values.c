#include "repair/lock/run_values.h"

#include <ctype.h>

enum {
	UNMISTAKABLE_BYTES = 6,
	RUNID_LENGTH = 8,
};

char *run_values_new_id(void)
{
	char *id = text_random(RUNID_LENGTH);

	while (!strpbrk(id, "0123456789")) {
		free(id);
		id = text_random(RUNID_LENGTH);
	}
	return id;
}

static bool is_word_byte(char c)
{
	return isalnum((unsigned char)c) || (unsigned char)c >= 0x80;
}

char *run_values_find_id(const char *text)
{
	for (const char *at = text; *at; at++) {
		if (!islower((unsigned char)*at) || (at > text && is_word_byte(at[-1])))
			continue;
		size_t length = strspn(at, "abcdefghijklmnopqrstuvwxyz0123456789");
		if (length == RUNID_LENGTH && !is_word_byte(at[length]) &&
		    strcspn(at, "0123456789") < length)
			return xstrndup(at, length);
	}
	return NULL;
}

/* How much of `text` spells the value, in any letter case and with or without %XX; 0 if none. */
static size_t spelling_length(const char *text, const char *value)
{
	const char *at = text;

	for (; *value; value++) {
		char escaped[4];

		if (tolower((unsigned char)*at) == tolower((unsigned char)*value)) {
			at++;
			continue;
		}
		if (*at != '%')
			return 0;
		snprintf(escaped, sizeof(escaped), "%%%02X", (unsigned char)*value);
		if (strncasecmp(at, escaped, 3) != 0)
			return 0;
		at += 3;
	}
	return (size_t)(at - text);
}

static const char *variable_at(const cJSON *values, const char *text, const char *at,
			       size_t *longest)
{
	const char *name = NULL;

	*longest = 0;
	JSON_EACH (value, values) {
		size_t length = cJSON_IsString(value) ? spelling_length(at, value->valuestring) : 0;
		bool stands_alone =
			(at == text || !is_word_byte(at[-1])) && !is_word_byte(at[length]);

		if (length > *longest && (stands_alone || length >= UNMISTAKABLE_BYTES)) {
			*longest = length;
			name = value->string;
		}
	}
	return name;
}

char *run_values_hide(const cJSON *values, const char *text)
{
	struct buf out = {0};

	for (const char *at = text; *at;) {
		size_t length;
		const char *name = variable_at(values, text, at, &length);

		if (name)
			buf_format(&out, "{{%s}}", name);
		else
			buf_add_char(&out, *at);
		at += name ? length : 1;
	}
	return buf_detach(&out);
}

void run_values_hide_in(const cJSON *values, const struct mask *mask, cJSON *descriptor)
{
	JSON_EACH (field, descriptor) {
		if (!cJSON_IsString(field) ||
		    text_has_word("kind tag role type lang xpath", field->string))
			continue;
		AUTO_FREE char *masked = mask_text(mask, field->valuestring);
		AUTO_FREE char *hidden = run_values_hide(values, masked);
		cJSON_SetValuestring(field, hidden);
	}
}
