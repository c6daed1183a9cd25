#include "ledger/waiting.h"

#include <math.h>

#include "ledger/origins.h"

#define FRAME_MS (1000.0 / 60)

static double horizon(const struct ledger *ledger, const struct asking *asking, enum horizon which)
{
	return horizon_of(which, asking->moment, ledger->far);
}

static struct asking at_moment(const struct asking *asking, enum moment moment)
{
	return (struct asking){.moment = moment, .now = asking->now, .timeout = asking->timeout};
}

static bool has_known_end(const struct work *work)
{
	return work->kind == WORK_TIMER || work->kind == WORK_ANIMATION ||
	       work->kind == WORK_TINT || work->kind == WORK_PLAYING;
}

/* One frame is drawn for real. A loop of them is a timer. */
static bool can_be_hurried(const struct work *work)
{
	return work->kind == WORK_FRAME ? work->cause.loop != 0
					: has_known_end(work) && work->kind != WORK_PLAYING;
}

static bool is_at_server(const struct work *work)
{
	return work->kind == WORK_REQUEST || work->kind == WORK_BODY || work->kind == WORK_VIEW;
}

static double age_of(const struct asking *asking, const struct work *work)
{
	return asking->now - work->began + work->skipped;
}

/* The page's time from the action to the work's end, or to its beginning if the end is not known.
 */
static double reach_of(const struct ledger *ledger, const struct work *work,
		       const struct origin *origin)
{
	double reach = origin->reach + work->length;

	if (!has_known_end(work) || origin->of_load || origin->action != ledger->actions.count)
		return reach;
	/* A debounce that the first key began is put off by the last. */
	const struct action *action = &ledger->actions.items[origin->action - 1];
	return fmin(reach, work->due - action->ended + ledger->skipped - action->skipped);
}

static double reach_limit(const struct ledger *ledger, const struct asking *asking,
			  const struct work *work, const struct origin *origin)
{
	double limit = horizon(ledger, asking, HORIZON_WORK);

	if (origin->of_load && origin->looping && (origin->polls || !can_be_hurried(work)))
		return horizon(ledger, asking, HORIZON_LOAD_EXTRAS);
	if (work->kind == WORK_BUSY || work->kind == WORK_VIEW ||
	    (is_at_server(work) && origin->traced && !origin->looping))
		return INFINITY;
	if (!has_known_end(work) || !asking->target.at)
		return limit;
	struct origin target = origin_of(ledger, &asking->target.cause);
	if (target.action != origin->action)
		return limit;
	return fmin(limit, target.reach + horizon(ledger, asking, HORIZON_FRESH_TARGET));
}

static double time_for_server(const struct ledger *ledger, const struct asking *asking)
{
	return asking->moment == MOMENT_ABSENCE
		       ? asking->timeout
		       : fmax(asking->timeout, horizon(ledger, asking, HORIZON_WORK));
}

/* What no code waits for can bring nothing up. A write of the app's own must still arrive. */
static bool request_matters(const struct ledger *ledger, const struct work *work)
{
	const struct write *write = ledger_write(ledger, work->id);

	if (!write)
		return !work->unawaited;
	return !write->ignored &&
	       (!work->unawaited || write->claimed || (write->own_site && !write->beacon));
}

static double request_age_limit(const struct ledger *ledger, const struct asking *asking,
				const struct work *work, const struct origin *origin)
{
	if (!request_matters(ledger, work))
		return 0;
	if (!origin->of_load)
		return time_for_server(ledger, asking);
	/* Nothing can be said to be absent from a page that has yet to get its data. */
	if (asking->moment == MOMENT_ABSENCE && !asking->calls_out && !origin->looping &&
	    origin->action == ledger->actions.count)
		return asking->timeout;
	if (work->lingers)
		return 0;
	return horizon(ledger, asking,
		       origin->looping ? HORIZON_LOAD_EXTRAS : HORIZON_LOAD_REQUEST);
}

/* A page may keep a spinner for good. It means work only while its load has some left. */
static bool load_goes_on(const struct ledger *ledger, const struct asking *asking)
{
	LIST_EACH (work, ledger->works) {
		struct origin origin = origin_of(ledger, &work->cause);

		if (origin.of_load && !origin.looping && !work->unawaited &&
		    (is_at_server(work) ||
		     (work->kind == WORK_TIMER && work->length < asking->timeout)))
			return true;
	}
	return false;
}

/* How long it is waited for once it has begun. */
static double age_limit(const struct ledger *ledger, const struct asking *asking,
			const struct work *work, const struct origin *origin)
{
	bool is_for_action = asking->moment == MOMENT_ACTION;
	double patience =
		fmax(asking->timeout, horizon_of(HORIZON_WORK, MOMENT_ACTION, ledger->far));
	double extras = origin->of_load ? horizon(ledger, asking, HORIZON_LOAD_EXTRAS) : INFINITY;

	switch (work->kind) {
	case WORK_REQUEST:
	case WORK_BODY:
		return request_age_limit(ledger, asking, work, origin);
	case WORK_VIEW:
		return patience;
	case WORK_ASIDE:
		return horizon(ledger, asking, HORIZON_LOAD_REQUEST);
	case WORK_PICTURE:
		return asking->moment == MOMENT_ABSENCE ? fmax(asking->timeout, ledger->far) : 0;
	case WORK_BUSY:
		return origin->of_load && !load_goes_on(ledger, asking) ? 0 : patience;
	case WORK_TIMER:
	case WORK_ANIMATION:
		return INFINITY;
	case WORK_PLAYING:
		return work->length + horizon(ledger, asking, HORIZON_REPLY);
	case WORK_TINT:
	case WORK_PAINT:
		return is_for_action ? 0 : INFINITY;
	case WORK_FRAME:
	case WORK_LAYOUT:
	case WORK_TASK:
	case WORK_CHORE:
		return fmin(extras, horizon(ledger, asking, HORIZON_WORK));
	case WORK_REPLY:
		return fmin(extras, horizon(ledger, asking, HORIZON_REPLY));
	case WORK_STREAM:
		return origin->of_load ? 0 : horizon(ledger, asking, HORIZON_REPLY);
	case WORK_UNSEEN:
		return is_for_action ? 0 : fmin(extras, horizon(ledger, asking, HORIZON_REPLY));
	case WORK_PUSH:
		return horizon(ledger, asking, HORIZON_PUSH);
	case WORK_MESSAGE:
		return horizon(ledger, asking, HORIZON_MESSAGE);
	case WORK_SCRIPT:
		return horizon(ledger, asking, HORIZON_SCRIPT);
	case WORK_CHANNEL:
		break;
	}
	return 0;
}

static bool is_in_reach(const struct ledger *ledger, const struct asking *asking,
			const struct work *work, const struct origin *origin)
{
	return !origin_is_background(ledger, origin) &&
	       reach_of(ledger, work, origin) <= reach_limit(ledger, asking, work, origin);
}

bool work_is_awaited(const struct ledger *ledger, const struct asking *asking,
		     const struct work *work)
{
	struct origin origin = origin_of(ledger, &work->cause);

	return is_in_reach(ledger, asking, work, &origin) &&
	       fmax(age_of(asking, work), 0) < age_limit(ledger, asking, work, &origin);
}

/* The kinds are listed with the most telling first. */
const struct work *ledger_holdup(const struct ledger *ledger, const struct asking *asking)
{
	const struct work *holdup = NULL;

	LIST_EACH (work, ledger->works) {
		if ((!holdup || work->kind < holdup->kind) && work_is_awaited(ledger, asking, work))
			holdup = work;
	}
	return holdup;
}

bool work_is_overdue(const struct ledger *ledger, const struct asking *asking,
		     const struct work *work)
{
	struct origin origin = origin_of(ledger, &work->cause);
	double limit = age_limit(ledger, asking, work, &origin);

	return (is_at_server(work) || work->kind == WORK_BUSY) &&
	       is_in_reach(ledger, asking, work, &origin) && limit >= asking->timeout &&
	       age_of(asking, work) >= limit && !(origin.of_load && origin.looping);
}

const struct work *ledger_stall(const struct ledger *ledger, const struct asking *asking)
{
	LIST_EACH (work, ledger->works) {
		struct origin origin = origin_of(ledger, &work->cause);
		bool is_latest = origin.action == ledger->actions.count && !origin.looping;

		if (is_at_server(work) && (is_latest || work->kind == WORK_VIEW) &&
		    work_is_overdue(ledger, asking, work))
			return work;
	}
	return NULL;
}

bool ledger_is_at_work(const struct ledger *ledger, const struct asking *asking, int action)
{
	struct asking leaving = at_moment(asking, MOMENT_LEAVING);

	LIST_EACH (work, ledger->works) {
		if (origin_of(ledger, &work->cause).action <= action &&
		    work_is_awaited(ledger, &leaving, work))
			return true;
	}
	return false;
}

bool ledger_is_still(const struct ledger *ledger, double now, double ms)
{
	LIST_EACH (work, ledger->works) {
		if (!work->unawaited && (!has_known_end(work) || work->due < now + ms))
			return false;
	}
	return true;
}

static bool asks_server(const struct work *work)
{
	return !work->unawaited &&
	       (work->cause.polls || work->kind == WORK_REPLY || is_at_server(work));
}

bool ledger_hears_server(const struct ledger *ledger)
{
	LIST_EACH (work, ledger->works) {
		if (asks_server(work) || (work->kind == WORK_CHANNEL && !work->unawaited))
			return true;
	}
	return false;
}

/* Whether the server was told of that action or a later one, and so may yet speak of it. */
static bool server_knows_of(const struct ledger *ledger, int action)
{
	double since = action > 0 ? ledger->actions.items[action - 1].began : 0;

	LIST_EACH (work, ledger->works) {
		if (asks_server(work) || (work->kind == WORK_CHANNEL && work->began >= since))
			return true;
	}
	return ledger->writes.count &&
	       ledger->writes.items[ledger->writes.count - 1].began >= since;
}

static double due_of(const struct work *work)
{
	return work->kind == WORK_FRAME ? work->began - work->skipped + FRAME_MS : work->due;
}

/* Whether an answer that is still to come could stop the timer, as it does a watchdog. */
static bool may_be_raced(const struct ledger *ledger, const struct work *timer,
			 const struct origin *origin)
{
	LIST_EACH (work, ledger->works) {
		/* A stream may stay silent for good, so it holds up only its own frame or worker.
		 */
		bool may_answer = is_at_server(work) || work->kind == WORK_REPLY ||
				  (work->kind == WORK_STREAM && work->place == timer->place) ||
				  work->kind == WORK_PUSH || work->kind == WORK_UNSEEN ||
				  work->kind == WORK_CHORE;

		if (!may_answer || work->unawaited ||
		    (timer->cause.loop && timer->cause.loop != work->cause.loop))
			continue;
		struct origin other = origin_of(ledger, &work->cause);
		if (other.action == origin->action && other.of_load == origin->of_load &&
		    (timer->cause.loop || !other.looping))
			return true;
	}
	return false;
}

/* The server's clock does not jump, so a job that a page polls would seem never to end. */
static bool must_take_real_time(const struct ledger *ledger, const struct work *work, double goal)
{
	struct origin origin = origin_of(ledger, &work->cause);

	if (work->kind != WORK_TIMER || origin_is_background(ledger, &origin))
		return false;
	if (origin.polls && !origin.of_load)
		return true;
	return work->due <= goal && may_be_raced(ledger, work, &origin);
}

static double lead_left(const struct ledger *ledger, const struct asking *asking)
{
	double left = horizon(ledger, asking, HORIZON_LEAD) - ledger->skipped;

	LIST_EACH (work, ledger->works) {
		if (work->kind == WORK_CHANNEL)
			left = fmin(left, horizon(ledger, asking, HORIZON_LEAD_ON_CHANNEL) -
						  work->skipped);
	}
	return left;
}

static double first_due_outside(const struct ledger *ledger, int place)
{
	double first = INFINITY;

	LIST_EACH (work, ledger->works) {
		if (work->place != place && can_be_hurried(work))
			first = fmin(first, due_of(work));
	}
	return first;
}

/* `goal` is the real time up to which nothing would happen but timers. */
static struct jump jump_to(const struct ledger *ledger, const struct asking *asking, double goal,
			   int64_t loop)
{
	struct jump jump = {.ms = goal - asking->now, .place = -1, .loop = loop};
	double first = INFINITY;

	if (jump.ms < horizon(ledger, asking, HORIZON_SHORTEST_JUMP) ||
	    jump.ms > lead_left(ledger, asking))
		return (struct jump){0};
	LIST_EACH (work, ledger->works) {
		if (must_take_real_time(ledger, work, goal))
			return (struct jump){0};
		if (!can_be_hurried(work) || due_of(work) > goal)
			continue;
		jump.place = due_of(work) < first ? work->place : jump.place;
		first = fmin(first, due_of(work));
	}
	jump.first = first - asking->now;
	jump.alone = fmin(jump.ms, first_due_outside(ledger, jump.place) - asking->now);
	return jump.place < 0 ? (struct jump){0} : jump;
}

/* A frame that is still to be drawn may bring events of its own. */
static bool blocks_jump(const struct ledger *ledger, const struct asking *asking,
			const struct work *work)
{
	struct asking absence = at_moment(asking, MOMENT_ABSENCE);

	if (can_be_hurried(work) || work->kind == WORK_BUSY || work->kind == WORK_PICTURE)
		return false;
	return work_is_awaited(ledger, work->kind == WORK_PAINT ? &absence : asking, work);
}

/* To the first work that is awaited; or for a loop, as far as it is followed. */
static struct jump jump_to_first(const struct ledger *ledger, const struct asking *asking,
				 double latest, bool takes_any)
{
	double goal = INFINITY;
	int64_t loop = 0;

	LIST_EACH (work, ledger->works) {
		struct origin origin = origin_of(ledger, &work->cause);
		double due = due_of(work);

		if (blocks_jump(ledger, asking, work))
			return (struct jump){0};
		if (!can_be_hurried(work) || due > latest ||
		    !(takes_any || work_is_awaited(ledger, asking, work)))
			continue;
		if (work->cause.loop && takes_any)
			due = latest;
		else if (work->cause.loop)
			due += reach_limit(ledger, asking, work, &origin) -
			       reach_of(ledger, work, &origin);
		loop = due < goal ? work->cause.loop : loop;
		goal = fmin(goal, due);
	}
	return isfinite(goal) ? jump_to(ledger, asking, goal, loop) : (struct jump){0};
}

struct jump ledger_jump_for_command(const struct ledger *ledger, const struct asking *asking,
				    double ms)
{
	return ledger_hears_server(ledger) ? (struct jump){0}
					   : jump_to_first(ledger, asking, asking->now + ms, true);
}

struct jump ledger_jump_past_cover(const struct ledger *ledger, const struct asking *asking,
				   double ms)
{
	struct jump jump = jump_to_first(ledger, asking, asking->now + ms, true);

	if (!ledger_hears_server(ledger))
		return jump;
	LIST_EACH (work, ledger->works) {
		struct origin origin = origin_of(ledger, &work->cause);
		bool is_passed = can_be_hurried(work) && due_of(work) <= asking->now + jump.ms;

		if (is_passed && !origin_is_background(ledger, &origin) &&
		    server_knows_of(ledger, origin.of_load ? 0 : origin.action))
			return (struct jump){0};
	}
	return jump.loop ? (struct jump){0} : jump;
}

struct jump ledger_jump(const struct ledger *ledger, const struct asking *asking)
{
	const struct work *holdup = ledger_holdup(ledger, asking);
	struct jump jump = jump_to_first(ledger, asking, INFINITY, false);

	/* A busy state may end by any timer, however far off. */
	if (jump.ms || !holdup || holdup->kind != WORK_BUSY)
		return jump;
	return ledger_jump_for_command(ledger, asking, asking->timeout - age_of(asking, holdup));
}
