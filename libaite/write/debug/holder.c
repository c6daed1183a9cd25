#include "write/debug/holder.h"

#include <poll.h>
#include <sys/socket.h>

#include "browser/broker/kept.h"
#include "core/base/descriptor.h"
#include "core/base/file.h"
#include "core/base/interrupt.h"
#include "core/stream/record.h"
#include "run/execute.h"
#include "run/secrets.h"
#include "run/suite/app.h"
#include "run/suite/reset.h"
#include "run/suite/run.h"
#include "run/visitors/visitor.h"
#include "write/debug/course.h"
#include "write/debug/moves.h"
#include "write/debug/news.h"
#include "write/debug/sight.h"
#include "write/live/paused.h"

enum {
	TURN_MS = 20,   /* that each browser is listened to, when there are several */
	BEAT_MS = 1000, /* and when there is one */
};

struct holder {
	struct debugger debugger; /* first, so that an execution leads back here */
	struct kept kept;
	char *folder; /* private: it holds the pictures, and goes at the end */
	struct gateway gateway;
	struct app app;
};

static bool read_request(struct debugger *debugger, int client)
{
	struct record_reader reader = {.fd = client};
	struct error unreadable;

	debugger->client = client;
	json_free_indirect(&debugger->request);
	cJSON_Delete(debugger->told);
	debugger->told = json_build("{commands:[], captured:{}}");
	int outcome = client < 0 ? 0 : record_read(&reader, &debugger->request, &unreadable);
	record_reader_release(&reader);
	return outcome > 0;
}

static void send_answer(struct debugger *debugger)
{
	AUTO_JSON cJSON *answer = json_steal(&debugger->answer);
	struct error gone;

	if (answer) {
		json_set_number(answer, "v", RECORD_VERSION);
		record_write(debugger->client, answer, &gone);
	}
	close_indirect(&debugger->client);
}

/* Pages are served meanwhile: their mocks answer, and their new tabs start. */
static bool await_client(struct holder *holder)
{
	struct execution *x = holder->debugger.x;
	struct pollfd door = {holder->kept.listener, POLLIN, 0};
	int64_t idle_at = clock_ms() + settings_number(x->settings, SETTING_IDLE);

	while (poll(&door, 1, 0) <= 0) {
		if (clock_left(idle_at) == 0 || !folder_exists(holder->folder))
			return false;
		for (const struct visitor *visitor = x->visitors; visitor;
		     visitor = visitor->next) {
			int64_t until = clock_ms() + (x->visitors->next ? TURN_MS : BEAT_MS);

			if (browser_pump_beside(visitor->browser, door.fd, until) == LOST)
				return false;
		}
	}
	return true;
}

/* Takes the answer, which is NULL after an error. */
static void answer_with(struct debugger *debugger, cJSON *answer, const struct error *err)
{
	debugger->answer = answer ? answer : record_from_error("aite-debug", err);
}

static void add_changes(struct debugger *debugger)
{
	struct error unseen;
	AUTO_JSON cJSON *page = sight_look(debugger, &unseen);
	AUTO_FREE char *text =
		xformat("%s%s", json_text(debugger->answer, "text"), json_text(page, "text"));

	json_set_string(debugger->answer, "text", text);
	if (page)
		json_set(page, "text", NULL);
	json_set(debugger->answer, "page", json_steal(&page));
}

static void take_request(struct debugger *debugger)
{
	const cJSON *request = debugger->request;
	struct error err = {0};

	if (json_is(request, "ask", "go")) {
		moves_go_on(debugger);
	} else if (json_is(request, "ask", "try")) {
		moves_try(debugger);
		if (json_bool(json_get(request, "given"), "look"))
			add_changes(debugger);
	} else if (json_is(request, "ask", "look")) {
		answer_with(debugger, sight_look(debugger, &err), &err);
	} else if (json_is(request, "ask", "pick")) {
		answer_with(debugger, sight_pick(debugger, &err), &err);
	} else {
		debugger->answer =
			json_build("{type:'closed', browser:%s}",
				   settings_text(debugger->stage.settings, SETTING_BROWSER));
		debugger->fate = FATE_CLOSE;
	}
}

static void conduct(struct execution *x)
{
	struct holder *holder = (struct holder *)x->stage;
	struct debugger *debugger = &holder->debugger;

	debugger->x = x;
	debugger->fate = FATE_STAY;
	moves_start(debugger);
	while (debugger->fate == FATE_STAY) {
		send_answer(debugger);
		if (!await_client(holder))
			debugger->fate = FATE_CLOSE;
		else if (read_request(debugger,
				      fd_private(accept(holder->kept.listener, NULL, NULL))))
			take_request(debugger);
	}
	if (debugger->fate != FATE_NEXT) {
		moves_clean_up(debugger);
		return;
	}
	news_line(debugger, "The test has reached its end, and its browser is closed.%s",
		  debugger->resumed ? " It was resumed, so only `aite run` can say that it passes."
				    : "");
	debugger->answer = json_copy(debugger->told);
	json_set_string(debugger->answer, "type", "debugged");
	json_set_string(debugger->answer, "status", "ended");
	json_set_string(debugger->answer, "test", json_text(debugger->test, "name"));
}

static int run_tests(struct debugger *debugger, struct error *err)
{
	while (json_first(debugger->names) && debugger->fate != FATE_CLOSE) {
		bool wrote;

		if (debugger->fate == FATE_AGAIN && reset_app(debugger->stage.settings, err) < 0)
			return -1;
		cJSON_Delete(debugger->kept);
		debugger->kept = cJSON_CreateArray();
		json_free_indirect(&debugger->answer);
		if (!(debugger->test = moves_read_test(debugger, err)))
			return -1;
		cJSON_Delete(execute_test(&debugger->stage, debugger->test, &wrote));
		if (debugger->fate == FATE_NEXT)
			cJSON_DeleteItemFromArray(debugger->names, 0);
	}
	return 0;
}

static int choose_tests(struct debugger *debugger, struct error *err)
{
	AUTO_JSON cJSON *tests = course_read(debugger->file, err);

	JSON_EACH (test, tests)
		secrets_foresee(&debugger->stage, test);
	if (tests)
		debugger->names =
			course_choose(tests, json_int(debugger->request, "to", 0),
				      settings_get(debugger->stage.settings, SETTING_NAME), err);
	return debugger->names ? 0 : -1;
}

/* A lock is read, so that repairs and gates are as in a run. Nothing is written. */
static int settle(struct holder *holder, const struct settings *settings, struct error *err)
{
	AUTO_FREE char *name = paused_name(settings);

	if (kept_claim(&holder->kept, name, err) < 0 ||
	    !(holder->folder = kept_path(name, ".live", err)) ||
	    folder_make(holder->folder, 0700, err) < 0)
		return -1;
	json_set_string(settings->given, "results", holder->folder);
	json_set_string(settings->given, "trace", "off");
	json_set_bool(settings->given, "freeze", true);
	json_set(settings->given, "attach", NULL);
	json_set(settings->given, "resume", NULL);
	json_set(settings->given, "keep-open", NULL);
	return 0;
}

static int hold(struct holder *holder, const struct settings *settings, struct error *err)
{
	struct debugger *debugger = &holder->debugger;
	struct stage *stage = &debugger->stage;

	if (choose_tests(debugger, err) < 0 || settle(holder, settings, err) < 0)
		return -1;
	AUTO_JSON cJSON *run = run_begin(settings, err);
	stage->run = run;
	if (!run || gateway_open(&holder->gateway, settings, &stage->secrets, err) < 0 ||
	    app_start(&holder->app, settings, &holder->gateway, err) < 0)
		return -1;
	return run_tests(debugger, err);
}

/* The last answer goes when all is put away, so that whatever comes next finds it gone. */
int holder_serve(const struct settings *settings, const char *file, struct error *err)
{
	struct holder holder = {{.stage = {.settings = settings, .conduct = conduct}, .file = file},
				.kept = {.lock = -1, .listener = -1}};
	struct debugger *debugger = &holder.debugger;

	interrupt_catch();
	if (!read_request(debugger, fd_private(HOLDER_FIRST_CLIENT_FD)))
		return error_set(err, EXIT_INVALID, "'hold' is for aite's own use");
	if (hold(&holder, settings, err) < 0) {
		debugger->answer = record_from_error("aite-debug", err);
		mask_json(&debugger->stage.secrets, json_get(debugger->answer, "message"));
	}
	stage_release(&debugger->stage);
	app_stop(&holder.app);
	gateway_release(&holder.gateway);
	if (holder.folder)
		folder_remove(holder.folder);
	kept_release(&holder.kept);
	send_answer(debugger);
	free(holder.folder);
	cJSON_Delete(debugger->names);
	cJSON_Delete(debugger->kept);
	cJSON_Delete(debugger->seen);
	cJSON_Delete(debugger->request);
	cJSON_Delete(debugger->told);
	return EXIT_PASSED;
}
