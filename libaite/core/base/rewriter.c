#include "core/base/rewriter.h"

#include <ctype.h>

enum match {
	MATCH_NO,
	MATCH_YES,
	MATCH_NEEDS_MORE,
};

/* A full stop or a colon carries the host on only when more of it follows. */
static enum match match_origin_end(const char *after, size_t length, bool ended)
{
	size_t next = length > 0 && strchr(".:-", after[0]);

	if (length <= next)
		return ended ? MATCH_YES : MATCH_NEEDS_MORE;
	return isalnum((unsigned char)after[next]) ? MATCH_NO : MATCH_YES;
}

static enum match match_swap(const cJSON *swap, const char *bytes, size_t length, bool ended)
{
	const char *from = json_text(swap, "from");
	size_t wanted = strlen(from);

	if (memcmp(bytes, from, length < wanted ? length : wanted) != 0)
		return MATCH_NO;
	if (length < wanted)
		return ended ? MATCH_NO : MATCH_NEEDS_MORE;
	if (json_bool(swap, "origin"))
		return match_origin_end(bytes + wanted, length - wanted, ended);
	return MATCH_YES;
}

/* Returns how many bytes were dealt with: 0 when that depends on what comes next. */
static size_t rewrite_at(const cJSON *swaps, const char *bytes, size_t length, bool ended,
			 struct buf *out)
{
	JSON_EACH (swap, swaps) {
		enum match match = match_swap(swap, bytes, length, ended);

		if (match == MATCH_NEEDS_MORE)
			return 0;
		if (match == MATCH_YES) {
			buf_add_text(out, json_text(swap, "to"));
			return strlen(json_text(swap, "from"));
		}
	}
	buf_add_char(out, bytes[0]);
	return 1;
}

static void drain(struct rewriter *rewriter, bool ended, struct buf *out)
{
	struct buf *held = &rewriter->held;
	bool starts_match[256] = {false};
	size_t done = 0;

	JSON_EACH (swap, rewriter->swaps)
		starts_match[(unsigned char)json_text(swap, "from")[0]] = true;
	for (size_t step = 1; step > 0 && done < held->length; done += step) {
		const char *here = held->data + done;

		step = 0;
		while (done + step < held->length && !starts_match[(unsigned char)here[step]])
			step++;
		if (step)
			buf_add(out, here, step);
		else
			step = rewrite_at(rewriter->swaps, here, held->length - done, ended, out);
	}
	buf_drop_front(held, done);
}

void rewriter_feed(struct rewriter *rewriter, const char *bytes, size_t length, struct buf *out)
{
	buf_add(&rewriter->held, bytes, length);
	drain(rewriter, false, out);
}

void rewriter_finish(struct rewriter *rewriter, struct buf *out)
{
	drain(rewriter, true, out);
	buf_release(&rewriter->held);
}

char *rewrite_text(const cJSON *swaps, const char *text)
{
	struct rewriter rewriter = {.swaps = swaps};
	struct buf out = {0};

	rewriter_feed(&rewriter, text, strlen(text), &out);
	rewriter_finish(&rewriter, &out);
	return buf_detach(&out);
}
