/*
 * The net: aite-browser's own hold on requests, behind a client's interceptor. It catches what gets
 * past that: a closing page's last words, and all that pages send once their client has left.
 */
#pragma once

#include "browser/browser.h"

/* {status, headers, body} or {fail, offline?}; NULL lets the request go. `limited` says that only
 * so many requests get this answer. */
typedef cJSON *net_judge(const cJSON *rules, const cJSON *request, bool is_page);

/* Takes the rules, which hold until the next ones. Cast it before intercepting. */
void net_cast(struct browser *browser, cJSON *rules);
/* Whether this client or an earlier one has cast it. Its pages must be gone before it is lifted. */
bool net_is_cast(const struct browser *browser);
void net_lift(struct browser *browser);
