/* UTF-8 text. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "core/base/buf.h"

/* False when either is NULL. */
bool text_equals(const char *a, const char *b);
bool text_starts(const char *text, const char *prefix);
bool text_ends(const char *text, const char *suffix);
/* Whether word is one of the space-separated words. */
bool text_has_word(const char *words, const char *word);
/* The first such byte, or else the text's end. */
char *text_find_or_end(const char *text, char byte);
/* The last such byte among the first `length`, or NULL. */
const char *text_last_byte(const char *text, char byte, size_t length);

/* Decodes the code point at *cursor and moves past it. Invalid bytes read as U+FFFD. */
int32_t text_next(const char **cursor);
void text_add_codepoint(struct buf *out, int32_t codepoint);
bool text_is_space(int32_t codepoint);

/* Valid UTF-8 from any bytes: NUL and invalid sequences become U+FFFD. */
char *text_from_bytes(const char *bytes, size_t length);
/* NFC, with every kind of space collapsed to one U+0020 and none at the ends. */
char *text_collapse(const char *text);
/* NFC and case-folded, for comparing in any letter case. */
char *text_fold(const char *text);
/* At most max_bytes of text, cut between characters, with "…" after a cut. */
char *text_shorten(const char *text, size_t max_bytes);
/* Safe on one line of a terminal: control and direction-changing characters are spelt out. */
char *text_printable(const char *text);
/* `length` random characters from a-z0-9, the first a letter. */
char *text_random(size_t length);
/* One word of a shell command that is shown to a person. Programs are started by argv. */
char *shell_quote(const char *text);
