#include "browser/foresight.h"
#include "check.h"

static const char QUESTION[] = "{ask:'read', handle:3}";
static struct frame frame = {.agent = "one"};

static void foresee(struct browser *browser)
{
	foresight_begin(browser, &frame);
	foresight_keep(browser,
		       json_build("[{question:{ask:'read', handle:3, look:7}, reply:{}}]"));
	/* A busy machine must not age the answers between two lines of this test. */
	browser->foresight.given_at = clock_ms() + 60000;
}

static bool is_answered(struct browser *browser, const struct frame *asked, const char *words)
{
	AUTO_JSON cJSON *question = json_build(words);
	AUTO_JSON cJSON *answer = foresight_take(browser, asked, question);

	return answer != NULL;
}

static void check_same_question_once(struct browser *browser)
{
	foresee(browser);
	CHECK(!is_answered(browser, &frame, "{ask:'read', handle:4}"));
	CHECK(!is_answered(browser, &frame, "{ask:'read'}"));
	CHECK(!is_answered(browser, &frame, "{ask:'read', handle:3, states:true}"));
	CHECK(!is_answered(browser, &(struct frame){.agent = "another"}, QUESTION));
	CHECK(is_answered(browser, &frame, QUESTION));
	CHECK(!is_answered(browser, &frame, QUESTION));
}

static void check_any_news_ends_them(struct browser *browser)
{
	int *counters[] = {&browser->exchanges, &browser->changes, &browser->journal->traffic};

	for (size_t i = 0; i < COUNT_OF(counters); i++) {
		foresee(browser);
		++*counters[i];
		CHECK(!is_answered(browser, &frame, QUESTION));
	}
	foresee(browser);
	browser->foresight.given_at = clock_ms() - 1000;
	CHECK(!is_answered(browser, &frame, QUESTION));
}

static void check_news_on_their_way(struct browser *browser)
{
	foresight_begin(browser, &frame);
	browser->journal->traffic++;
	foresight_keep(browser, json_build("[{question:%J, reply:{}}]", json_build(QUESTION)));
	CHECK(!is_answered(browser, &frame, QUESTION));
}

int main(void)
{
	struct browser browser = {.journal = &browser.own_journal};

	check_same_question_once(&browser);
	check_any_news_ends_them(&browser);
	check_news_on_their_way(&browser);
	foresight_release(&browser);
	return check_finish();
}
