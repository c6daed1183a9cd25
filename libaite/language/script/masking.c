#include "language/script/masking.h"

#include <ctype.h>
#include <strings.h>

#include "language/script/grammar.h"

static bool is_key(const char *word)
{
	for (const struct verb *verb = verb_table; verb->name; verb++) {
		AUTO_FREE char *keys = verb_keys(verb);

		if (text_has_word(keys, word))
			return true;
	}
	return false;
}

static bool follows(const char *text, size_t start, const char *before)
{
	size_t length = strlen(before);

	return start >= length && strncmp(text + start - length, before, length) == 0;
}

static bool opens_line(const char *text, size_t start)
{
	while (start && text[start - 1] == ' ')
		start--;
	return !start || text[start - 1] == '\n';
}

/* A word of the language that is the secret itself must also stand where the grammar puts it. */
static bool is_syntax(const struct mask *mask, const char *text, size_t start, size_t end)
{
	size_t first = start;
	size_t last = start;

	(void)mask;
	while (first && isalpha((unsigned char)text[first - 1]))
		first--;
	while (isalpha((unsigned char)text[last]))
		last++;
	if (last < end)
		return false;
	AUTO_FREE char *word = xstrndup(text + first, last - first);
	const char *colon = text + last + (text[last] == '~');
	const struct verb *verb = verb_find(word);
	bool is_part = last - first > end - start;

	if (text_has_word(grammar_roles, word) && (is_part || follows(text, first, "role:")))
		return true;
	if (text_has_word(GRAMMAR_STATES, word) && (is_part || follows(text, first, "is:")))
		return true;
	if (verb && text_equals(verb->name, word) &&
	    (is_part || (opens_line(text, first) && text[last] == ' ')))
		return true;
	return *colon == ':' && isgraph((unsigned char)colon[1]) && is_key(word);
}

char *mask_script(const struct mask *mask, const char *text)
{
	return mask_text_but(mask, text, is_syntax);
}

static bool is_plain_word(const char *word)
{
	bool is_capitals = true;
	bool is_small = true;

	for (const char *at = word; *at; at++) {
		is_capitals &= isupper((unsigned char)*at) != 0;
		is_small &= at == word ? isalpha((unsigned char)*at) != 0
				       : islower((unsigned char)*at) != 0;
	}
	return is_capitals || is_small;
}

static bool is_wording(const struct mask *mask, const char *text, size_t start, size_t end)
{
	AUTO_FREE char *word = xstrndup(text + start, end - start);
	AUTO_JSON cJSON *secrets = mask_list(mask);
	bool is_quoted = start && strchr("\"'`", text[start - 1]) && text[end] == text[start - 1];
	bool is_word = false;

	if (is_quoted && json_list_has(secrets, word))
		return false;
	JSON_EACH (secret, secrets)
		is_word |= strcasecmp(secret->valuestring, word) == 0 &&
			   is_plain_word(secret->valuestring);
	return is_word;
}

char *mask_prose(const struct mask *mask, const char *text)
{
	return mask_text_but(mask, text, is_wording);
}
