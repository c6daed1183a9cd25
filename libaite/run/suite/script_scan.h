/* What a test will need, known before it runs. */
#pragma once

#include "core/base/base.h"

/* Whether any command, in the header or a step, has this verb, or this kind of subject. */
bool test_has_verb(const cJSON *test, const char *verb);
bool test_has_subject(const cJSON *test, const char *kind);
