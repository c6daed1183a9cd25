/*
 * An issue's text as data. It is the filer's only memory, so any machine can carry on from it:
 *   {key, before, after, tests:{ID:{facts, details, picture?}}}
 * `before` and `after` are what people wrote around aite's part. `facts` is
 *   {failing, cause, run, at, since, runs, confirmed?, dismissed?}
 * and `details` and `picture` are Markdown.
 */
#pragma once

#include "core/base/base.h"

cJSON *ledger_new(const char *key);
/* The key in an issue's text, or NULL when it is not one of aite's. */
char *ledger_key(const char *body);
/* Fails when a newer aite wrote it. */
cJSON *ledger_parse(const char *body, struct error *err);
char *ledger_print(const cJSON *ledger, size_t most_bytes);
bool ledger_is_failing(const cJSON *ledger);
/* A short name for any text, which is safe anywhere. */
char *ledger_digest(const char *text);
