/* Newline-delimited JSON records: making, writing and reading them. */
#pragma once

#include "core/base/base.h"

enum {
	RECORD_VERSION = 1,
	RECORD_MAX_BYTES = 64 * 1024 * 1024,
};

cJSON *record_new(const char *type);
bool record_is(const cJSON *record, const char *type);
/* The `error` record that carries err down a pipeline. */
cJSON *record_from_error(const char *program, const struct error *err);

/* Writes one whole line, unbuffered. */
int record_write(int fd, const cJSON *record, struct error *err);
/* One line to a record: an object with a `type` and a version that this release reads. */
cJSON *record_parse(const char *line, size_t length, struct error *err);

/* Set fd and zero the rest. */
struct record_reader {
	int fd;
	struct buf pending;
	size_t start;   /* of the next line in pending */
	size_t scanned; /* up to where pending is known to hold no line end */
	int line;
	bool ended;
	bool feeds_stdout;  /* so waiting is pointless once stdout's reader has left */
	int64_t give_up_at; /* set by an interrupt */
};

/*
 * Returns 1 with a record for the caller, 0 at the end, or -1. After an interrupt it reads on for
 * a few seconds, so that results already finished upstream are not lost.
 */
int record_read(struct record_reader *reader, cJSON **record, struct error *err);
/* Whether record_read() has a line, or the end, to return without reading. */
bool record_buffered(struct record_reader *reader);
void record_reader_release(struct record_reader *reader);
