/* What a failed test saw that it did not see when it last passed. */
#pragma once

#include "core/base/base.h"

/*
 * {since?, step?, page?, requests, errors, console}. With no green, which may be NULL, it lists
 * only the requests that failed and the errors.
 */
cJSON *changes_since(const cJSON *result, const cJSON *green);
