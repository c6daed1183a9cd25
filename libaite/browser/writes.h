/* What a write is: a request by which a page changes something in the app. */
#pragma once

#include "browser/browser.h"

bool method_writes(const char *method);
/*
 * The effect that a request of this Chrome resource type is, or NULL: {kind:"write", method, url},
 * and at most one of these, each of which gives way to `read`, set once the page reads the answer:
 *   tentative  it goes to another site, or to a counter's address
 *   measures   its address suggests a counter, but may be a part of the app that is about figures
 * `ignored` says that the settings name it as no write, whatever the page does, and `on_load` that
 * its page has only just arrived, and has not been acted in.
 */
cJSON *write_effect(const struct browser *browser, const struct frame *frame, const char *type,
		    const cJSON *request);
/* Whether the address is that of a counter, such as /analytics/collect. */
bool address_is_counter(const char *url);
/* Whether a path suggests a counter; or upkeep, such as a fresh token or a draft. */
bool address_measures(const char *path);
bool address_is_upkeep(const char *path);
/* Whether an effect, as things stand, is left out of its action's. */
bool write_is_foreign(const cJSON *effect);
/* Whether an entry of the journal's requests may have changed something, on any site. */
bool request_writes(const cJSON *entry);
/* Whether the address holds one of the patterns, in which * stands for any text. */
bool address_is_named(const cJSON *patterns, const char *url);
