#include "browser/testimony.h"

#include "browser/writes.h"
#include "ledger/horizons.h"

static const char *const roots[] = {
	[ROOT_UNKNOWN] = "unknown",
	[ROOT_INPUT] = "input",
	[ROOT_LOAD] = "load",
	[ROOT_MESSAGE] = "message",
};

static const char *const kinds[] = {
	[WORK_REQUEST] = "request", [WORK_BODY] = "body",       [WORK_VIEW] = "view",
	[WORK_BUSY] = "busy",       [WORK_TIMER] = "timer",     [WORK_ANIMATION] = "animation",
	[WORK_TINT] = "tint",       [WORK_PLAYING] = "playing", [WORK_FRAME] = "frame",
	[WORK_LAYOUT] = "layout",   [WORK_PAINT] = "paint",     [WORK_TASK] = "task",
	[WORK_CHORE] = "chore",     [WORK_REPLY] = "reply",     [WORK_STREAM] = "stream",
	[WORK_MESSAGE] = "message", [WORK_CHANNEL] = "channel",
};

/* A name that is not there gives the first. */
static int index_in(const char *const *names, size_t count, const char *name)
{
	while (count > 1 && !text_equals(names[count - 1], name))
		count--;
	return (int)count - 1;
}

double testimony_now(void)
{
	return (double)clock_wall_ms();
}

static int64_t id_in(const cJSON *told, const char *key)
{
	double id = json_number(told, key, 0);

	return id > 0 && id < 0x1p53 ? (int64_t)id : 0;
}

struct change testimony_change(const cJSON *told)
{
	const cJSON *from = json_get(told, "cause");
	struct cause cause = {
		.root = index_in(roots, COUNT_OF(roots), json_text(from, "by")),
		.at = json_number(from, "at", 0),
		.reach = json_number(from, "reach", 0),
		.loop = id_in(from, "loop"),
		.polls = json_bool(from, "polls"),
		.write = id_in(from, "write"),
		.asked = json_bool(from, "asked"),
		.timed = json_bool(from, "timed"),
		.heir_of = json_number(from, "heirOf", 0),
	};

	snprintf(cause.route, sizeof(cause.route), "%s", json_text(from, "route"));
	return (struct change){json_number(told, "at", 0), cause};
}

static char *address_in(const char *words)
{
	return xstrndup(words, strcspn(words, "?"));
}

static bool has_lingered(const struct journal *journal, double ms)
{
	return ms >= horizon_of(HORIZON_LOAD_REQUEST, MOMENT_ACTION, journal->ledger.far);
}

void testimony_note_answer(struct journal *journal, const char *words, double began)
{
	AUTO_FREE char *address = address_in(words);

	if (journal->lingering && !has_lingered(journal, testimony_now() - began))
		json_set(journal->lingering, address, NULL);
}

static bool lingers(struct journal *journal, const struct work *work, double now)
{
	AUTO_FREE char *address = address_in(work->words);

	if (!journal->lingering || work->kind != WORK_REQUEST || !text_starts(address, "GET "))
		return false;
	if (work->cause.root == ROOT_LOAD && has_lingered(journal, now - work->began))
		json_set_bool(journal->lingering, address, true);
	return json_get(journal->lingering, address) != NULL;
}

static void add_work(struct journal *journal, const cJSON *told, int place, double now)
{
	struct change began = testimony_change(told);
	struct work work = {
		.id = id_in(told, "id"),
		.place = place,
		.kind = index_in(kinds, COUNT_OF(kinds), json_text(told, "kind")),
		.words = (char *)json_text(told, "words"),
		.cause = began.cause,
		.began = began.at,
		.skipped = json_number(told, "skipped", 0),
		.length = json_number(told, "length", 0),
		.due = now + json_number(told, "left", 0),
		.unawaited = json_bool(told, "unawaited"),
	};

	work.lingers = lingers(journal, &work, now);
	if (strstr(work.words, "://") && address_is_named(journal->background, work.words))
		work.kind = WORK_CHANNEL;
	ledger_add_work(&journal->ledger, &work);
}

void testimony_add_account(struct journal *journal, const cJSON *account, int place)
{
	double now = testimony_now();

	JSON_EACH (work, json_get(account, "works"))
		add_work(journal, work, place, now);
	JSON_EACH (route, json_get(account, "routes")) {
		if (cJSON_IsString(route))
			ledger_add_listener(&journal->ledger, route->valuestring);
	}
}

static void hear_outcome(struct ledger *ledger, const cJSON *told)
{
	struct write *write = ledger_write(ledger, id_in(told, "id"));
	int status = json_int(told, "status", 0);
	AUTO_FREE char *by_status = status >= 400 ? xformat("status %d", status) : NULL;
	const char *refusal = by_status ? by_status : json_string(told, "error");
	enum write_state state = json_bool(told, "cancelled") ? WRITE_CANCELLED : WRITE_DONE;

	if (!write)
		return;
	write->unawaited = json_bool(told, "unawaited");
	write->form = json_int(told, "form", 0);
	ledger_write_ended(ledger, write->id, refusal ? WRITE_REFUSED : state,
			   json_number(told, "at", 0), refusal);
}

static void hear_heed(struct ledger *ledger, const cJSON *told)
{
	struct write *write = ledger_write(ledger, id_in(told, "id"));

	if (!write)
		return;
	write->looked = true;
	write->read |= json_bool(told, "read");
}

static void hear_store(struct ledger *ledger, const cJSON *told)
{
	struct change failure = testimony_change(told);
	AUTO_FREE char *words = xformat("a write to %s", json_text(told, "store"));
	struct write write = {.id = id_in(told, "id"),
			      .words = words,
			      .cause = failure.cause,
			      .began = failure.at,
			      .local = true};

	ledger_write_began(ledger, &write);
	ledger_write_ended(ledger, write.id, WRITE_REFUSED, failure.at, json_text(told, "error"));
}

void testimony_hear(struct journal *journal, const cJSON *notice)
{
	struct ledger *ledger = &journal->ledger;
	const cJSON *told = json_first(notice);
	const char *name = told ? told->string : NULL;
	struct change change = testimony_change(told);

	if (text_equals(name, "outcome"))
		hear_outcome(ledger, told);
	else if (text_equals(name, "heeded"))
		hear_heed(ledger, told);
	else if (text_equals(name, "stored"))
		hear_store(ledger, told);
	else if (text_equals(name, "sent"))
		ledger_message_sent(ledger, json_text(told, "route"), &change);
	else if (text_equals(name, "ran"))
		ledger_thread_ran(ledger, &change);
	else if (text_equals(name, "arrived"))
		ledger_arrived(ledger, json_text(told, "route"), change.at);
	else if (text_equals(name, "came") || text_equals(name, "went"))
		journal_add(journal, name, json_copy(told));
}
