/* Shell pipelines: the header that describes one, and running one under the wrapper. */
#pragma once

#include "core/settings/settings.h"

/* From the "# usage:", "# summary:" and "# options:" comments; "" where one is missing. */
struct pipeline {
	char *usage;
	char *summary;
	char *options;
};

int pipeline_read(const char *path, struct pipeline *pipeline, struct error *err);
void pipeline_release(struct pipeline *pipeline);

/*
 * Runs the pipeline on the operands, with the settings in its environment, and returns its exit
 * code. On an interrupt it tells the filters, and waits until they have put their work away.
 */
int pipeline_run(const char *path, const struct settings *settings, struct error *err);
