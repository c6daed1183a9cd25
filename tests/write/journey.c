/* Cutting journeys into sentences, and what a sentence is taken to say. */
#include "check.h"
#include "model/prompt.h"
#include "write/journey/prose.h"
#include "write/journey/sentences.h"

static char *cut(const char *body, bool may_introduce)
{
	AUTO_JSON cJSON *found = sentences_read(body, may_introduce);
	struct buf joined = {0};

	JSON_EACH (sentence, json_get(found, "sentences"))
		buf_format(&joined, "[%s]", sentence->valuestring);
	return buf_detach(&joined);
}

static void sentences(void)
{
	CHECK_NEW_TEXT(cut("Open a.example/x. Pay 12.50, e.g. by card! Done?", false),
		       "[Open a.example/x.][Pay 12.50, e.g. by card!][Done?]");
	CHECK_NEW_TEXT(cut("Type \"Hi. There\" in it. It says \"Saved.\" Then leave.", false),
		       "[Type \"Hi. There\" in it.][It says \"Saved.\"][Then leave.]");
	CHECK_NEW_TEXT(cut("Don't pay. Alice's cart isn't empty.", false),
		       "[Don't pay.][Alice's cart isn't empty.]");
	CHECK_NEW_TEXT(cut("Sign in as\nAlice and pay.", false), "[Sign in as Alice and pay.]");
	CHECK_NEW_TEXT(cut("Sign in\nPay", false), "[Sign in][Pay]");
	CHECK_NEW_TEXT(cut("# T\nWhy.\n\n1. One\n   more.\n2) Two\n- [ ] Three\n\nLast.", true),
		       "[One more.][Two][Three][Last.]");
	CHECK_NEW_TEXT(cut("First.\n- Second.\n<!-- No.\n-->\n> Note.\n---", false),
		       "[First.][Second.]");
	CHECK_NEW_TEXT(cut("開く。払う。", false), "[開く。][払う。]");
}

/* The title, then each sentence after the first letter of its role. */
static char *parts_of(const cJSON *found)
{
	const cJSON *role = json_first(json_get(found, "roles"));
	struct buf joined = {0};

	buf_add_text(&joined, json_text(found, "title"));
	JSON_EACH (sentence, json_get(found, "sentences")) {
		buf_format(&joined, "[%c %s]", *role->valuestring, sentence->valuestring);
		role = role->next;
	}
	return buf_detach(&joined);
}

static char *parts(const char *body)
{
	AUTO_JSON cJSON *found = sentences_read(body, false);

	return parts_of(found);
}

static void as_people_write(void)
{
	CHECK_NEW_TEXT(parts("Paying a bill\n\nSign in. Pay."),
		       "Paying a bill[d Sign in.][d Pay.]");
	CHECK_NEW_TEXT(parts("Sign in\n\nPay"), "[d Sign in][d Pay]");
	CHECK_NEW_TEXT(parts("Bills\n=====\nPay"), "Bills[d Pay]");
	CHECK_NEW_TEXT(parts("Title: Bills\nPriority: high\nPay."), "Bills[d Pay.]");
	CHECK_NEW_TEXT(parts("# B\n**Preconditions:**\n- Signed in\n1. Pay\n2. Title: Rent"),
		       "B[g Signed in][d Pay][d Title: Rent]");
	CHECK_NEW_TEXT(parts("1. Pay\n   Expected result: Paid\n2. Leave. Expected: Bye."),
		       "[d Pay][e Paid][d Leave.][e Bye.]");
	CHECK_NEW_TEXT(parts("1. Pay\nExpected:\n- Paid\n2. Leave"), "[d Pay][e Paid][d Leave]");
	CHECK_NEW_TEXT(parts("## Steps\n1. Pay\n## Expected results\n1. Paid\n2. Sent"),
		       "[d Pay][e Paid][e Sent]");
	CHECK_NEW_TEXT(parts("| # | Action | Expected |\n|---|---|---|\n| 1 | Pay | Paid |"),
		       "[d Pay][e Paid]");
}

static void phrases(void)
{
	AUTO_JSON cJSON *quoted = prose_quoted("Alice's “A b” and 'it's' and `c`");

	CHECK_NEW_TEXT(json_print(quoted), "[\"A b\",\"it's\",\"c\"]");
	CHECK(prose_has("The  TOTAL is 370.00.", "total is 370.00"));
	CHECK(!prose_has("is 1370.00", "370.00"));
	CHECK(!prose_has("is 370.00", "370"));
	CHECK(!prose_has("is 1,370", "370"));
	CHECK(!prose_has("Unsaved", "saved"));
	CHECK(prose_has_number("costs $1,234.50", "1234.5"));
	CHECK(prose_has_number("kostet 1.234,50 €", "1234.50"));
	CHECK(prose_has_number("goes down by one", "-1"));
	CHECK(!prose_has_number("costs 370.00", "37"));
}

static void claims(void)
{
	CHECK(!prose_claim("Click \"It is done\"."));
	CHECK(!prose_claim("Close the banner if it is shown."));
	CHECK_TEXT(prose_claim("Click 'Pay', and the total is 3."), "and the total is 3.");
	CHECK(prose_denies("The link isn't there."));
	CHECK(!prose_denies("It says \"Not found\"."));
}

static void blocks(void)
{
	struct error err;

	CHECK_NEW_TEXT(answer_block("Sure!\r\n```aite\r\nreload\r\n```\r\nBye", &err), "reload\n");
	CHECK_NEW_TEXT(answer_block("````\n```\n````", &err), "```\n");
	CHECK(!answer_block("Use ```reload``` here.", &err));
	CHECK(!answer_block("```\nback\n```\nor\n```\nreload\n```", &err));
	CHECK(!answer_block("```\nreload", &err));
}

int main(void)
{
	sentences();
	as_people_write();
	phrases();
	claims();
	blocks();
	return check_finish();
}
