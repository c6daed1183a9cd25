/* --changed: telling the tests that a change may touch from those that it cannot. */
#pragma once

#include "core/settings/settings.h"

/*
 * Gives each of the array's tests that need not run a `skip`, and adds to `remarks` the sentences
 * that say why so many do. Returns how many it has left out, or -1.
 */
int sift_tests(const struct settings *settings, cJSON *tests, cJSON *remarks, struct error *err);
