/* How Chrome is started. */
#pragma once

#include "browser/broker/host.h"

/* Its argv, as an array, with the profile made ready; or NULL. */
cJSON *chrome_command_line(const struct host *host, const char *program,
			   const struct settings *settings, struct error *err);
