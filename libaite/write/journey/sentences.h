/* Cutting prose or Markdown into the sentences that become steps. */
#pragma once

#include "core/base/base.h"

/*
 * Returns {title?, notes, sentences}. The first heading is the title. Block quotes are notes, and
 * with `may_introduce` so is the prose that comes before a list of steps.
 */
cJSON *sentences_read(const char *body, bool may_introduce);
