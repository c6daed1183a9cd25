/* What a write is: a request by which a page changes something in the app. */
#pragma once

#include "browser/browser.h"
#include "browser/request.h"

bool method_writes(const char *method);
/*
 * The effect that a request is, or NULL: {kind:"write", method, url, fields?},
 * and `tentative` if it goes to another site, which gives way to `read` once the page reads the
 * answer. `ignored` says that the settings name it as no write, whatever the page does, and
 * `on_load` that its page has only just arrived, and has not been acted in.
 */
cJSON *write_effect(const struct browser *browser, const struct request_began *request);
/* Whether it is on the site of the frame's tab. */
bool address_is_own(const struct frame *frame, const char *url);
/* Whether an effect, as things stand, is left out of its action's. */
bool write_is_foreign(const cJSON *effect);
/* Whether an entry of the journal's requests may have changed something, on any site. */
bool request_writes(const cJSON *entry);
/* Whether the address holds one of the patterns, in which * stands for any text. */
bool address_is_named(const cJSON *patterns, const char *url);
