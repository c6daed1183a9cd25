/* The files of a finished run: run.json, junit.xml, results.tap and report.html. */
#pragma once

#include "triage/report/report.h"

/* Each file appears whole or not at all. */
int formats_write(const struct report *report, struct error *err);
/* report.html alone. */
int formats_write_page(const struct report *report, struct error *err);

void run_json_write(FILE *out, const struct report *report);
void junit_write(FILE *out, const struct report *report);
void tap_write(FILE *out, const struct report *report);
