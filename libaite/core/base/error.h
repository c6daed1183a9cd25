/* Errors as data: a message for people, and the exit code it leads to. */
#pragma once

#include "core/base/alloc.h"

enum exit_code {
	EXIT_PASSED = 0,
	EXIT_FAILED = 1,  /* a test failed */
	EXIT_INVALID = 2, /* the script, config, options or records are wrong */
	EXIT_OUTSIDE = 3, /* Chrome, a filter, the disk or a service could not be used, or died */
};

struct error {
	enum exit_code exit;
	const char *code; /* a static E-code for the error record; NULL takes the exit code's own */
	char text[1024];
};

/* All three return -1, so that a caller can write `return error_set(...)`. */
int error_set(struct error *err, enum exit_code exit, const char *format, ...) PRINTF_LIKE(3, 4);
/* Appends ": " and the meaning of errno. */
int error_system(struct error *err, enum exit_code exit, const char *format, ...) PRINTF_LIKE(3, 4);
/* Puts context and ": " before the message that is already there. */
int error_prefix(struct error *err, const char *format, ...) PRINTF_LIKE(2, 3);
