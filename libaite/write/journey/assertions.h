/* A journey's `assertions`, compiled to checks with no model. */
#pragma once

#include "core/base/base.h"

/*
 * Returns steps, [{name, lines, after?}], where `after` is the number of the sentence to follow.
 * `folder` leads from the script's folder to the journey's.
 */
cJSON *assertions_compile(const cJSON *assertions, const char *folder, struct error *err);
