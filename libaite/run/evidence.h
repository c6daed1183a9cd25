/* What the page looked like: screenshots and text. Going without either fails no test. */
#pragma once

#include "run/execution.h"

/* Saves a picture of the current tab, with secrets blacked out. Its path, or NULL. */
char *evidence_shot(struct execution *x, const char *name);
/* Blacks out the pictures taken so far that show a secret which was not yet known as one. */
void evidence_hide_late_secrets(struct execution *x);
/* {url, title, text} of the current tab, or NULL. */
cJSON *evidence_page(struct execution *x);
