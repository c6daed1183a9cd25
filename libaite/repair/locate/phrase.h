/* A label as lower-case words, each with a space on both sides: " pay 120 00 ". */
#pragma once

#include "core/base/base.h"

char *phrase_from(const char *label);
char *phrase_without_numbers(const char *label);
/*
 * The first of the listed words that the phrase holds, or NULL. In the list, a final * stands for
 * any ending and _ for a space. Chinese, Japanese and Korean words match anywhere.
 */
char *phrase_find(const char *phrase, const char *list);
bool phrase_holds(const char *phrase, const char *list);
/* The words of `phrase` that `other` lacks, as a phrase. */
char *phrase_without(const char *phrase, const char *other);
int phrase_length(const char *phrase);
/* Steps through space-separated words: returns the next one's length, 0 at the end. */
size_t phrase_next(const char **cursor, const char **word);
