/* Text as a short list of hashed words, which is all that the ranker compares. */
#pragma once

#include "core/base/base.h"
#include "core/base/hash.h"

enum {
	WORDS_MAX = 64
};

struct words {
	int count;
	uint32_t hashes[WORDS_MAX]; /* in order of appearance, without repeats */
	uint64_t present[4];        /* a bit a hash, so that most lookups need no search */
	uint32_t whole;             /* of every word in order; 0 when there is none */
};

/* Letters and digits, lower-cased. Each Chinese or Japanese character is a word. */
void words_add_prose(struct words *words, const char *text);
/* As prose, but camelCase splits too, and pieces that look generated (x7Kq2) are left out. */
void words_add_code(struct words *words, const char *text);
/* Each run of three letters, which survives plurals and respellings. */
void words_add_trigrams(struct words *words, const char *text);
void words_add_hash(struct words *words, uint32_t hash);
void words_add_all(struct words *words, const struct words *more);

bool words_has(const struct words *words, uint32_t hash);
int words_shared(const struct words *a, const struct words *b);
/* From 0 to 1: twice the shared words over all the words. */
double words_overlap(const struct words *a, const struct words *b);
/* Whether both have words, and the same ones in the same order. */
bool words_same(const struct words *a, const struct words *b);
/* Whether `part` has words, and `words` has every one of them. */
bool words_cover(const struct words *words, const struct words *part);

/* The lower-case form of a letter or digit; 0 for anything else. */
int32_t word_letter(int32_t codepoint);
