/* Scripts to the `test` records of docs/reference/records.md. script/print.h goes the other way. */
#pragma once

#include "core/base/base.h"

/* Appends a file's bytes. */
typedef int script_loader(const char *path, struct buf *out, void *arg, struct error *err);

/* Starts as {0}, and is parsed into once. */
struct script {
	/* These may be set first. */
	script_loader *load; /* reads scripts and fragments from somewhere other than the disk */
	void (*each_test)(const cJSON *test, void *arg); /* then `tests` stays empty */
	void *arg;
	bool allow_fragment; /* else a fragment, or an empty file, is E004 */
	bool allow_unnamed;  /* else a step named "TODO name" is E001 */

	cJSON *tests;     /* emptied when there are errors; a fragment is one test, named "" */
	cJSON *errors;    /* `error` records */
	bool is_fragment; /* it has no header */
};

#define AUTO_SCRIPT __attribute__((cleanup(script_release)))

/*
 * Both return -1 when there are errors. `file` names the script in records, and fragments are
 * found from its folder. The bytes may be in any encoding that encoding_to_utf8() reads.
 */
int script_parse(struct script *script, const char *file, const char *bytes, size_t length);
/* "-" is stdin. */
int script_parse_file(struct script *script, const char *path);
void script_release(struct script *script);

/* An error for a terminal: "file:line:column: CODE message", then the line with a caret. */
char *script_error_text(const cJSON *error);
void script_print_errors(const struct script *script, FILE *out);
/* Fills err from the script's first error, and returns -1. */
int script_first_error(const struct script *script, struct error *err);

/* The name on the `test` line of a test or its result, which the rows of an `each` file share. */
const char *test_written_name(const cJSON *record);
/* What a lock calls its row; NULL unless it has one. */
const char *test_row_key(const cJSON *record);

/* One line that holds a command, as line 1. A `run` is not followed. */
cJSON *script_parse_command(const char *text, struct error *err);
cJSON *script_parse_target(const char *text, struct error *err);

/* Adds a file to the array `paths`, or the *.aite under a folder, sorted. */
int script_find(const char *path, cJSON *paths, struct error *err);
/* The same for a list of paths that ends in NULL. Finding none is an error. */
cJSON *script_find_all(char *const *operands, struct error *err);
