/* What a failed test saw that it did not see when it last passed. */
#pragma once

#include "core/base/base.h"

/*
 * {since?, step?, page?, requests, errors, console}. With no green, which may be NULL, it lists
 * only the requests that failed and the errors.
 */
cJSON *changes_since(const cJSON *result, const cJSON *green);
/* The lines of a's page that b's lacks. */
cJSON *changes_lines_only_in(const cJSON *a, const cJSON *a_page, const cJSON *b,
			     const cJSON *b_page);
/* The lines of one array that the other lacks, clock times aside. */
cJSON *lines_only_in(const cJSON *offered, const cJSON *others);
