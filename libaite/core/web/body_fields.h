/* The names of the fields that a request sends, which tell two writes to one address apart. */
#pragma once

#include "core/base/base.h"

/*
 * Sorted and without their digits, with spaces between, for a JSON object or a form. NULL for any
 * other body, and for none.
 */
char *body_fields(const char *body);
/* Whether both are known, and each has a field that the other lacks. */
bool body_fields_conflict(const char *one, const char *other);
