#include "audit/races/races.h"

#include "audit/races/delays.h"
#include "check.h"

static const char CLEAN[] = "{runid:'kqzvwx', evidence:{requests:["
			    "{kind:'document', method:'GET', url:'http://shop.test/'},"
			    "{kind:'fetch', method:'GET', url:'http://shop.test/tax', mocked:true},"
			    "{kind:'fetch', method:'GET', url:'http://shop.test/rate'},"
			    "{kind:'fetch', method:'GET', url:'http://shop.test/find?q=a'},"
			    "{kind:'fetch', method:'GET', url:'http://shop.test/find?q=ab'},"
			    "{kind:'fetch', method:'PUT', url:'http://shop.test/carts/17'},"
			    "{kind:'fetch', method:'GET', url:'http://shop.test/users/kqzvwx'}]}}";

/* A test that fails when it has all of these in its mocks, or else on one of its runs. */
struct app {
	const char *fatal[2];
	int fails_from, fails_until;
	int runs;
};

static cJSON *run_on(const cJSON *test, void *arg, struct error *err)
{
	struct app *app = arg;
	AUTO_FREE char *mocks = json_print(json_get(test, "setup"));
	bool fails = app->fatal[0] && strstr(mocks, app->fatal[0]) &&
		     (!app->fatal[1] || strstr(mocks, app->fatal[1]));

	(void)err;
	app->runs++;
	fails |= app->runs >= app->fails_from && app->runs <= app->fails_until;
	return json_build(fails ? "{status:'failed', failure:{line:6}}" : "{status:'passed'}");
}

static char *finding_on(struct app app)
{
	AUTO_JSON cJSON *test = json_build("{steps:[]}");
	AUTO_JSON cJSON *clean = json_build(CLEAN);
	struct error err = {0};
	AUTO_JSON cJSON *finding =
		races_find(&(struct race_track){test, run_on, &app}, clean, &err);
	struct buf words = {0};

	buf_add_text(&words, finding ? json_text(finding, "outcome") : err.text);
	JSON_EACH (line, json_get(finding, "lines"))
		buf_format(&words, "; %s", line->valuestring);
	return buf_detach(&words);
}

static void test_findings(void)
{
	CHECK_NEW_TEXT(finding_on((struct app){0}), "none");
	CHECK_NEW_TEXT(finding_on((struct app){.fatal = {"/tax"}}), "none");
	CHECK_NEW_TEXT(finding_on((struct app){.fatal = {"/users"}}),
		       "found; mock GET /users/* delay:1s");
	CHECK_NEW_TEXT(finding_on((struct app){.fatal = {"times:1"}}),
		       "found; mock GET /find delay:1s times:1");
	CHECK_NEW_TEXT(finding_on((struct app){.fatal = {"/rate", "/carts"}}),
		       "found; mock GET /rate delay:1s; mock PUT /carts/* delay:1s");
	CHECK_NEW_TEXT(finding_on((struct app){.fails_from = 2, .fails_until = 2}), "unsteady");
	CHECK_NEW_TEXT(finding_on((struct app){.fails_from = 2, .fails_until = 99}), "unsteady");
}

static void test_lateness_alone_fails_nothing(void)
{
	AUTO_JSON cJSON *test = json_build("{timeout:500, setup:[{source:'own'}],"
					   " steps:[{commands:[{options:{timeout:100}}]}]}");
	AUTO_JSON cJSON *delays = json_build("[{line:'mock GET /a delay:1s', requests:2}]");
	struct error err = {0};
	AUTO_JSON cJSON *delayed = delays_apply(test, delays, &err);
	const cJSON *command =
		json_first(json_get(json_first(json_get(delayed, "steps")), "commands"));

	CHECK(json_int(delayed, "timeout", 0) == 2500);
	CHECK(json_int(json_get(command, "options"), "timeout", 0) == 2100);
	CHECK(json_is(cJSON_GetArrayItem(json_get(delayed, "setup"), 1), "source", "own"));
}

int main(void)
{
	test_findings();
	test_lateness_alone_fails_nothing();
	return check_finish();
}
