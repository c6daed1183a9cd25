/* Cookies and storage that a script sets, and that an isolated session starts from. */
#pragma once

#include "run/execution.h"

/* The origin of the test's start page, else of the base URL. NULL after fail(). */
char *storage_start_origin(struct execution *x);
/* Takes the question, and puts it to an empty page of that origin, before the test's first page. */
int storage_ask_origin(struct execution *x, const char *origin, cJSON *question, cJSON **reply);
