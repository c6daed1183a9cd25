/* Firefox as a process. */
#pragma once

#include <sys/types.h>

#include "core/base/base.h"

/* Returns the loopback port on which it waits for its one session, or -1. */
int firefox_start(const char *program, const char *profile, bool headless, pid_t *pid,
		  struct error *err);
