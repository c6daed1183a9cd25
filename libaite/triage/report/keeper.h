/*
 * Keeps a stream's records and pictures in one folder: that of the stream's first run, or a new
 * one when that run has been reported before. Trouble with the disk is remembered for the end, so
 * that every result is still seen.
 */
#pragma once

#include "triage/report/report.h"

struct keeper {
	struct report *report;
	const char *results;
	const char *moved_to; /* the folder that the records are being read from, or NULL */
	bool is_merge;        /* the folder is a new one; set it beforehand to ask for that */
	cJSON *waiting;       /* records that came before the first run */
	bool failed;
	struct error failure;
};

/* May change a result: its pictures' paths, its `dir` and its `recent` history. */
void keeper_add(struct keeper *keeper, cJSON *record);
/* Writes the report's files. Returns 1, 0 when there was no run to write of, or -1. */
int keeper_finish(struct keeper *keeper, struct error *err);
