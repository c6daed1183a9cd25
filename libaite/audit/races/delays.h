/* The ways to make a test's answers or its pages late. A delay is {line, requests}: a header line.
 */
#pragma once

#include "core/base/base.h"

enum {
	DELAY_MS = 1000
};

/*
 * A slow CPU, and one for each address that the pages called, whose answer then comes last.
 * One that was called several times gets a second, marked `partial`, that spares its last call.
 */
cJSON *delays_list(const cJSON *result);
/* The test with these delays, and with enough more time that lateness alone cannot fail it. */
cJSON *delays_apply(const cJSON *test, const cJSON *delays, struct error *err);
