/* A run's identity: its id and folder, and the project and commit that it tests. */
#pragma once

#include "core/settings/settings.h"

/* Makes the run's folder, and returns {run, dir, project, root, commit?}. */
cJSON *run_begin(const struct settings *settings, struct error *err);
