/*
 * The ledger of one test: what each action caused, what of it is still open, and what is owed.
 * It knows no browser, no clock and no file. waiting.h and checks.h ask it their questions.
 */
#pragma once

#include "ledger/events.h"
#include "ledger/list.h"

enum {
	NO_ACTION = -1,
	LEDGER_MOST_WRITES = 20000,
};

/* A cause, traced to its action. Action 0 is the loading of the first page. */
struct origin {
	int action;
	bool of_load;
	bool looping;
	bool polls;
	bool traced; /* it is known, and not only likely */
	double reach;
	int64_t write;
};

struct action {
	double began;
	double ended;   /* its last input */
	double skipped; /* by then */
	bool lenient;   /* effect:any */
};

/* A message that was sent; or with no route, a thread that ran. */
struct letter {
	double at;
	char route[ROUTE_SIZE];
	struct cause cause;
	struct origin origin;
};

/* Starts as {0}, with its first two fields set. The others are for this room to change. */
struct ledger {
	double far;           /* --horizon */
	bool follows_workers; /* they report their own work */
	double skipped;
	int excused; /* so many actions, counting the first load */

	LIST_OF(struct action) actions; /* from action 1 */
	LIST_OF(struct letter) letters; /* oldest first */
	LIST_OF(struct cause) heard;    /* the latest arrival on each route */
	LIST_OF(struct cause) arrivals; /* all those since the last survey began */
	LIST_OF(struct write) writes;
	LIST_OF(struct claim) claims;
	double outside_write_at; /* by the script itself */

	double surveyed_at;
	LIST_OF(struct work) works;
	void *routes;  /* a set: those that somebody listens on */
	void *crowded; /* those that more than one does */
};

void ledger_release(struct ledger *ledger);

void ledger_action_began(struct ledger *ledger, double at, bool lenient);
void ledger_input_ended(struct ledger *ledger, double at);
/* A `request` or a `call` may have changed the app. */
void ledger_script_wrote(struct ledger *ledger, double at);
void ledger_time_skipped(struct ledger *ledger, double ms);
/* All that the actions so far caused is background from now on. */
void ledger_excuse(struct ledger *ledger);

void ledger_message_sent(struct ledger *ledger, const char *route, const struct change *sending);
/* What ran last before an event of no known cause. */
void ledger_thread_ran(struct ledger *ledger, const struct change *run);
/* A thread has begun from a message, or with an empty route from no known cause. */
void ledger_arrived(struct ledger *ledger, const char *route, double at);

/* Copies it, and returns its place in `writes`; or -1 if there is no room. */
int ledger_write_began(struct ledger *ledger, const struct write *write);
/* `refusal` is NULL unless that is its state. An id that is not known is passed over. */
void ledger_write_ended(struct ledger *ledger, int64_t id, enum write_state state, double at,
			const char *refusal);
/* For the facts that come one by one: `unawaited`, `looked`, `read`, `mocked`, `offline`. Or NULL.
 */
struct write *ledger_write(const struct ledger *ledger, int64_t id);

/* A survey replaces the last: it begins, every place's open work is added, and it ends. */
void ledger_survey_began(struct ledger *ledger, double at);
/* Copies it. */
void ledger_add_work(struct ledger *ledger, const struct work *work);
void ledger_add_listener(struct ledger *ledger, const char *route);
/* Adds the work that lies between places: messages on their way, and pushes. */
void ledger_survey_ended(struct ledger *ledger, double at);
