#include "ledger/origins.h"
#include "story.h"

static struct asking at(enum moment moment, double now)
{
	return (struct asking){moment, now, 5000};
}

static struct work timer(struct cause cause, double ms)
{
	return (struct work){0,     0,    WORK_TIMER,   "timer",
			     cause, 1002, .length = ms, .due = 1002 + ms};
}

static struct work open_work(enum work_kind kind, struct cause cause, double began)
{
	return (struct work){0, 0, kind, "work", cause, began};
}

/* The moments that wait for it, as a word: "aAL" for all three. */
static const char *moments_for(const struct ledger *ledger, struct work work, double now)
{
	static char word[MOMENTS + 1];
	int length = 0;

	for (int moment = 0; moment < MOMENTS; moment++) {
		struct asking asking = at(moment, now);

		if (work_is_awaited(ledger, &asking, &work))
			word[length++] = "aAL"[moment];
	}
	word[length] = '\0';
	return word;
}

static void each_moment_has_its_horizon(void)
{
	AUTO_LEDGER struct ledger ledger = after_click();
	struct cause late = {ROOT_INPUT, 1001, .reach = 4200};

	CHECK_TEXT(moments_for(&ledger, timer(CLICK, 1900), 1010), "aAL");
	CHECK_TEXT(moments_for(&ledger, timer(CLICK, 2900), 1010), "AL");
	CHECK_TEXT(moments_for(&ledger, timer(CLICK, 9000), 1010), "L");
	CHECK_TEXT(moments_for(&ledger, timer(CLICK, 60000), 1010), "");
	CHECK_TEXT(moments_for(&ledger, open_work(WORK_REQUEST, late, 1002), 5900), "aAL");
	CHECK_TEXT(moments_for(&ledger, open_work(WORK_REQUEST, late, 1002), 6100), "L");
	CHECK_TEXT(moments_for(&ledger, open_work(WORK_CHORE, late, 1002), 1010), "L");
	CHECK_TEXT(moments_for(&ledger, open_work(WORK_PAINT, CLICK, 1002), 1010), "AL");
	CHECK_TEXT(moments_for(&ledger, open_work(WORK_CHANNEL, CLICK, 1002), 1010), "");
	ledger.far = 1000;
	CHECK_TEXT(moments_for(&ledger, timer(CLICK, 1900), 1010), "");
}

static void what_went_on_before_holds_nothing_up(void)
{
	AUTO_LEDGER struct ledger ledger = after_click();
	struct cause ticker = {ROOT_LOAD, 100, .loop = 7};
	struct cause heir = {ROOT_INPUT, 1001, .heir_of = 150};
	struct cause superseding = {ROOT_INPUT, 1005, .heir_of = 1002};

	CHECK_TEXT(moments_for(&ledger, timer(ticker, 100), 1010), "");
	CHECK_TEXT(moments_for(&ledger, open_work(WORK_REQUEST, heir, 1002), 1010), "");
	CHECK_TEXT(moments_for(&ledger, open_work(WORK_REQUEST, superseding, 1006), 1010), "aAL");
	CHECK_TEXT(moments_for(&ledger, open_work(WORK_REQUEST, LOAD, 150), 2500), "AL");
	CHECK_TEXT(moments_for(&ledger, open_work(WORK_REQUEST, LOAD, 150), 3500), "");
	CHECK_TEXT(moments_for(&ledger, open_work(WORK_BUSY, LOAD, 150), 1010), "");
	ledger_add_work(&ledger, &(struct work){0, 0, WORK_REQUEST, "", LOAD, 150});
	CHECK_TEXT(moments_for(&ledger, open_work(WORK_BUSY, LOAD, 150), 3500), "aAL");
}

static void a_new_target_is_used_before_it_goes(void)
{
	AUTO_LEDGER struct ledger ledger = after_click();
	struct asking asking = at(MOMENT_ACTION, 1010);
	struct work removal = timer(CLICK, 1500);

	CHECK(work_is_awaited(&ledger, &asking, &removal));
	asking.target = (struct change){1002, CLICK};
	CHECK(!work_is_awaited(&ledger, &asking, &removal));
}

static void a_message_carries_its_cause_in_any_order_of_telling(void)
{
	AUTO_LEDGER struct ledger ledger = after_click();
	struct cause in_worker = {ROOT_MESSAGE, 1003, ROUTE_TO_WORKER, .reach = 700};
	struct cause in_page = {ROOT_MESSAGE, 2600, ROUTE_FROM_WORKER};
	struct asking asking = at(MOMENT_ACTION, 1010);

	ledger_action_began(&ledger, 2000, false);
	ledger_message_sent(&ledger, ROUTE_FROM_WORKER, &(struct change){2600, in_worker});
	ledger_message_sent(&ledger, ROUTE_TO_WORKER, &(struct change){1002.5, CLICK});
	CHECK(origin_of(&ledger, &in_page).action == 1);
	CHECK(origin_of(&ledger, &in_page).reach >= 700);

	ledger_survey_began(&ledger, 1010);
	ledger_survey_ended(&ledger, 1010);
	CHECK(ledger_holdup(&ledger, &asking));
	ledger_arrived(&ledger, ROUTE_TO_WORKER, 1002);
	ledger_arrived(&ledger, ROUTE_FROM_WORKER, 2600);
	ledger_survey_began(&ledger, 1010);
	ledger_survey_ended(&ledger, 1010);
	CHECK(!ledger_holdup(&ledger, &asking));
}

static double jump_beside(struct work other)
{
	AUTO_LEDGER struct ledger ledger = after_click();
	struct work awaited = timer(CLICK, 1500);
	struct asking asking = at(MOMENT_ACTION, 1002);

	ledger_add_work(&ledger, &awaited);
	ledger_add_work(&ledger, &other);
	return ledger_jump(&ledger, &asking).ms;
}

static void time_jumps_only_where_nothing_could_win_a_race(void)
{
	struct cause polling = {ROOT_INPUT, 1001, .loop = 3, .polls = true};
	struct work silent = open_work(WORK_CHANNEL, LOAD, 150);

	CHECK(jump_beside(timer(CLICK, 60000)) == 1500);
	CHECK(jump_beside(timer(CLICK, 400)) == 400);
	CHECK(jump_beside(open_work(WORK_REQUEST, CLICK, 1002)) == 0);
	CHECK(jump_beside(open_work(WORK_PAINT, CLICK, 1002)) == 0);
	CHECK(jump_beside(open_work(WORK_PUSH, CLICK, 1002)) == 0);
	CHECK(jump_beside(timer(polling, 5000)) == 0);
	struct work stream = open_work(WORK_STREAM, CLICK, -5000);
	CHECK(jump_beside(stream) == 0);
	stream.place = 1;
	CHECK(jump_beside(stream) == 1500);
	CHECK(jump_beside(silent) == 1500);
	silent.skipped = 14000;
	CHECK(jump_beside(silent) == 0);
}

static void a_command_skips_only_time_that_is_the_pages_own(void)
{
	AUTO_LEDGER struct ledger ledger = after_click();
	struct work toast = timer(CLICK, 3000);
	struct asking asking = at(MOMENT_LEAVING, 1002);

	ledger_add_work(&ledger, &toast);
	CHECK(ledger_jump_for_command(&ledger, &asking, 5000).ms == 3000);
	CHECK(ledger_jump_for_command(&ledger, &asking, 2000).ms == 0);
	CHECK(ledger_is_still(&ledger, 1002, 2000));
	ledger_add_work(&ledger, &(struct work){0, 0, WORK_CHANNEL, "", LOAD, 150});
	CHECK(ledger_jump_for_command(&ledger, &asking, 5000).ms == 0);
	CHECK(!ledger_is_still(&ledger, 1002, 2000));
}

static void a_cover_is_skipped_unless_the_server_was_told_of_its_action(void)
{
	AUTO_LEDGER struct ledger ledger = after_click();
	struct work toast = timer(CLICK, 3000);
	struct asking asking = at(MOMENT_LEAVING, 1002);

	ledger_add_work(&ledger, &toast);
	ledger_add_work(&ledger, &(struct work){0, 0, WORK_CHANNEL, "", LOAD, 150});
	CHECK(ledger_jump_past_cover(&ledger, &asking, 5000).ms == 3000);
	send_write(&ledger, 1, "POST /jobs", CLICK, 1001);
	accept_write(&ledger, 1, 1002);
	CHECK(ledger_jump_past_cover(&ledger, &asking, 5000).ms == 0);
}

int main(void)
{
	each_moment_has_its_horizon();
	what_went_on_before_holds_nothing_up();
	a_new_target_is_used_before_it_goes();
	a_message_carries_its_cause_in_any_order_of_telling();
	time_jumps_only_where_nothing_could_win_a_race();
	a_command_skips_only_time_that_is_the_pages_own();
	a_cover_is_skipped_unless_the_server_was_told_of_its_action();
	return check_finish();
}
