/* Bytes as text, and text as people save it. */
#pragma once

#include "core/base/base.h"

char *base64_encode(const void *bytes, size_t length);
/* Appends the decoded bytes. False when text is not base64. */
bool base64_decode(const char *text, struct buf *out);

/*
 * Turns a saved file's bytes into UTF-8 in place: drops a byte-order mark and converts UTF-16 or
 * UTF-32 that has one. Line ends are kept. Fails, naming the line, on anything that is not text.
 */
int encoding_to_utf8(struct buf *content, struct error *err);
