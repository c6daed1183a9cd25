/* The files of a finished run: run.json, junit.xml, results.tap, report.html and timelines. */
#pragma once

#include "triage/report/report.h"

/* Each file appears whole or not at all. */
int formats_write(const struct report *report, struct error *err);
/* Writes a person's verdict into a finished run's records, run.json and report.html. */
int formats_add_verdict(const char *folder, const cJSON *result, const cJSON *verdict,
			struct error *err);

void run_json_write(FILE *out, const struct report *report);
void junit_write(FILE *out, const struct report *report);
void tap_write(FILE *out, const struct report *report);
