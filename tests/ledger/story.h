/* Telling a ledger what happened, in few words. The first action begins at 1000. */
#pragma once

#include "check.h"
#include "ledger/checks.h"
#include "ledger/waiting.h"

#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

#define AUTO_LEDGER __attribute__((cleanup(ledger_release)))

static const struct cause LOAD = {ROOT_LOAD, 100};
static const struct cause CLICK = {ROOT_INPUT, 1001};

static inline struct ledger after_click(void)
{
	struct ledger ledger = {.far = 10000, .follows_workers = true};

	ledger_action_began(&ledger, 1000, false);
	return ledger;
}

static inline struct cause after_answer(int64_t write)
{
	struct cause cause = CLICK;

	cause.write = write;
	cause.asked = true;
	return cause;
}

/* It is the app's own, and the page has yet to look at its answer. */
static inline struct write *send_write(struct ledger *ledger, int64_t id, const char *words,
				       struct cause cause, double at)
{
	ledger_write_began(ledger, &(struct write){id, (char *)words, cause, at, .own_site = true});
	return ledger_write(ledger, id);
}

static inline void refuse(struct ledger *ledger, int64_t id, double at)
{
	ledger_write_ended(ledger, id, WRITE_REFUSED, at, "status 500");
}

static inline void accept_write(struct ledger *ledger, int64_t id, double at)
{
	ledger_write_ended(ledger, id, WRITE_DONE, at, NULL);
}

/* A check of new words that this cause brought then. */
static inline int check_news(struct ledger *ledger, struct cause cause, double at)
{
	struct change change = {at, cause};

	return ledger_check_passed(ledger, &(struct claim){0, at + 5, change, change,
							   .element = (int64_t)at, .news = true});
}
