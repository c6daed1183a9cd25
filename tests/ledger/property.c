/*
 * A click says "Saved" at once, and its write is refused. Whatever else happens, and in whatever
 * order the ledger hears of it all, the check falls; and if that write succeeds, it stands. usage:
 * property [SEED [COUNT]]
 */
#include "story.h"

enum {
	MOST_EVENTS = 64,
	SAVE = 1,
};

enum kind {
	LATER_ACTION,
	RELAY, /* the click's thread posts to a worker, which sends the save */
	SAVE_SENT,
	SAVE_ENDED,
	SAVE_HEEDED,
	OTHER_WRITE, /* of the click, of a later action or of a pulse, to another address */
	OTHER_CHECK, /* of something that is not the answer's doing */
	OTHER_MESSAGE,
	SURVEY,
	KINDS,
};

struct event {
	enum kind kind;
	double at;
	int choice;
};

struct story {
	struct event events[MOST_EVENTS];
	int count;
	bool is_refused;
	bool is_relayed;
	double sent_at;
};

static uint64_t state;

static int draw(int below)
{
	state = state * 6364136223846793005U + 1442695040888963407U;
	return (int)((state >> 33) % (uint64_t)below);
}

static void add(struct story *story, enum kind kind, double at)
{
	story->events[story->count++] = (struct event){kind, at, draw(1000)};
}

static struct story draw_story(void)
{
	struct story story = {
		.is_refused = draw(2), .is_relayed = draw(2), .sent_at = 1010 + draw(8000)};

	add(&story, SAVE_SENT, story.sent_at);
	add(&story, SAVE_ENDED, story.sent_at + 1 + draw(900));
	if (story.is_relayed)
		add(&story, RELAY, story.sent_at - 1);
	if (draw(2))
		add(&story, SAVE_HEEDED, 0);
	for (int left = draw(MOST_EVENTS - 8); left > 0; left--) {
		static const enum kind others[] = {LATER_ACTION, OTHER_WRITE, OTHER_CHECK,
						   OTHER_MESSAGE, SURVEY};

		add(&story, others[draw(COUNT_OF(others))], 1010 + draw(9000));
	}
	return story;
}

static int place_of(const struct story *story, enum kind kind)
{
	int place = 0;

	while (story->events[place].kind != kind)
		place++;
	return place;
}

static void swap(struct story *story, int a, int b)
{
	struct event event = story->events[a];

	story->events[a] = story->events[b];
	story->events[b] = event;
}

/* One place tells of a write in order. Nothing else is promised. */
static void shuffle(struct story *story)
{
	for (int i = story->count - 1; i > 0; i--)
		swap(story, i, draw(i + 1));
	for (int i = 0; i < place_of(story, SAVE_SENT); i++) {
		if (story->events[i].kind == SAVE_ENDED || story->events[i].kind == SAVE_HEEDED)
			swap(story, i, place_of(story, SAVE_SENT));
	}
}

static void tell_other_write(struct ledger *ledger, const struct event *event, int64_t id)
{
	struct cause pulse = {ROOT_LOAD, 100, .loop = 9, .polls = true};
	struct cause latest = {ROOT_INPUT, ledger->actions.items[ledger->actions.count - 1].began};
	bool is_pulse = event->choice % 3 == 0;
	struct write *write = send_write(ledger, id, "POST http://a/other",
					 is_pulse                 ? pulse
					 : event->choice % 3 == 1 ? CLICK
								  : latest,
					 event->at);

	write->looked = event->choice % 2;
	if (is_pulse)
		refuse(ledger, id, event->at + 10);
	else
		accept_write(ledger, id, event->at + 10);
}

/* New words that the click brings after its refusal would be the page's answer to that. */
static void tell_other_check(struct ledger *ledger, const struct event *event, double latest)
{
	if (event->choice % 2 || ledger->actions.count == 1)
		check_news(ledger, CLICK, 1003);
	else
		check_news(ledger, (struct cause){ROOT_INPUT, latest}, event->at);
}

static void tell(struct ledger *ledger, const struct story *story, int place)
{
	const struct event *event = &story->events[place];
	struct cause relayed = {ROOT_MESSAGE, story->sent_at, ROUTE_TO_WORKER};
	double latest = ledger->actions.items[ledger->actions.count - 1].began;

	if (event->kind == LATER_ACTION)
		ledger_action_began(ledger, latest + 10 + event->choice, event->choice % 2);
	else if (event->kind == RELAY)
		ledger_message_sent(ledger, ROUTE_TO_WORKER, &(struct change){event->at, CLICK});
	else if (event->kind == SAVE_SENT)
		send_write(ledger, SAVE, "POST http://a/save", story->is_relayed ? relayed : CLICK,
			   event->at);
	else if (event->kind == SAVE_ENDED)
		(story->is_refused ? refuse : accept_write)(ledger, SAVE, event->at);
	else if (event->kind == SAVE_HEEDED)
		ledger_write(ledger, SAVE)->looked = true;
	else if (event->kind == OTHER_WRITE)
		tell_other_write(ledger, event, 100 + place);
	else if (event->kind == OTHER_CHECK)
		tell_other_check(ledger, event, latest);
	else if (event->kind == OTHER_MESSAGE)
		ledger_message_sent(ledger, "port", &(struct change){event->at, LOAD});
	else
		ledger_survey_began(ledger, event->at);
}

static bool falls(const struct story *story, bool withdrawn)
{
	AUTO_LEDGER struct ledger ledger = after_click();
	int saved = check_news(&ledger, CLICK, 1002);

	for (int i = 0; i < story->count; i++)
		tell(&ledger, story, i);
	return ledger_refusal(&ledger, saved, withdrawn) != NULL;
}

int main(int argc, char **argv)
{
	long count = argc > 2 ? strtol(argv[2], NULL, 10) : 2000;

	state = argc > 1 ? strtoull(argv[1], NULL, 10) : 1;
	for (long i = 0; i < count && !checks_failed; i++) {
		struct story story = draw_story();

		for (int order = 0; order < 5; order++) {
			shuffle(&story);
			CHECK(falls(&story, false) == story.is_refused);
			CHECK(falls(&story, true) == story.is_refused);
		}
	}
	return check_finish();
}
