#include "repair/locate/words.h"

#include <ctype.h>
#include <utf8proc.h>

enum {
	LONGEST_TEXT = 600 /* bytes read; a container's text can be a whole page */
};

int32_t word_letter(int32_t codepoint)
{
	if (codepoint < 0x80)
		return isalnum(codepoint) ? tolower(codepoint) : 0;
	utf8proc_category_t category = utf8proc_category(codepoint);
	bool is_letter = category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NO;
	return is_letter ? utf8proc_tolower(codepoint) : 0;
}

static int32_t next_letter(const char **cursor)
{
	return word_letter((unsigned char)**cursor < 0x80 ? *(*cursor)++ : text_next(cursor));
}

static bool is_ideograph(int32_t letter)
{
	return letter >= 0x3040 && letter <= 0x9fff;
}

bool words_has(const struct words *words, uint32_t hash)
{
	if (!(words->present[hash >> 30] >> (hash >> 24 & 63) & 1))
		return false;
	for (int i = 0; i < words->count; i++) {
		if (words->hashes[i] == hash)
			return true;
	}
	return false;
}

void words_add_hash(struct words *words, uint32_t hash)
{
	hash *= 0x9e3779b1U; /* spreads short words over the top bits, which `present` uses */
	words->whole = hash_mix(words->whole, hash) | 1;
	if (words->count == WORDS_MAX || words_has(words, hash))
		return;
	words->present[hash >> 30] |= UINT64_C(1) << (hash >> 24 & 63);
	words->hashes[words->count++] = hash;
}

void words_add_all(struct words *words, const struct words *more)
{
	for (int i = 0; i < more->count; i++)
		words_add_hash(words, more->hashes[i]);
}

void words_add_prose(struct words *words, const char *text)
{
	uint32_t hash = HASH_START;

	for (const char *at = text; *at && at - text < LONGEST_TEXT;) {
		int32_t letter = next_letter(&at);

		if (letter)
			hash = hash_mix(hash, (uint32_t)letter);
		if (hash != HASH_START && (!letter || is_ideograph(letter))) {
			words_add_hash(words, hash);
			hash = HASH_START;
		}
	}
	if (hash != HASH_START)
		words_add_hash(words, hash);
}

/* Digits between letters, as in a build's hash; "col2" and "2xl" are names. */
static bool looks_generated(const char *piece, size_t length)
{
	int changes = 0;

	for (size_t i = 1; i < length; i++)
		changes +=
			!isdigit((unsigned char)piece[i]) != !isdigit((unsigned char)piece[i - 1]);
	return changes >= 2;
}

static void add_camel_case(struct words *words, const char *piece, size_t length)
{
	uint32_t hash = HASH_START;

	for (size_t i = 0; i < length; i++) {
		unsigned char c = (unsigned char)piece[i];

		if (i > 0 && isupper(c) && islower((unsigned char)piece[i - 1])) {
			words_add_hash(words, hash);
			hash = HASH_START;
		}
		hash = hash_mix(hash, (uint32_t)tolower(c));
	}
	words_add_hash(words, hash);
}

void words_add_code(struct words *words, const char *text)
{
	for (const char *at = text; *at && at - text < LONGEST_TEXT;) {
		size_t length = 0;

		while (isalnum((unsigned char)at[length]) || (unsigned char)at[length] >= 0x80)
			length++;
		if (length > 0 && !looks_generated(at, length))
			add_camel_case(words, at, length);
		at += length ? length : 1;
	}
}

void words_add_trigrams(struct words *words, const char *text)
{
	uint32_t before = 0;
	uint32_t last = 0;

	for (const char *at = text; *at && words->count < WORDS_MAX && at - text < LONGEST_TEXT;) {
		uint32_t letter = (uint32_t)next_letter(&at);

		if (!letter)
			continue;
		if (last)
			words_add_hash(words, hash_mix(hash_mix(hash_mix(HASH_START, before), last),
						       letter));
		before = last;
		last = letter;
	}
}

int words_shared(const struct words *a, const struct words *b)
{
	int shared = 0;

	for (int i = 0; i < a->count; i++)
		shared += words_has(b, a->hashes[i]);
	return shared;
}

double words_overlap(const struct words *a, const struct words *b)
{
	return a->count && b->count ? 2.0 * words_shared(a, b) / (a->count + b->count) : 0;
}

bool words_same(const struct words *a, const struct words *b)
{
	return a->whole && a->whole == b->whole;
}

bool words_cover(const struct words *words, const struct words *part)
{
	return part->count > 0 && words_shared(part, words) == part->count;
}
