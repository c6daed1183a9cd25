/* How a failed run's requests and errors differ from the last green run's. `green` may be NULL. */
#pragma once

#include "core/base/base.h"

/*
 * [{step, position?, kind?, method, url, was?, now?, weight?}], where `was` and `now` are a status
 * or an error, and absent when the request was not made. `weight` is "fault" for an answer that the
 * app should not give, "silence" for none, "lost" for a write that is no longer sent, and "write"
 * for a new one.
 */
cJSON *traffic_requests(const cJSON *result, const cJSON *green);
/* The [{step, text}] under evidence's `key` ("errors" or "console") that green did not have. */
cJSON *traffic_messages(const cJSON *result, const cJSON *green, const char *key);
