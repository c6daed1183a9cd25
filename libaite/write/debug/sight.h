/* Looking at a held test's page. Each returns an answer (see write/live/verbs.h), or NULL. */
#pragma once

#include "write/debug/debugger.h"

/* As `aite look` would, with the request's flags. */
cJSON *sight_look(struct debugger *debugger, struct error *err);
/* Waits for a click in the window, or for the client to give up, and names the element. */
cJSON *sight_pick(struct debugger *debugger, struct error *err);
