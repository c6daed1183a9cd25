/* Showing a recording on stderr as it grows. */
#pragma once

#include "write/record/recording.h"

/* Starts as {0}. */
struct echo {
	int shown; /* so many entries stand for good */
};

/* The last entry may yet change, so until the end it shows only on a terminal, and in passing. */
void echo_update(struct echo *echo, const struct recording *recording, bool has_ended);
