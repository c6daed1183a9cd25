/* The heads of the requests and replies that the proxy relays. */
#pragma once

#include "core/base/base.h"

/* Appends the swaps that turn addresses under one origin into addresses under another. */
void swaps_add_origin(cJSON *swaps, const char *from, const char *to);

/* The headers for the app, without those that concern the connection or a cached copy. */
cJSON *headers_for_app(const cJSON *headers, const cJSON *origin_swaps);
/* The same for the browser, with cookies tied to the proxy's host. */
cJSON *headers_for_browser(const cJSON *headers, const cJSON *origin_swaps);
/* Whether the reply is text, in which strings may be replaced. */
bool headers_announce_text(const cJSON *headers);
