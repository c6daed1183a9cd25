/* Assertions for the unit tests. A test's main ends with `return check_finish();`. */
#pragma once

#include "core/base/base.h"

static int checks_run;
static int checks_failed;

static inline void check_that(bool holds, const char *file, int line, const char *what)
{
	checks_run++;
	if (holds)
		return;
	checks_failed++;
	fprintf(stderr, "%s:%d: failed: %s\n", file, line, what);
}

static inline void check_text(const char *found, const char *wanted, const char *file, int line)
{
	AUTO_FREE char *what = xformat("wanted '%s', found '%s'", wanted, found ? found : "(null)");

	check_that(text_equals(found, wanted), file, line, what);
}

static inline void check_new_text(char *found, const char *wanted, const char *file, int line)
{
	check_text(found, wanted, file, line);
	free(found);
}

#define CHECK(condition) check_that((condition), __FILE__, __LINE__, #condition)
#define CHECK_TEXT(found, wanted) check_text((found), (wanted), __FILE__, __LINE__)
/* Frees the text it is given. */
#define CHECK_NEW_TEXT(found, wanted) check_new_text((found), (wanted), __FILE__, __LINE__)

static inline int check_finish(void)
{
	printf("%d checks, %d failed\n", checks_run, checks_failed);
	return checks_run == 0 || checks_failed > 0;
}
