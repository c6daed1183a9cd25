/* Which of a file's tests is meant, where its commands are, and whether an edit lies in the past.
 */
#pragma once

#include "core/settings/settings.h"

/* A test's commands count from 0 through all its steps, those of fragments too. */
struct station {
	const cJSON *command; /* NULL past the last */
	int step;             /* both from 1 */
	int position;
	bool is_final; /* in `finally` */
};

struct station course_station(const cJSON *test, int index);
/* The line of the test's own file that leads to the command. */
int course_line(const cJSON *command);

/* The file's tests, read afresh. */
cJSON *course_read(const char *file, struct error *err);
/* The names of those to run: the one that holds `line`, if that is not 0; and those of --name. */
cJSON *course_choose(const cJSON *tests, int line, const cJSON *names, struct error *err);
/* Fails, naming the line, unless the header and the first `count` commands are as they were. */
int course_check_past(const cJSON *before, const cJSON *now, int count, struct error *err);
