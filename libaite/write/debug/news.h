/* What a client is told of a held test. Secrets are masked. */
#pragma once

#include "write/debug/debugger.h"

/* Says a line at once. */
void news_line(struct debugger *debugger, const char *format, ...) PRINTF_LIKE(2, 3);
/* Says what a command did. Its effects are whole only once the next has run, or work is over. */
void news_command(struct debugger *debugger, const cJSON *entry);
/* An answer with the commands told so far, and the execution's failure with what went with it. */
cJSON *news_outcome(struct debugger *debugger, const char *type);
/* The same, with where the test stands. */
cJSON *news_stop(struct debugger *debugger);
