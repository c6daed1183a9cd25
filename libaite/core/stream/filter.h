/* The loop that every filter runs. */
#pragma once

#include "core/stream/audit.h"
#include "core/stream/record.h"

/* Borrows the record and may change it. Returns 0, or -1 to stop the filter. */
typedef int record_handler(cJSON *record, void *arg, struct error *err);

/*
 * Calls handle for each record on fd, noting it in audit. Fails on a malformed line, an interrupt
 * or a stream that is not whole.
 */
int filter_each(int fd, struct audit *audit, record_handler *handle, void *arg, struct error *err);

/*
 * stdin to stdout: passes every record on, after `change` has seen those of the given type, or all.
 * Returns -1, or the exit code: 0 whatever the tests did, unless the stream held error records.
 */
int filter_change(const char *type, record_handler *change, void *arg, struct error *err);
