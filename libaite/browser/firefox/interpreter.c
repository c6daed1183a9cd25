/* Takes the client's calls in order, and pairs Firefox's replies with them. */
#include "browser/firefox/interpreter.h"

#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

#include "browser/firefox/firefox.h"
#include "browser/firefox/process.h"
#include "browser/firefox/socket.h"
#include "core/base/file.h"

enum {
	NO_SUCH_METHOD = -32601
};

/* Firefox does these by itself, or has no need of them. */
static const char NEEDLESS[] =
	"Page.enable Page.setLifecycleEventsEnabled Inspector.enable Runtime.enable Network.enable "
	"Runtime.runIfWaitingForDebugger Emulation.setFocusEmulationEnabled Page.stopLoading "
	"Runtime.terminateExecution Page.resetNavigationHistory Input.setInterceptDrags "
	"Page.setInterceptFileChooserDialog Network.setBypassServiceWorker";

static const char *const unsupported[][2] = {
	{"WebAuthn.", "hold a virtual passkey"},
	{"Emulation.setTouch", "act as a phone or a tablet"},
	{"Input.dispatchTouch", "act as a phone or a tablet"},
	{"Emulation.setEmulatedMedia", "take a theme"},
	{"Emulation.setGeolocation", "take a location"},
	{"Browser.setPermission", "be given a permission"},
	{"Input.imeSetComposition", "type through an input method"},
	{"Input.dispatchDragEvent", "drop files"},
	{"Storage.clearDataForOrigin", "clear every site's storage"},
};

static struct call call_of(struct interpreter *self, const cJSON *message)
{
	struct call call = {self, message, json_get(message, "params"), NULL};

	JSON_EACH (frame, self->frames) {
		if (json_is(frame, "session", json_string(message, "sessionId")))
			call.tab = frame;
	}
	return call;
}

static call_handler *handler_of(const char *method)
{
	static const struct call_route *const tables[] = {
		tab_calls, page_calls, script_calls, input_calls, network_calls, storage_calls};

	for (size_t i = 0; i < COUNT_OF(tables); i++) {
		for (const struct call_route *route = tables[i]; route->method; route++) {
			if (text_equals(route->method, method))
				return route->handle;
		}
	}
	return NULL;
}

static const char *shortcoming(const char *method)
{
	for (size_t i = 0; i < COUNT_OF(unsupported); i++) {
		if (text_starts(method, unsupported[i][0]))
			return unsupported[i][1];
	}
	return NULL;
}

static void begin(struct interpreter *self, const cJSON *message)
{
	const char *method = json_text(message, "method");
	const char *session = json_string(message, "sessionId");
	struct call call = call_of(self, message);

	if (session && !call.tab && !text_equals(session, BROWSER_SESSION))
		call_refuse(&call, "the tab has closed");
	else if (text_equals(method, "Target.attachToBrowserTarget"))
		call_answer(&call, json_build("{sessionId:%s}", BROWSER_SESSION));
	else if (handler_of(method))
		handler_of(method)(&call);
	else if (text_has_word(NEEDLESS, method))
		call_answer(&call, NULL);
	else if (shortcoming(method))
		call_unsupported(&call, shortcoming(method));
	else
		call_refuse_with(&call, NO_SUCH_METHOD, "Firefox has no such call");
}

/* A dialog or a held request may be what the call under way is waiting for. */
static bool goes_first(const cJSON *message)
{
	return json_is(message, "method", "Page.handleJavaScriptDialog") ||
	       (text_starts(json_text(message, "method"), "Fetch.") &&
		json_get(json_get(message, "params"), "requestId"));
}

static void begin_waiting(struct interpreter *self)
{
	while (self->is_ready && !self->under_way && json_first(self->waiting)) {
		AUTO_JSON cJSON *message = cJSON_DetachItemFromArray(self->waiting, 0);

		begin(self, message);
	}
}

static bool on_client(void *arg)
{
	struct interpreter *self = arg;
	struct buf *received = &self->received;
	bool is_open = buf_read(received, CALLS_FD) > 0;
	struct error malformed;

	for (size_t length; (length = strlen(buf_text(received))) < received->length;) {
		AUTO_JSON cJSON *message = json_parse(received->data, length, &malformed);

		buf_drop_front(received, length + 1);
		if (goes_first(message))
			begin(self, message);
		else if (message)
			cJSON_AddItemToArray(self->waiting, json_steal(&message));
	}
	begin_waiting(self);
	return is_open;
}

static void hear_reply(struct interpreter *self, const cJSON *reply)
{
	struct errand **link = &self->errands;

	while (*link && (*link)->id != json_int(reply, "id", 0))
		link = &(*link)->next;
	AUTO_FREE struct errand *errand = *link;
	if (!errand)
		return;
	*link = errand->next;
	AUTO_JSON cJSON *message = errand->message;
	struct call call = call_of(self, message);
	const char *error = json_get(reply, "error") ? json_text(reply, "message") : NULL;
	if (errand->id == self->under_way)
		self->under_way = 0;
	if (errand->then)
		errand->then(&call, json_get(reply, "result"), error);
	else
		call_conclude(&call, error, NULL);
}

static void on_message(const char *text, size_t length, void *arg)
{
	static const struct news_route *const tables[] = {tab_news, page_news, script_news,
							  network_news};
	struct interpreter *self = arg;
	struct error malformed;
	AUTO_JSON cJSON *message = json_parse(text, length, &malformed);

	if (json_get(message, "id"))
		hear_reply(self, message);
	for (size_t i = 0; i < COUNT_OF(tables); i++) {
		for (const struct news_route *route = tables[i]; route->method; route++) {
			if (json_is(message, "method", route->method))
				route->handle(self, json_get(message, "params"));
		}
	}
	begin_waiting(self);
}

static void on_session(const struct call *call, const cJSON *result, const char *error)
{
	struct interpreter *self = call->self;
	struct error err = {0};

	replace_string(&self->version,
		       json_text(json_get(result, "capabilities"), "browserVersion"));
	bidi_tell(self, "session.subscribe",
		  json_build("{events:['browsingContext', 'network', 'script', 'log', 'input']}"));
	if (error || scripts_preload(self, &err) < 0) {
		fprintf(stderr, "FATAL: %s\n", error ? error : err.text);
		kill(0, SIGKILL);
	}
	bidi_hold_later_calls(self);
	self->is_ready = true;
}

/* It leads a process group, so that it can take all of Firefox with it. */
int firefox_interpret(char *const *words, struct error *err)
{
	struct interpreter self = {
		.waiting = cJSON_CreateArray(),
		.frames = cJSON_CreateObject(),
		.contexts = cJSON_CreateObject(),
		.requests = cJSON_CreateObject(),
	};
	struct bidi_listener listener = {on_message, on_client, &self};
	pid_t firefox = 0;

	if (getpgrp() != getpid() || fcntl(REPLIES_FD, F_GETFD) < 0)
		return error_set(err, EXIT_INVALID, "'interpret' is for aite's own use");
	int port =
		firefox_start(words[0], words[1], text_equals(words[2], "headless"), &firefox, err);
	self.socket = port < 0 ? NULL : bidi_socket_open(port, CALLS_FD, &listener, err);
	if (self.socket) {
		bidi_send(
			&(struct call){.self = &self}, "session.new",
			json_build(
				"{capabilities:{alwaysMatch:{acceptInsecureCerts:%b,"
				" unhandledPromptBehavior:{default:'ignore', beforeUnload:'ignore',"
				" file:'dismiss'}}}}",
				text_equals(words[3], "insecure")),
			on_session);
		bidi_socket_run(self.socket);
	} else {
		fprintf(stderr, "FATAL: %s\n", err->text);
	}
	return kill(0, SIGKILL);
}
