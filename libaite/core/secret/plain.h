/*
 * Text with its escapes undone and its case and spacing levelled, which remembers where each byte
 * came from. Encoders differ in which characters they escape, so a secret is looked for in decoded
 * text rather than by listing its encodings.
 */
#pragma once

#include "core/base/base.h"

enum escaping {
	ESCAPING_URL,
	ESCAPING_JSON,
	ESCAPING_HTML,
	ESCAPING_COUNT,
};

struct span {
	size_t start;
	size_t end;
};

struct plain {
	struct buf text;
	struct buf origins; /* a struct span for each byte of text; empty while they are the same */
};

#define AUTO_PLAIN __attribute__((cleanup(plain_release)))

/* Undoes one layer of one escaping. False when there was nothing to undo. */
bool plain_unescape(const struct plain *from, enum escaping escaping, struct plain *to);
/* Folds case, decomposes accents, and turns each run of spaces and plus signs into one space. */
void plain_level(const struct plain *from, struct plain *to);
/* Leaves out spaces and ASCII punctuation. */
void plain_skeleton(const struct plain *from, struct plain *to);
/* Where the bytes from start up to end lay in the first text. */
struct span plain_origin(const struct plain *plain, size_t start, size_t end);
void plain_release(struct plain *plain);
