#include "story.h"

static void an_optimistic_check_falls_with_its_write(void)
{
	AUTO_LEDGER struct ledger ledger = after_click();
	int saved = check_news(&ledger, CLICK, 1002);

	send_write(&ledger, 1, "POST http://a/basket/rum", CLICK, 1003);
	CHECK(!ledger_refusal(&ledger, saved, false));
	ledger_action_began(&ledger, 1500, false);
	refuse(&ledger, 1, 1800);
	CHECK(ledger_refusal(&ledger, saved, false) == ledger_write(&ledger, 1));
	ledger.actions.items[0].lenient = true;
	CHECK(!ledger_refusal(&ledger, saved, false));
}

static void what_the_page_says_to_a_refusal_stands(void)
{
	AUTO_LEDGER struct ledger ledger = after_click();
	int sending = check_news(&ledger, CLICK, 1002);

	send_write(&ledger, 1, "POST http://a/in", CLICK, 1003)->looked = true;
	refuse(&ledger, 1, 1100);
	int complaint = check_news(&ledger, after_answer(1), 1101);
	CHECK(!ledger_refusal(&ledger, complaint, false));
	CHECK(!ledger_refusal(&ledger, sending, true));
	CHECK(ledger_refusal(&ledger, sending, false));
	ledger_write(&ledger, 1)->mocked = true;
	CHECK(!ledger_refusal(&ledger, sending, false));
}

static bool is_made_good_by(const char *words, bool looked)
{
	AUTO_LEDGER struct ledger ledger = after_click();
	int saved = check_news(&ledger, CLICK, 1002);

	send_write(&ledger, 1, "POST http://a/letters/3?try=1", CLICK, 1003)->looked = true;
	refuse(&ledger, 1, 1100);
	send_write(&ledger, 2, words, after_answer(1), 1200)->looked = looked;
	accept_write(&ledger, 2, 1300);
	return !ledger_refusal(&ledger, saved, false);
}

static void only_a_retry_makes_a_refusal_good(void)
{
	CHECK(is_made_good_by("POST http://a/letters/3?try=2", false));
	CHECK(is_made_good_by("PUT http://a/drafts", true));
	CHECK(!is_made_good_by("POST http://a/letters/41", true));
	CHECK(!is_made_good_by("POST http://a/error-reports", false));
}

static void an_unheeded_write_counts_only_if_it_may_be_the_save(void)
{
	AUTO_LEDGER struct ledger ledger = after_click();
	int at_once = check_news(&ledger, CLICK, 1002);
	int on_answer = check_news(&ledger, after_answer(0), 1050);
	struct write *write = send_write(&ledger, 1, "POST http://a/presence", CLICK, 1003);

	ledger.claims.items[on_answer].news = false;
	refuse(&ledger, 1, 1800);
	CHECK(ledger_refusal(&ledger, at_once, false));
	CHECK(!ledger_refusal(&ledger, on_answer, false));
	bool *excuses[] = {&write->beacon, &write->polled, &write->ignored, &write->offline};
	for (size_t i = 0; i < COUNT_OF(excuses); i++) {
		*excuses[i] = true;
		CHECK(!ledger_refusal(&ledger, at_once, false));
		*excuses[i] = false;
	}
	write->own_site = false;
	CHECK(!ledger_refusal(&ledger, at_once, false));
	write->looked = true;
	CHECK(ledger_refusal(&ledger, on_answer, false));
}

static void an_older_thing_must_outlast_the_work(void)
{
	AUTO_LEDGER struct ledger ledger = after_click();
	struct change loaded = {100, LOAD};
	int total = ledger_check_passed(&ledger,
					&(struct claim){0, 1005, loaded, loaded, .busy = true});
	struct cause ticker = {ROOT_LOAD, 100, .loop = 7};
	struct cause later = {ROOT_INPUT, 2001};

	ledger_action_began(&ledger, 2000, false);
	CHECK(ledger_ruling(&ledger, total, &(struct fate){{2500, CLICK}}) == RULING_OLDER);
	CHECK(ledger_ruling(&ledger, total, &(struct fate){{2500, later}}) == RULING_STANDS);
	CHECK(ledger_ruling(&ledger, total, &(struct fate){{2500, ticker}}) == RULING_STANDS);
	CHECK(ledger_ruling(&ledger, total, &(struct fate){{2500, LOAD}}) == RULING_STANDS);

	/* What the first action reads now may be the second one's doing. */
	send_write(&ledger, 1, "POST http://a/wrap", later, 2002);
	CHECK(ledger_ruling(&ledger, total, &(struct fate){{2500, after_answer(0)}}) ==
	      RULING_STANDS);
}

static void an_answer_may_replace_only_what_was_meant_to_pass(void)
{
	AUTO_LEDGER struct ledger ledger = after_click();
	int saved = check_news(&ledger, CLICK, 1002);
	struct fate replaced = {{1701, after_answer(1)}, .replaced = true};
	struct fate as_it_was = {replaced.by, true, true};
	struct fate timed_out = {replaced.by};

	timed_out.by.cause.timed = true;
	send_write(&ledger, 1, "POST http://a/graphql", CLICK, 1003);
	accept_write(&ledger, 1, 1700);
	CHECK(ledger_ruling(&ledger, saved, &replaced) == RULING_REPLACED);
	CHECK(ledger_ruling(&ledger, saved, &as_it_was) == RULING_STANDS);
	CHECK(ledger_ruling(&ledger, saved, &timed_out) == RULING_STANDS);
	CHECK(ledger_ruling(&ledger, saved, &(struct fate){{1701, CLICK}, true}) == RULING_STANDS);
	ledger.claims.items[saved].entered = true;
	CHECK(ledger_ruling(&ledger, saved, &as_it_was) == RULING_REPLACED);
	check_news(&ledger, CLICK, 1300);
	CHECK(ledger_ruling(&ledger, saved, &replaced) == RULING_REPLACED);
	check_news(&ledger, after_answer(1), 1701);
	CHECK(ledger_ruling(&ledger, saved, &replaced) == RULING_STANDS);
}

static void a_write_must_be_answered(void)
{
	AUTO_LEDGER struct ledger ledger = after_click();
	struct write *write = send_write(&ledger, 1, "POST http://a/save", CLICK, 1003);

	CHECK(!ledger_unanswered(&ledger));
	ledger_add_work(&ledger, &(struct work){1, 0, WORK_REQUEST, "", CLICK, 1003});
	CHECK(ledger_unanswered(&ledger) == write);
	ledger.works.items[0].unawaited = true;
	CHECK(ledger_unanswered(&ledger) == write);
	check_news(&ledger, after_answer(0), 1100);
	CHECK(!ledger_unanswered(&ledger));
}

int main(void)
{
	an_optimistic_check_falls_with_its_write();
	what_the_page_says_to_a_refusal_stands();
	only_a_retry_makes_a_refusal_good();
	an_unheeded_write_counts_only_if_it_may_be_the_save();
	an_older_thing_must_outlast_the_work();
	an_answer_may_replace_only_what_was_meant_to_pass();
	a_write_must_be_answered();
	return check_finish();
}
