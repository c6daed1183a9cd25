/* Private to this folder: reporting what went wrong. Both return -1. */
#pragma once

#include "run/outside/outside.h"

/* An outcome that fails the test. It is masked before the message's length can cut a secret. */
int outside_found(const struct outside *outside, struct error *err, const char *format, ...)
	PRINTF_LIKE(3, 4);
/* A wrong script, with its E-code. */
int outside_wrong(const struct outside *outside, struct error *err, const char *code,
		  const char *format, ...) PRINTF_LIKE(4, 5);
