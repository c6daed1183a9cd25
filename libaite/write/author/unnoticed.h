/* Which faults a script must notice: those that change what its journey claims. */
#pragma once

#include "core/base/base.h"

/*
 * Goes through the `faults` of aite check's evidence, which names the lines of `test`, the parsed
 * draft. Gives the draft a `waive:` for each unnoticed one that the journey has no claim on, and
 * tells `trouble` of the others. `waivable` gains those that the model may waive, with a reason.
 */
void unnoticed_settle(cJSON *draft, const cJSON *test, const cJSON *faults, cJSON *waivable,
		      struct buf *trouble);
/* The draft's text, less its waivers. */
char *unnoticed_bare_text(const cJSON *draft);
