#include "ledger/horizons.h"

#include <math.h>

#define FAR INFINITY

/* By moment: the next action, an absence, leaving. */
static const double waits[][MOMENTS] = {
	/* Timers, animations and loops. A person goes on by then, and what is left stays owed. */
	[HORIZON_WORK] = {2000, 3000, FAR},
	/* A timer set as the next target came may be the one that removes it. No toast is shorter.
	 */
	[HORIZON_FRESH_TARGET] = {1000, FAR, FAR},
	/* What a page asks for as it loads may be a long poll, which looks like any slow request.
	 */
	[HORIZON_LOAD_REQUEST] = {2000, 3000, 3000},
	/* A page's polling, sockets and idle chores begin as it loads, and cannot be skipped. */
	[HORIZON_LOAD_EXTRAS] = {500, 1000, 1000},
	/* Not every message to a socket or a worker has a reply. */
	[HORIZON_REPLY] = {2000, 3000, 3000},
	/* A message is heard at once, or nobody is listening. */
	[HORIZON_MESSAGE] = {300, 300, 300},
	/* The outcome of a write may come down a channel that was already open. */
	[HORIZON_PUSH] = {0, 500, 500},
	/* A script runs a moment after it has arrived. */
	[HORIZON_SCRIPT] = {30, 30, 30},
};

static const double jumps[] = {
	/* A jump takes a few messages. */
	[HORIZON_SHORTEST_JUMP] = 12,
	/* The server's clock stands behind: tokens must stay good, and "a minute ago" true. */
	[HORIZON_LEAD] = 45000,
	/* A page gives a silent socket up, usually after 20 s or more. */
	[HORIZON_LEAD_ON_CHANNEL] = 15000,
};

double horizon_of(enum horizon horizon, enum moment moment, double far)
{
	if (horizon >= HORIZON_SHORTEST_JUMP)
		return jumps[horizon];
	return waits[horizon][moment] < far ? waits[horizon][moment] : far;
}
