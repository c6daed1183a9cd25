/* report.html: one static page, which needs only the pictures beside it. */
#pragma once

#include "triage/report/report.h"

/* With `buttons`, each failure has a form that posts to "verdict"; else the commands that do so. */
int html_write(FILE *out, const struct report *report, bool buttons, struct error *err);
