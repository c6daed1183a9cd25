/* A label as lower-case words, each with a space on both sides: " pay 120 00 ". */
#pragma once

#include "core/base/base.h"

char *phrase_from(const char *label);
/* The first of the listed words (see lexicon.c) that the phrase holds, or NULL. */
char *phrase_find(const char *phrase, const char *list);
bool phrase_holds(const char *phrase, const char *list);
/* Replaces each of the listed words with `word`, which may be "". Takes the phrase. */
char *phrase_replace(char *phrase, const char *list, const char *word);
/* The words of `phrase` that `other` lacks, as a phrase. A plural counts as its singular. */
char *phrase_without(const char *phrase, const char *other);
int phrase_length(const char *phrase);
/* Steps through space-separated words: returns the next one's length, 0 at the end. */
size_t phrase_next(const char **cursor, const char **word);
