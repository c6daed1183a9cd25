/* The best target for an element: one that the engine's own search finds only there. */
#pragma once

#include "browser/look.h"

/*
 * Chooses among what the agent's targetsFor() gave for an element of this frame. By preference:
 * role and name, text or label, test id, placeholder, plain id; with `within:` or `index:` where
 * that is needed; last, a path. The target is as in a test record. GONE if the element has left.
 */
enum call_end naming_choose(const struct look *look, const struct frame *frame,
			    const cJSON *candidates, cJSON **target);
/* One candidate's target as a record has it: the agent speaks in plain text, a record in templates.
 */
cJSON *naming_target(const cJSON *candidate);
