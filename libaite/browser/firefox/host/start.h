/* How Firefox is started. */
#pragma once

#include "browser/broker/host.h"

/* Returns the loopback port on which it waits for its one session, or -1. */
int firefox_start(struct host *host, const char *program, struct error *err);
