#include "ledger/ledger.h"

#include <math.h>

#include "core/base/text_set.h"
#include "ledger/origins.h"

enum {
	MOST_LETTERS = 4096,
	MOST_ARRIVALS = 256,
	/* A loop's earlier rounds were looked at as earlier actions began. */
	RECENT_WRITES = 200,
};

static void forget_survey(struct ledger *ledger)
{
	for (int i = 0; i < ledger->works.count; i++)
		free(ledger->works.items[i].words);
	ledger->works.count = 0;
	ledger->arrivals.count = 0;
	text_set_release(&ledger->routes);
	text_set_release(&ledger->crowded);
}

void ledger_release(struct ledger *ledger)
{
	void *lists[] = {ledger->actions.items,  ledger->letters.items, ledger->heard.items,
			 ledger->arrivals.items, ledger->writes.items,  ledger->claims.items,
			 ledger->works.items};

	forget_survey(ledger);
	for (int i = 0; i < ledger->writes.count; i++) {
		free(ledger->writes.items[i].words);
		free(ledger->writes.items[i].refusal);
	}
	for (size_t i = 0; i < COUNT_OF(lists); i++)
		free(lists[i]);
	*ledger = (struct ledger){0};
}

void ledger_action_began(struct ledger *ledger, double at, bool lenient)
{
	int count = ledger->writes.count;

	for (int i = count - 1; i >= 0 && i >= count - RECENT_WRITES; i--) {
		struct write *write = &ledger->writes.items[i];

		write->polled |= loop_is_alive(ledger, write->cause.loop);
	}
	*LIST_ADD(ledger->actions) = (struct action){at, at, ledger->skipped, lenient};
}

void ledger_input_ended(struct ledger *ledger, double at)
{
	if (!ledger->actions.count)
		return;
	ledger->actions.items[ledger->actions.count - 1].ended = at;
	ledger->actions.items[ledger->actions.count - 1].skipped = ledger->skipped;
}

void ledger_script_wrote(struct ledger *ledger, double at)
{
	ledger->outside_write_at = at;
}

void ledger_time_skipped(struct ledger *ledger, double ms)
{
	ledger->skipped += ms;
}

void ledger_excuse(struct ledger *ledger)
{
	ledger->excused = ledger->actions.count + 1;
}

static void drop_older_letters(struct ledger *ledger)
{
	struct letter *letters = ledger->letters.items;

	ledger->letters.count = MOST_LETTERS / 2;
	memmove(letters, letters + MOST_LETTERS / 2, MOST_LETTERS / 2 * sizeof(*letters));
}

/* Word of one may come after word of what followed from it, which is then traced anew. */
void ledger_message_sent(struct ledger *ledger, const char *route, const struct change *sending)
{
	if (ledger->letters.count == MOST_LETTERS)
		drop_older_letters(ledger);
	struct letter *letter = LIST_ADD(ledger->letters);
	int count = ledger->letters.count;
	for (; letter > ledger->letters.items && letter[-1].at > sending->at; letter--)
		*letter = letter[-1];
	*letter = (struct letter){.at = sending->at, .cause = sending->cause};
	snprintf(letter->route, sizeof(letter->route), "%s", route);
	for (; letter < ledger->letters.items + count; letter++) {
		/* A letter follows only from earlier ones. */
		ledger->letters.count = (int)(letter - ledger->letters.items);
		letter->origin = origin_of(ledger, &letter->cause);
	}
	ledger->letters.count = count;
}

void ledger_thread_ran(struct ledger *ledger, const struct change *run)
{
	ledger_message_sent(ledger, "", run);
}

static struct cause *latest_arrival(const struct ledger *ledger, const char *route)
{
	for (int i = 0; i < ledger->heard.count; i++) {
		if (text_equals(ledger->heard.items[i].route, route))
			return &ledger->heard.items[i];
	}
	return NULL;
}

void ledger_arrived(struct ledger *ledger, const char *route, double at)
{
	struct cause arrival = {.root = *route ? ROOT_MESSAGE : ROOT_UNKNOWN, .at = at};

	snprintf(arrival.route, sizeof(arrival.route), "%s", route);
	struct cause *latest = latest_arrival(ledger, arrival.route);
	if (!latest)
		*LIST_ADD(ledger->heard) = arrival;
	else
		latest->at = fmax(latest->at, at);
	if (ledger->arrivals.count < MOST_ARRIVALS)
		*LIST_ADD(ledger->arrivals) = arrival;
}

int ledger_write_began(struct ledger *ledger, const struct write *write)
{
	if (ledger->writes.count == LEDGER_MOST_WRITES)
		return -1;
	struct write *kept = LIST_ADD(ledger->writes);
	*kept = *write;
	kept->words = xstrdup(write->words);
	kept->refusal = NULL;
	return ledger->writes.count - 1;
}

struct write *ledger_write(const struct ledger *ledger, int64_t id)
{
	for (int i = ledger->writes.count - 1; id && i >= 0; i--) {
		if (ledger->writes.items[i].id == id)
			return &ledger->writes.items[i];
	}
	return NULL;
}

void ledger_write_ended(struct ledger *ledger, int64_t id, enum write_state state, double at,
			const char *refusal)
{
	struct write *write = ledger_write(ledger, id);

	if (!write || write->state == WRITE_REFUSED)
		return;
	write->state = state;
	write->ended = at;
	replace_string(&write->refusal, refusal);
}

void ledger_survey_began(struct ledger *ledger, double at)
{
	forget_survey(ledger);
	ledger->surveyed_at = at;
}

void ledger_add_work(struct ledger *ledger, const struct work *work)
{
	struct work *kept = LIST_ADD(ledger->works);

	*kept = *work;
	kept->words = xstrdup(work->words);
}

void ledger_add_listener(struct ledger *ledger, const char *route)
{
	AUTO_FREE char *kept = xstrndup(route, ROUTE_SIZE - 1);

	if (!text_set_add(&ledger->routes, kept))
		text_set_add(&ledger->crowded, kept);
}

static void add_between(struct ledger *ledger, enum work_kind kind, const char *words,
			const struct cause *cause, double began)
{
	struct work work = work_from((struct change){began, *cause}, kind, words);

	ledger_add_work(ledger, &work);
}

static bool has_arrived(const struct ledger *ledger, const char *route, double since)
{
	const struct cause *latest = latest_arrival(ledger, route);

	return latest && latest->at >= floor(since);
}

static void add_letter(struct ledger *ledger, const struct letter *letter)
{
	const char *route = letter->route;
	bool is_for_worker = text_equals(route, ROUTE_TO_WORKER) || text_equals(route, ROUTE_BIRTH);
	bool is_unseen = is_for_worker && !ledger->follows_workers;

	if (is_unseen)
		add_between(ledger, WORK_UNSEEN, "a worker", &letter->cause, letter->at);
	if (has_arrived(ledger, is_unseen ? ROUTE_FROM_WORKER : route, letter->at))
		return;
	if (is_for_worker)
		add_between(ledger, WORK_REPLY, "a worker", &letter->cause, letter->at);
	else if (!text_starts(route, ROUTE_CHANNEL) || text_set_has(&ledger->crowded, route))
		add_between(ledger, WORK_MESSAGE, "a message", &letter->cause, letter->at);
}

/* A long poll is a channel too. */
static bool is_silent_since(const struct ledger *ledger, const struct work *work, double since)
{
	if (work->began >= since || work->unawaited)
		return false;
	if (work->kind != WORK_REQUEST && work->kind != WORK_BODY && work->kind != WORK_REPLY)
		return work->kind == WORK_CHANNEL;
	struct origin origin = origin_of(ledger, &work->cause);
	return origin.of_load || origin_is_background(ledger, &origin);
}

static void add_push(struct ledger *ledger, const struct write *write)
{
	struct origin origin = origin_of(ledger, &write->cause);

	if (write->state != WRITE_DONE || write->ignored || write->mocked || origin.of_load ||
	    origin.looping || (write->unawaited && (write->beacon || !write->own_site)))
		return;
	for (int i = 0; i < ledger->works.count; i++) {
		if (is_silent_since(ledger, &ledger->works.items[i], write->began)) {
			add_between(ledger, WORK_PUSH, ledger->works.items[i].words, &write->cause,
				    write->ended);
			return;
		}
	}
}

void ledger_survey_ended(struct ledger *ledger, double at)
{
	const struct letter *letters = ledger->letters.items;
	const struct write *writes = ledger->writes.items;

	for (int i = ledger->letters.count - 1; i >= 0 && letters[i].at > at - ledger->far; i--) {
		if (*letters[i].route)
			add_letter(ledger, &letters[i]);
	}
	/* Their places may have been asked before they came. */
	for (int i = 0; i < ledger->arrivals.count; i++) {
		const struct cause *arrival = &ledger->arrivals.items[i];

		add_between(ledger, WORK_TASK, "the page's script", arrival, arrival->at);
	}
	for (int i = ledger->writes.count - 1; i >= 0 && writes[i].began > at - ledger->far; i--)
		add_push(ledger, &writes[i]);
}
