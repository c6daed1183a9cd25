/* Lending Chrome: each client gets a browser session of its own, whose end undoes all that it set.
 */
#include "browser/chrome/host/extension.h"
#include "browser/chrome/host/flags.h"

enum call {
	CALL_UNHEARD,
	CALL_LEND,
	CALL_LASTING,
};

enum {
	SESSION_ID_LENGTH = 32
};

static int start(struct host *host, const char *program, const struct settings *settings,
		 struct error *err)
{
	AUTO_JSON cJSON *argv = chrome_command_line(host, program, settings, err);

	if (!argv || host_launch(host, argv, true, err) < 0)
		return -1;
	host->own = extension_load(host);
	return 0;
}

/* Chrome writes a message's session last, which spares parsing a screenshot to route it. */
static bool is_for_client(const struct host *host, const char *message)
{
	const struct extension *extension = host->own;
	static const char key[] = ",\"sessionId\":\"";
	size_t length = strlen(message);
	size_t tail = strlen(key) + SESSION_ID_LENGTH + strlen("\"}");

	if (length < tail || !text_starts(message + length - tail, key))
		return false;
	const char *session = message + length - tail + strlen(key);
	const char *worker = extension->worker_session;
	const char *lasting = json_string(host->lasting, "route");
	return !(worker && text_starts(session, worker)) &&
	       !(lasting && text_starts(session, lasting));
}

/* Clients attach tabs to this session (see holding.c). They hear its replies, and not its events.
 */
static bool hear_lasting(struct host *host, const cJSON *message)
{
	const cJSON *params = json_get(message, "params");
	cJSON *tabs = json_get(host->lasting, "tabs");

	if (json_is(message, "method", "Target.attachedToTarget"))
		json_set_string(tabs, json_text(json_get(params, "targetInfo"), "targetId"),
				json_text(params, "sessionId"));
	if (json_is(message, "method", "Target.detachedFromTarget"))
		json_set(tabs, json_text(params, "targetId"), NULL);
	return json_get(message, "id") != NULL;
}

/*
 * Fetch on the pipe's own session, which no client ends. Chrome puts it nearer to the network than
 * a page's, but only for documents and workers that load, or are intercepted, afterwards.
 */
static int cast_net(struct host *host, bool is_cast, struct error *err)
{
	(void)err;
	chrome_command(host, CALL_UNHEARD, NULL, is_cast ? "Fetch.enable" : "Fetch.disable", NULL);
	return 0;
}

static const char *method_for(const cJSON *answer, cJSON *params)
{
	if (!answer)
		return "Fetch.continueRequest";
	if (json_bool(answer, "fail")) {
		json_set_string(params, "errorReason",
				json_bool(answer, "offline") ? "InternetDisconnected"
							     : "ConnectionFailed");
		return "Fetch.failRequest";
	}
	json_set_number(params, "responseCode", json_int(answer, "status", 0));
	json_set_string(params, "responsePhrase", "Mocked");
	json_set(params, "responseHeaders", json_copy(json_get(answer, "headers")));
	json_set_string(params, "body", json_string(answer, "body"));
	return "Fetch.fulfillRequest";
}

static void answer_for_net(struct host *host, const cJSON *paused)
{
	AUTO_JSON cJSON *answer = host->judge(host->net_rules, json_get(paused, "request"),
					      json_is(paused, "resourceType", "Document"));
	cJSON *params = json_build("{requestId:%s}", json_text(paused, "requestId"));
	const char *method = method_for(answer, params);

	chrome_command(host, CALL_UNHEARD, NULL, method, params);
}

static int hear(struct host *host, const char *text, struct error *err)
{
	struct extension *extension = host->own;
	struct error unparsed;

	if (is_for_client(host, text))
		return true;
	AUTO_JSON cJSON *message = json_parse(text, strlen(text), &unparsed);
	const char *session = json_string(json_get(message, "result"), "sessionId");
	if (host->lasting && json_is(message, "sessionId", json_text(host->lasting, "route")))
		return hear_lasting(host, message);
	if (json_int(message, "id", 0) == CALL_LASTING && session) {
		host->lasting = json_build("{route:%s, tabs:{}}", session);
		return false;
	}
	if (json_is(message, "method", "Fetch.requestPaused"))
		answer_for_net(host, json_get(message, "params"));
	if (json_int(message, "id", 0) != CALL_LEND)
		return extension_hear(extension, message, err);
	if (!session)
		return error_set(err, EXIT_OUTSIDE, "this Chrome refuses to be driven: %s", text);
	host->loan = json_build("{route:%s, no_extension:%s, extension:%b, lasting:%j}", session,
				extension->refusal, extension->id != NULL, host->lasting);
	return false;
}

static void lend(struct host *host)
{
	if (!host->lasting)
		chrome_command(host, CALL_LASTING, NULL, "Target.attachToBrowserTarget", NULL);
	chrome_command(host, CALL_LEND, NULL, "Target.attachToBrowserTarget", NULL);
}

static void take_back(struct host *host)
{
	chrome_command(host, CALL_UNHEARD, NULL, "Target.detachFromTarget",
		       json_build("{sessionId:%s}", json_text(host->loan, "route")));
}

static const char *blame(const char *log)
{
	if (strcasestr(log, "usable sandbox") || strstr(log, "SUID sandbox") ||
	    strstr(log, "namespace"))
		return "Chrome's sandbox cannot start here: allow user namespaces, or pass "
		       "--no-sandbox";
	if (strstr(log, "remote debugging is disallowed"))
		return "this Chrome's policy forbids driving it (RemoteDebuggingAllowed): "
		       "name an unmanaged one with --chrome";
	if (strstr(log, "Headless mode is disallowed"))
		return "this Chrome's policy wants a window (HeadlessMode): give it a "
		       "display, or name an unmanaged one with --chrome";
	return NULL;
}

static void ask_to_close(struct host *host)
{
	chrome_command(host, CALL_UNHEARD, NULL, "Browser.close", NULL);
}

static void release(struct host *host)
{
	extension_release(host->own);
	json_free_indirect(&host->lasting);
}

const struct hosting chrome_hosting = {
	.name = "Chrome",
	.start = start,
	.hear = hear,
	.lend = lend,
	.take_back = take_back,
	.cast_net = cast_net,
	.blame = blame,
	.ask_to_close = ask_to_close,
	.release = release,
};
