/* The life of the process that holds a test: see debugger.h. */
#pragma once

#include "core/settings/settings.h"

enum {
	HOLDER_FIRST_CLIENT_FD = 3
};

/* Serves the first client, and then any other, until the test is closed, ends or lies idle. */
int holder_serve(const struct settings *settings, const char *file, struct error *err);
