/* The rows that earlier runs have left in a list, which can crowd all else out of an outline. */
#pragma once

#include "core/base/base.h"

/* Of an outline's items, keeps the first few such rows, and puts a line of text for the others. */
void folding_leftovers(cJSON *items, const char *runid);
