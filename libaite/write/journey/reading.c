#include "write/journey/reading.h"

#include <ctype.h>

#include "write/journey/prose.h"

enum {
	SHORTEST_STEM = 3
};

/* Words that a message has around its meaning. */
static const char fillers[] = "a an the this that it its your you is are was were be been has have "
			      "had there now yet of to in on for with and s successfully";

static bool is_letter(const char *at)
{
	return isalnum((unsigned char)*at) || (unsigned char)*at >= 0x80;
}

/* A number keeps its marks and its sign, and a word its apostrophe before a "t". */
static bool continues_word(const char *text, const char *at)
{
	bool follows_letter = at > text && is_letter(at - 1);

	if (*at == '-')
		return !follows_letter && isdigit((unsigned char)at[1]);
	if (*at == '.' || *at == ',')
		return follows_letter && isdigit((unsigned char)at[-1]) &&
		       isdigit((unsigned char)at[1]);
	return is_letter(at) || (follows_letter && text_starts(at, "'t"));
}

static cJSON *words_of(const char *text)
{
	cJSON *words = cJSON_CreateArray();

	for (const char *at = text; *at;) {
		const char *end = at;

		/* General punctuation, such as curly quotes and dashes, is three bytes long. */
		while (continues_word(text, end) && !text_starts(end, "\xE2\x80"))
			end++;
		AUTO_FREE char *word = xstrndup(at, end - at);
		if (*word)
			cJSON_AddItemToArray(words, cJSON_CreateString(word));
		else
			text_next(&end);
		at = end;
	}
	return words;
}

/* Equal for "delete", "deleted" and "deletion", for "star" and "starred", and so on. */
static char *stem_of(const char *word)
{
	static const char *const endings[] = {"ies", "ied", "ing", "ion", "ed",
					      "es",  "s",   "e",   "y"};
	char *stem = text_fold(word);
	size_t length = strlen(stem);

	if (strpbrk(stem, "0123456789"))
		return stem;
	for (size_t i = 0; i < COUNT_OF(endings); i++) {
		if (text_ends(stem, endings[i]) && length >= strlen(endings[i]) + SHORTEST_STEM) {
			length -= strlen(endings[i]);
			break;
		}
	}
	if (length > SHORTEST_STEM && stem[length - 1] == stem[length - 2])
		length--;
	stem[length] = '\0';
	return stem;
}

static bool has_form_of(const char *wording, const char *word)
{
	AUTO_JSON cJSON *words = words_of(wording);
	AUTO_FREE char *wanted = stem_of(word);

	JSON_EACH (other, words) {
		AUTO_FREE char *stem = stem_of(other->valuestring);

		if (text_equals(stem, wanted))
			return true;
	}
	return false;
}

static bool is_filler(const char *word)
{
	AUTO_FREE char *folded = text_fold(word);

	return text_has_word(fillers, folded);
}

static bool is_said(const char *wording, const char *sentence, const char *word)
{
	if (!word[strspn(word, "0123456789.,")])
		return prose_has_number(wording, word);
	if (prose_denies(word))
		return prose_denies(sentence) || prose_has(sentence, word) ||
		       prose_has_number(sentence, "0");
	return has_form_of(wording, word);
}

char *reading_new_word(const char *wording, const char *sentence, const char *text)
{
	AUTO_JSON cJSON *words = words_of(text);
	bool means_something = false;

	JSON_EACH (word, words) {
		if (is_filler(word->valuestring))
			continue;
		if (!is_said(wording, sentence, word->valuestring))
			return xstrdup(word->valuestring);
		means_something = true;
	}
	return means_something ? NULL : xstrdup(text);
}

bool reading_shares_word(const char *wording, const char *text)
{
	AUTO_JSON cJSON *words = words_of(text);

	JSON_EACH (word, words) {
		if (!is_filler(word->valuestring) && has_form_of(wording, word->valuestring))
			return true;
	}
	return false;
}

cJSON *reading_proper_names(const char *claim)
{
	AUTO_JSON cJSON *words = words_of(claim);
	cJSON *names = cJSON_CreateArray();

	JSON_EACH (word, words) {
		if (word != json_first(words) && isupper((unsigned char)*word->valuestring) &&
		    word->valuestring[1] && !is_filler(word->valuestring))
			cJSON_AddItemToArray(names, json_copy(word));
	}
	return names;
}

/* "One" is as often a pronoun: "the new one", "one of them". */
static bool counts_one(const char *claim)
{
	return prose_has_cue(claim, "is one|has one|have one|shows one|lists one|only one|just one|"
				    "exactly one|by one|be one|see one|contains one") &&
	       !prose_has_cue(claim, "one of|one more|one less|one fewer");
}

cJSON *reading_amounts(const char *claim)
{
	static const char *const names[] = {"two",   "three", "four", "five",   "six",   "seven",
					    "eight", "nine",  "ten",  "eleven", "twelve"};
	cJSON *amounts = prose_numbers(claim);

	if (counts_one(claim))
		cJSON_AddItemToArray(amounts, cJSON_CreateString("1"));
	for (size_t i = 0; i < COUNT_OF(names); i++) {
		AUTO_FREE char *digits = xformat("%zu", i + 2);
		AUTO_FREE char *compound = xformat("the %s|%s-factor", names[i], names[i]);

		if (prose_has_cue(claim, names[i]) && !prose_has_cue(claim, compound))
			cJSON_AddItemToArray(amounts, cJSON_CreateString(digits));
	}
	return amounts;
}

cJSON *reading_names(const char *claim)
{
	AUTO_JSON cJSON *words = words_of(claim);
	cJSON *names = cJSON_CreateArray();

	JSON_EACH (word, words) {
		const char *next = word->next ? word->next->valuestring : "";

		if (text_has_word("says reads titled named called", word->valuestring) &&
		    isupper((unsigned char)*next) && next[1] && !is_filler(next))
			cJSON_AddItemToArray(names, cJSON_CreateString(next));
	}
	return names;
}

bool reading_implies_absence(const char *claim)
{
	return prose_has_cue(claim, "deleted|removed|cleared|empty|vanishes|closes|dismissed|"
				    "signed out|logged out") &&
	       !prose_has_cue(claim, "says|shows|reads|displays|message|notice|see|sees");
}
