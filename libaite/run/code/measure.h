/* --code-coverage: which of the project's code one test runs. These do nothing without it. */
#pragma once

#include "run/visitors/visitor.h"

/* For each visitor, before it does anything. */
void measure_begin(struct execution *x, const struct visitor *visitor);
/* The result's `code_coverage`, or NULL. */
cJSON *measure_finish(struct execution *x);
