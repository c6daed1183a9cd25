/* Whether an action still causes what it caused on the green run. All effects are normalised. */
#pragma once

#include "core/base/base.h"

struct gate_case {
	const cJSON *expected; /* from the lock */
	const cJSON *seen;     /* since the action */
	/* What the page did earlier in the test that no action's entry accounts for. */
	const cJSON *strays;
	bool repaired;
	const char *opened; /* the address of the link that was repaired, or NULL */
};

enum gate_state {
	GATE_PASSES,
	GATE_PASSES_EARLY,   /* what was expected came before the action, so it was never its own */
	GATE_AWAITS_ANSWER,  /* an expected write is under way; passes if time runs out */
	GATE_PARTLY,         /* a write has moved; passes */
	GATE_DOES_OTHERWISE, /* other effects than before; passes if time runs out */
	GATE_NO_EFFECT,      /* it does nothing, or has lost a write */
	GATE_WRITE_FAILS,
	GATE_REPAIR_DIFFERS,
	GATE_STOPPED, /* it was held, and tried what the gate does not admit */
};

/* As things stand. Any state but the first two may still change while the page works. */
enum gate_state gate_judge(const struct gate_case *gate);
/* Whether an action that is held may send this write, or go to this address. */
bool gate_admits(const struct gate_case *gate, const cJSON *effect);
/* What to store after a pass, or NULL to leave the lock's as they are. */
cJSON *gate_lesson(const struct gate_case *gate);
