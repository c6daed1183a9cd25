/* What of the app's code each test ran when it was last measured: RESULTS/.code/KEY.json. */
#pragma once

#include "core/base/base.h"

/* The characters of a file's `lines`, one for each. */
enum {
	LINE_WITHOUT_CODE = ' ',
	LINE_NOT_RUN = '0',
	LINE_RUN = '1',
};

/* Tells one content from another, whatever its line ends and byte-order mark. Never 0. */
uint64_t code_digest(const char *text);
/* The same for what a test record does, wherever its lines stand. */
char *code_test_digest(const cJSON *test);
/* A source file's text; NULL if it cannot be read. */
char *code_read_file(const char *root, const char *path);

/* Does nothing for a result that did not pass, or was not measured. */
int code_save(const char *results, const cJSON *result, struct error *err);
/* As store_load(). The record is {script, files, doubtful?, unmapped?, addresses?}. */
int code_load(const char *results, const cJSON *test, cJSON **record, struct error *err);
