/* What live_try() found, in words. Each line is safe for a terminal. */
#pragma once

#include "core/base/base.h"

/* Appends a line. Control characters in it are spelt out. */
void tell_line(struct buf *out, const char *format, ...) PRINTF_LIKE(2, 3);
void tell_lines(struct buf *out, const char *text);
/* Each command with what it caused, what was captured, and why one failed. */
void tell_outcome(struct buf *out, const cJSON *outcome);
void tell_failure(struct buf *out, const cJSON *failure);
/* What page_news() gave, less what an outline that follows will show as well. */
void tell_news(struct buf *out, const cJSON *news, bool is_outlined);
