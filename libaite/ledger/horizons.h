/* How long each kind of work is waited for. Every such figure is in horizons.c. */
#pragma once

enum moment {
	MOMENT_ACTION,  /* before the next action */
	MOMENT_ABSENCE, /* before an absence is believed, a `request` or a `call` */
	MOMENT_LEAVING, /* before a command leaves the page, and at the end of the test */
	MOMENTS,
};

enum horizon {
	HORIZON_WORK,
	HORIZON_FRESH_TARGET,
	HORIZON_LOAD_REQUEST,
	HORIZON_LOAD_EXTRAS,
	HORIZON_REPLY,
	HORIZON_MESSAGE,
	HORIZON_PUSH,
	HORIZON_SCRIPT,
	HORIZON_SHORTEST_JUMP,
	HORIZON_LEAD,
	HORIZON_LEAD_ON_CHANNEL,
};

/* In ms. `far` is the test's --horizon, which no wait for work exceeds. */
double horizon_of(enum horizon horizon, enum moment moment, double far);
