/* A person's verdict on a failure, kept in its run's folder as verdicts/ID.json. */
#pragma once

#include "core/base/base.h"

/* {verdict, at, by?} */
cJSON *verdict_new(const char *word);
char *verdict_path(const char *run_folder, const cJSON *result);
/* The stored verdict on this result, or NULL when there is none that can be read. */
cJSON *verdict_stored(const char *run_folder, const cJSON *result);
