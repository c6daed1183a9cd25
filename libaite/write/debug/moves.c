#include "write/debug/moves.h"

#include <poll.h>

#include "core/base/interrupt.h"
#include "core/stream/record.h"
#include "run/dispatch.h"
#include "run/failure.h"
#include "run/network/network.h"
#include "run/secrets.h"
#include "run/steps.h"
#include "run/visitors/session.h"
#include "run/visitors/visitor.h"
#include "write/debug/course.h"
#include "write/debug/news.h"
#include "write/live/commands.h"
#include "write/live/draft.h"

/* Takes the part. */
static cJSON *keep(struct debugger *debugger, cJSON *part)
{
	cJSON_AddItemToArray(debugger->kept, part);
	return part;
}

/* This version may have a first mock, or a new secret. */
static void adopt(struct execution *x, const cJSON *test)
{
	x->test = test;
	secrets_lend(x->stage, test, &x->mask);
	for (const struct visitor *visitor = x->visitors; visitor; visitor = visitor->next)
		network_attach(x, visitor->browser);
}

/* `untold` is the entry of the command before, and then of this one. */
static int run_one(struct debugger *debugger, struct station station, cJSON **untold)
{
	struct execution *x = debugger->x;
	const cJSON *command = station.command;
	bool captures = json_is(command, "verb", "capture");

	x->step = station.step;
	x->position = station.position;
	x->written = command;
	x->entry = keep(debugger,
			json_build("{line:%j, file:%j, source:%j, verb:%j, retries:0, variable:%s}",
				   json_get(command, "line"), json_get(command, "file"),
				   json_get(command, "source"), json_get(command, "verb"),
				   captures ? command_argument(command, 0) : NULL));
	int outcome = command_run(x);
	session_visitor_save(x);
	if (outcome == 0 || x->blamed.entry != *untold)
		news_command(debugger, *untold);
	*untold = x->entry;
	return outcome;
}

/* Returns whether the command to blame is an earlier one, after which nothing else has acted. */
static bool explain(struct debugger *debugger, const cJSON *untold)
{
	struct execution *x = debugger->x;
	bool goes_back = steps_blame(x);

	/* An unused mock is blamed with the entry of the last command, which worked. */
	if (json_same_field(x->entry, x->written, "source"))
		status_set(x->entry, STATUS_FAILED);
	news_command(debugger, untold);
	failure_explain(x);
	return goes_back;
}

static void stand_at(struct debugger *debugger, const cJSON *written)
{
	for (int i = 0; i < debugger->next; i++) {
		if (course_station(debugger->test, i).command == written)
			debugger->next = i;
	}
}

static bool is_asked_to_pause(const struct debugger *debugger)
{
	struct pollfd client = {debugger->client, POLLIN, 0};

	return poll(&client, 1, 0) != 0 || interrupt_pending();
}

static bool pauses_before(const struct debugger *debugger, const cJSON *command, int ran)
{
	int to = json_int(debugger->request, "to", 0);

	if (ran == json_int(debugger->request, "count", -1) || is_asked_to_pause(debugger))
		return true;
	return to && (!command || course_line(command) >= to);
}

/* Returns 1 at the test's end, 0 at a pause, or -1. */
static int run_on(struct debugger *debugger, cJSON **untold)
{
	struct execution *x = debugger->x;

	for (int ran = 0;; ran++, debugger->next++) {
		struct station station = course_station(debugger->test, debugger->next);

		if (pauses_before(debugger, station.command, ran))
			return steps_rest(x);
		if (!station.command)
			return steps_conclude(x, true) < 0 ? -1 : 1;
		if (station.is_final && station.position == 1 && steps_conclude(x, false) < 0)
			return -1;
		if (run_one(debugger, station, untold) < 0)
			return -1;
	}
}

static void stop(struct debugger *debugger)
{
	debugger->answer = news_stop(debugger);
	if (!debugger->x->browser || debugger->x->browser->lost)
		debugger->fate = FATE_CLOSE;
}

static void go(struct debugger *debugger)
{
	cJSON *untold = NULL;
	int outcome = run_on(debugger, &untold);

	if (outcome >= 0)
		news_command(debugger, untold);
	else if (explain(debugger, untold))
		stand_at(debugger, debugger->x->written);
	if (outcome > 0)
		debugger->fate = FATE_NEXT;
	else
		stop(debugger);
}

void moves_start(struct debugger *debugger)
{
	struct execution *x = debugger->x;

	debugger->next = 0;
	debugger->resumed = false;
	news_line(debugger, "test   %s", json_text(debugger->test, "name"));
	debugger->started = steps_begin(x) == 0;
	x->entry = keep(debugger, cJSON_CreateObject());
	if (debugger->started) {
		go(debugger);
		return;
	}
	failure_explain(x);
	stop(debugger);
}

const cJSON *moves_read_test(struct debugger *debugger, struct error *err)
{
	AUTO_JSON cJSON *tests = course_read(debugger->file, err);
	const char *name = json_first(debugger->names)->valuestring;

	JSON_EACH (test, tests) {
		if (json_is(test, "name", name))
			return keep(debugger, cJSON_DetachItemViaPointer(tests, test));
	}
	if (tests)
		error_set(err, EXIT_INVALID, "%s no longer has a test named '%s'", debugger->file,
			  name);
	return NULL;
}

static cJSON *refusal(const struct error *err)
{
	return record_from_error("aite-debug", err);
}

static cJSON *offer_restart(const struct error *why)
{
	AUTO_FREE char *place = text_printable(why->text);
	AUTO_FREE char *text = xformat("%s, so the test cannot go on from here.\n", place);

	return json_build("{type:'debugged', status:'changed', message:%s, text:%s, exit:%d}",
			  why->text, text, EXIT_INVALID);
}

void moves_go_on(struct debugger *debugger)
{
	struct error err = {0};
	const cJSON *test = moves_read_test(debugger, &err);

	if (!test) {
		debugger->answer = refusal(&err);
	} else if (json_bool(debugger->request, "restart") || !debugger->started) {
		debugger->fate = FATE_AGAIN;
	} else if (course_check_past(debugger->test, test, debugger->next, &err) < 0) {
		debugger->answer = offer_restart(&err);
	} else {
		const cJSON *command = course_station(test, debugger->next).command;

		debugger->test = test;
		debugger->resumed = true;
		adopt(debugger->x, test);
		steps_forgive(debugger->x);
		if (command && json_bool(debugger->request, "skip")) {
			news_line(debugger, "skip   %s", json_text(command, "source"));
			debugger->next++;
		}
		go(debugger);
	}
}

/* They count as a part of the step at hand, so that `sent:` sees what that step has sent. */
static int run_tried(struct debugger *debugger, const cJSON *test, cJSON **untold)
{
	int step = debugger->x->step ? debugger->x->step : 1;
	struct station station;

	for (int i = 0; (station = course_station(test, i)).command; i++) {
		station.step = step;
		if (run_one(debugger, station, untold) < 0)
			return -1;
	}
	return steps_rest(debugger->x);
}

void moves_try(struct debugger *debugger)
{
	struct error err = {0};
	cJSON *steps =
		draft_parse_lines(json_text(debugger->request, "lines"), debugger->file, &err);
	cJSON *untold = NULL;

	if (!steps) {
		debugger->answer = refusal(&err);
		return;
	}
	cJSON *test = keep(debugger, json_copy(debugger->test));
	json_set(test, "steps", steps);
	adopt(debugger->x, test);
	steps_forgive(debugger->x);
	if (run_tried(debugger, test, &untold) < 0)
		explain(debugger, untold);
	else
		news_command(debugger, untold);
	debugger->answer = news_outcome(debugger, "tried");
	json_set_number(debugger->answer, "kept", 0);
	debugger->x->test = debugger->test;
}

void moves_clean_up(struct debugger *debugger)
{
	struct execution *x = debugger->x;
	cJSON *untold = NULL;
	struct station station;
	int outcome = 0;

	if (!x->browser || x->browser->lost)
		return;
	bool interrupted = interrupt_set_aside();
	steps_forgive(x);
	x->cleaning_up = true;
	for (int i = debugger->next;
	     !outcome && (station = course_station(debugger->test, i)).command; i++)
		outcome = station.is_final ? run_one(debugger, station, &untold) : 0;
	if (untold && (outcome < 0 || steps_conclude(x, true) < 0))
		news_line(debugger, "Cleaning up failed at line %d: %s",
			  json_int(x->written, "line", 0), json_text(x->failure, "message"));
	else
		news_command(debugger, untold);
	if (interrupted)
		interrupt_restore();
}
