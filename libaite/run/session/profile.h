/* Who has a Chrome profile open, as its Singleton files tell. */
#pragma once

#include "core/base/base.h"

/*
 * Fails when a live Chrome on this machine has the profile open, and then touches nothing.
 * Otherwise removes the Singleton files that a dead Chrome, or one on another host, left behind.
 */
int profile_claim(const char *profile, struct error *err);
/* Of a profile that no Chrome has open, to a path that does not exist. */
int profile_copy(const char *profile, const char *copy, struct error *err);
