#include "run/settling/idle.h"

#include <sys/param.h>

#include "run/failure.h"
#include "run/settling/account.h"
#include "run/settling/page_time.h"
#include "run/settling/survey.h"

enum {
	/* An answer that changes nothing in the page may yet set a timer. */
	RECHECK_MS = 100,
	/* For work that a frame or two will end, and that keeps a timer from being skipped. */
	SOON_MS = 20,
};

static bool waits_for_page(const struct execution *x)
{
	return json_get(x->command, "target") ||
	       text_has_word("url title", json_text(json_get(x->command, "subject"), "kind"));
}

static bool has_survey(struct execution *x, const struct look *look)
{
	return x->settling.survey.look == look->serial || survey_take(x, look) == ANSWERED;
}

/* The server's time is real, so a command that may be waiting for the server gets all of its own.
 */
static void wait_for_server(struct execution *x)
{
	x->deadline += (int64_t)x->settling.charged;
	x->settling.charged = 0;
	x->look_again_at = MIN(x->look_again_at, clock_ms() + RECHECK_MS);
}

/* What the next action would wait for can be skipped whatever else the command is waiting for. */
static bool skip_last_work(struct execution *x, const struct look *look)
{
	struct asking asking = survey_asking(x, MOMENT_ACTION);
	struct jump jump = ledger_jump(&x->journal.ledger, &asking);

	LIST_EACH (work, x->journal.ledger.works) {
		if (work->kind == WORK_PAINT || work->kind == WORK_LAYOUT)
			x->look_again_at = MIN(x->look_again_at, clock_ms() + SOON_MS);
	}
	return jump.ms <= clock_left(x->deadline) && page_time_skip(x, look, jump) > 0;
}

bool idle_skip(struct execution *x, const struct look *look)
{
	const struct ledger *ledger = &x->journal.ledger;

	if (!waits_for_page(x) || x->settling.settled_look == look->serial ||
	    clock_left(x->look_again_at) == 0 || x->browser->changes != look->changes)
		return false;
	x->browser->wakes_on_traffic = true;
	if (!has_survey(x, look))
		return false;
	struct asking asking = survey_asking(x, MOMENT_LEAVING);
	double left = clock_left(x->deadline);
	account_waiting_for(x, ledger_holdup(ledger, &asking));
	x->browser->wakes_on_traffic &= !ledger_hears_server(ledger);
	if (ledger_hears_server(ledger))
		wait_for_server(x);
	struct jump jump = reason_is(x->failure, REASON_COVERED)
				   ? ledger_jump_past_cover(ledger, &asking, left)
				   : ledger_jump_for_command(ledger, &asking, left);
	if (jump.ms <= 0)
		return skip_last_work(x, look);
	double ms = page_time_skip(x, look, jump);
	x->deadline -= (int64_t)ms;
	x->settling.charged += ms;
	return ms > 0;
}

bool idle_is_final(struct execution *x, const struct look *look)
{
	x->look_again_at = MIN(x->look_again_at, clock_ms() + RECHECK_MS);
	return has_survey(x, look) &&
	       ledger_is_still(&x->journal.ledger, survey_asking(x, MOMENT_ACTION).now,
			       clock_left(x->deadline));
}
