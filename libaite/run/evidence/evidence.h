/* What the page looked like: screenshots and text. Going without either fails no test. */
#pragma once

#include "run/execution.h"

/* Saves a picture of the current tab, with secrets blacked out. Its path, or NULL. */
char *evidence_shot(struct execution *x, const char *name);
/* Blacks out the pictures taken so far that show a secret which was not yet known as one. */
void evidence_hide_late_secrets(struct execution *x);
/* {url, title, text} of the current tab, or NULL. `next_step` may be NULL. */
cJSON *evidence_page(struct execution *x, const cJSON *next_step);
/* The tab, or an area of it, with its secrets blacked out. */
enum call_end evidence_picture(struct execution *x, struct tab *tab, const cJSON *area,
			       struct buf *png);
/* Where in the run's folder a picture of this name belongs. */
char *evidence_path(struct execution *x, const char *name);
