/* Cutting prose or Markdown into the sentences that become steps. */
#pragma once

#include "core/base/base.h"

/*
 * Returns {title?, notes, sentences, roles}, with a role (see labels.h) for each sentence. The
 * title is the first heading, or a first line that stands alone. Block quotes are notes, and with
 * `may_introduce` so is the prose that comes before a list of steps.
 */
cJSON *sentences_read(const char *body, bool may_introduce);
