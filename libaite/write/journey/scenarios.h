/* The tests that a Gherkin feature describes. */
#pragma once

#include "core/base/base.h"

/*
 * Returns [{title?, tags, notes, sentences, roles}] for a tree from gherkin_parse(): one for each
 * scenario, and for each row of an outline's examples. No two have the same title. Each starts
 * with the steps of its Backgrounds. A scenario that makes no test is named on stderr.
 */
cJSON *scenarios_of(const cJSON *feature, struct error *err);
