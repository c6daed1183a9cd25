/* Time, in milliseconds. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Monotonic; deadlines are values of this clock. */
int64_t clock_ms(void);
/* Since 1970, as a page's Date.now() counts. */
int64_t clock_wall_ms(void);
/* That count for a time of clock_ms(). It is the same each time, unless the system's clock is set.
 */
int64_t clock_wall_at(int64_t at);
/* Milliseconds left, as poll(2) wants them: never negative. */
int clock_left(int64_t deadline);
/* The present as "2031-03-04T05:06:07Z". */
char *clock_timestamp(void);

/* Reads "250ms", "5s", "1.5s", "2m", "24h" or "7d", in any letter case. */
bool duration_parse(const char *text, int64_t *ms);
/* The shortest exact spelling that duration_parse reads back. */
char *duration_format(int64_t ms);
