/* The operands of `aite report`. */
#pragma once

#include "core/base/base.h"

/*
 * The files of records that the names stand for. A name is such a file, a run's folder, or a
 * folder of runs. Earlier merges are passed over, unless there is nothing else.
 */
cJSON *sources_find(char *const *names, struct error *err);
