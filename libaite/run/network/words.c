#include "run/network/words.h"

#include <ctype.h>

enum {
	MOST_LABELLED = 2000
};

/* A time or an amount is one word, or its pieces would pass for small ids. */
static bool is_in_word(const char *start, const char *at)
{
	unsigned char byte = (unsigned char)*at;

	if (byte == '.' || byte == ':')
		return at > start && isdigit((unsigned char)at[-1]) &&
		       isdigit((unsigned char)at[1]);
	return isalnum(byte) || byte == '_' || byte == '-' || byte >= 0x80;
}

cJSON *words_in(const char *text)
{
	cJSON *words = cJSON_CreateArray();

	for (const char *end = text; *text; text = *end ? end + 1 : end) {
		for (end = text; is_in_word(text, end);)
			end++;
		AUTO_FREE char *word = xstrndup(text, (size_t)(end - text));
		/* These name nothing. */
		if (*word && !text_has_word("true false null", word))
			cJSON_AddItemToArray(words, cJSON_CreateString(word));
	}
	return words;
}

cJSON *words_by_label(const cJSON *words)
{
	if (cJSON_GetArraySize(words) > MOST_LABELLED)
		return NULL;
	cJSON *labelled = cJSON_CreateObject();
	JSON_EACH (word, words) {
		const char *label = word->valuestring;
		bool is_first = word->next && !json_get(labelled, label);

		json_set_string(labelled, label, is_first ? word->next->valuestring : "");
	}
	return labelled;
}

bool word_is_number(const char *word)
{
	return !word[strspn(word, "0123456789")];
}
