/* A run's repairs as edits to its scripts, gathered by the element that they are about. */
#pragma once

#include "core/base/base.h"

/*
 * An array of {kind, from, to, refused?, testid?, edits}. An edit is {file, line, written, target,
 * problem?}: the target as it is written and as it would be, and why it cannot be made.
 * `with_proposals` adds the repairs that were not safe to make.
 */
cJSON *offers_from_run(const char *folder, bool with_proposals, struct error *err);

/* `text`, a script's, with the edit made; the same text when it has been made already. */
char *offer_edit_text(const char *text, const cJSON *edit, struct error *err);
