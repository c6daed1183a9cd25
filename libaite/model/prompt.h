/* Building a prompt, and reading an answer. */
#pragma once

#include "core/secret/mask.h"

/* Appends model/prompts/NAME.md. */
int prompt_add_file(struct buf *prompt, const char *name, struct error *err);
/* Appends text from the user or from aite under a heading. Empty text adds nothing. */
void prompt_add_section(struct buf *prompt, const char *heading, const char *text);
/* The same for text that a page had a hand in, between marks that the page cannot guess. */
void prompt_add_untrusted(struct buf *prompt, const char *heading, const char *text);

/* What the answer's one fenced block holds. None, several, or one left open fails. */
char *answer_block(const char *answer, struct error *err);
/* Hides secrets in the whole prompt, and leaves its instructions and the user's words readable. */
char *prompt_mask(const struct mask *mask, const char *prompt);
