/* An outline told as a change from the one before, to keep a conversation short. */
#pragma once

#include "core/base/base.h"

/* `now`, with the middle of each run of lines that `before` has too left out. */
char *changes_between(const char *before, const char *now);
