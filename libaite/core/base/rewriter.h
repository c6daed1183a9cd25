/* Replacing strings in bytes that arrive piece by piece. */
#pragma once

#include "core/base/base.h"

/* Set `swaps` and zero the rest. */
struct rewriter {
	/*
	 * [{from, to, origin?}], tried in order at each place. What one puts in is not looked at
	 * again. An `origin` matches only where the host and port end with it.
	 */
	const cJSON *swaps;
	struct buf held; /* the start of a possible match */
};

/* Appends to out all that can no longer be part of a match. */
void rewriter_feed(struct rewriter *rewriter, const char *bytes, size_t length, struct buf *out);
/* Appends the rest, and releases the rewriter. */
void rewriter_finish(struct rewriter *rewriter, struct buf *out);
char *rewrite_text(const cJSON *swaps, const char *text);
