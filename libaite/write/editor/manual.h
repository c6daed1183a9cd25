/* What the manual says of a word of the language. */
#pragma once

#include "core/base/base.h"

/* The installed pages about scripts, as [{lead, text}]: each table row and paragraph. */
cJSON *manual_read(void);
/* Markdown, or NULL. `word` is a command or header, such as "click", or a key, such as "within:".
 */
char *manual_entry(const cJSON *manual, const char *word);
