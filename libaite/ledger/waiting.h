/* May the next command go? If not, may time jump, and how far? Both go by the last survey. */
#pragma once

#include "ledger/horizons.h"
#include "ledger/ledger.h"

struct asking {
	enum moment moment;
	double now;
	double timeout;       /* the command's, which is how long the server is given */
	bool calls_out;       /* it goes to the server, and needs nothing of the page */
	struct change target; /* what brought the command's target, if that is new */
};

/* Starts as {0}, which is no jump. */
struct jump {
	double ms;
	int place;    /* where the first thing falls due */
	int64_t loop; /* if it is to follow this loop, and stop when that ends */
	double first; /* how far off that first thing is */
	double alone; /* how far it can go before anything falls due in another place */
};

bool work_is_awaited(const struct ledger *ledger, const struct asking *asking,
		     const struct work *work);
/* The most telling of the works that the moment waits for, or NULL. */
const struct work *ledger_holdup(const struct ledger *ledger, const struct asking *asking);
/* Whether it was given up on only because the command's time was over. */
bool work_is_overdue(const struct ledger *ledger, const struct asking *asking,
		     const struct work *work);
/* An overdue work without which no absence can be believed, or NULL. */
const struct work *ledger_stall(const struct ledger *ledger, const struct asking *asking);
/* Whether that action, or an earlier one, has work left within the far horizon. */
bool ledger_is_at_work(const struct ledger *ledger, const struct asking *asking, int action);
/* Whether nothing at all, even in the background, could change a page within `ms`. */
bool ledger_is_still(const struct ledger *ledger, double now, double ms);
/* Whether the server could change a page unasked: by a channel, or by a loop that polls it. */
bool ledger_hears_server(const struct ledger *ledger);

/* Over time in which the moment only waits for timers and animations. */
struct jump ledger_jump(const struct ledger *ledger, const struct asking *asking);
/* For a command that waits for the page to change, with `ms` of its time left. */
struct jump ledger_jump_for_command(const struct ledger *ledger, const struct asking *asking,
				    double ms);
/* The same where its target is there, but under a toast or the like. */
struct jump ledger_jump_past_cover(const struct ledger *ledger, const struct asking *asking,
				   double ms);
