/* A journey written as a Gherkin feature. */
#pragma once

#include "core/base/base.h"

bool gherkin_recognised(const char *body);
/*
 * Returns [{title, tags, notes, sentences, roles}]: one for each scenario, and for each row of an
 * outline's examples. Each starts with the steps of the Background.
 */
cJSON *gherkin_read(const char *body);
