/*
 * Lending Firefox. It takes one session, which is held from start to end so that nobody else can
 * have it. So what each client adds is noted as it passes, and removed when the client leaves.
 */
#include <sys/param.h>

#include "browser/firefox/firefox.h"
#include "browser/firefox/host/net.h"
#include "browser/firefox/host/socket.h"
#include "browser/firefox/host/start.h"
#include "browser/firefox/requests.h"
#include "core/base/file.h"

/* A client's commands are numbered after these, and after those of the client before it. */
enum call {
	CALL_UNHEARD,
	CALL_SESSION,
	CALL_AGENT,
	CALL_NET,
	CALL_EXTENSION,
	LAST_OWN_CALL = CALL_EXTENSION,
};

/* What a reply calls a thing that was added, and what removes it. */
static const char *const removals[][2] = {
	{"intercept", "network.removeIntercept"},
	{"script", "script.removePreloadScript"},
	{"collector", "network.removeDataCollector"},
};

struct session {
	struct bidi_socket *socket;
	struct bridge *bridge; /* NULL until the net is first cast */
	char *version;
	char *net; /* the name of the net's intercept */
	int last_id;
	int lent_after;
	cJSON *added; /* by name: each thing's row among the removals */
	cJSON *held;  /* by id: the event of each request that the client has yet to answer */
};

static void command(struct host *host, enum call id, const char *method, cJSON *params)
{
	host_command(host, json_build("{id:%d, method:%s, params:%J}", (int)id, method,
				      params ? params : cJSON_CreateObject()));
}

static int start(struct host *host, const char *program, const struct settings *settings,
		 struct error *err)
{
	int fd = -1;

	if (settings_text(settings, SETTING_TRUST) || settings_text(settings, SETTING_PROXY))
		return error_set(err, EXIT_INVALID, "--trust and --proxy do not work with Firefox");
	int port = firefox_start(host, program, err);
	struct bidi_socket *socket = port < 0 ? NULL : bidi_socket_open(port, &fd, err);
	channel_open(&host->pipe, fd, fd, '\0');
	if (!socket)
		return -1;
	struct session *session = host->own = xcalloc(1, sizeof(*session));
	*session = (struct session){.socket = socket,
				    .last_id = LAST_OWN_CALL,
				    .added = cJSON_CreateObject(),
				    .held = cJSON_CreateObject()};
	command(host, CALL_SESSION, "session.new",
		json_build("{capabilities:{alwaysMatch:{acceptInsecureCerts:%b,"
			   " unhandledPromptBehavior:{default:'ignore', beforeUnload:'ignore', "
			   "file:'dismiss'}}}}",
			   settings_flag(settings, SETTING_INSECURE)));
	return 0;
}

/* The agent is in every document from its start, between clients too, as an extension's would be.
 */
static int on_session(struct host *host, const cJSON *result, struct error *err)
{
	struct session *session = host->own;
	cJSON *agent = firefox_agent(err);

	if (!agent)
		return -1;
	session->version = xstrdup(json_text(json_get(result, "capabilities"), "browserVersion"));
	json_set_string(agent, "sandbox", "aite");
	command(host, CALL_UNHEARD, "session.subscribe",
		json_build("{events:['browsingContext', 'network', 'script', 'log', 'input']}"));
	/* A 401 would open a prompt that nobody answers. A person signing in may want it. */
	if (host->headless || !host->lasting_profile)
		command(host, CALL_UNHEARD, "network.addIntercept",
			json_build("{phases:['authRequired']}"));
	command(host, CALL_AGENT, "script.addPreloadScript", agent);
	return 0;
}

/* The client is not heard until the extension has connected. */
static int install_extension(struct host *host, struct error *err)
{
	struct session *session = host->own;
	AUTO_FREE char *folder = path_join(host->folder, "net");
	int fd = -1;

	session->bridge = bridge_start("moz-extension://" NET_EXTENSION_UUID, &fd, err);
	channel_open(&host->relay, fd, fd, '\n');
	if (!session->bridge || net_extension_write(session->bridge, folder, err) < 0)
		return -1;
	host->is_ready = false;
	command(host, CALL_EXTENSION, "webExtension.install",
		json_build("{extensionData:{type:'path', path:%s}}", folder));
	return 0;
}

static int cast_net(struct host *host, bool is_cast, struct error *err)
{
	struct session *session = host->own;

	if (is_cast)
		command(host, CALL_NET, "network.addIntercept",
			json_build("{phases:['beforeRequestSent']}"));
	else if (session->net)
		command(host, CALL_UNHEARD, "network.removeIntercept",
			json_build("{intercept:%s}", session->net));
	replace_string(&session->net, NULL);
	return session->bridge ? 0 : install_extension(host, err);
}

static bool is_held_by_client(const struct session *session, const cJSON *event)
{
	JSON_EACH (intercept, json_get(event, "intercepts")) {
		if (json_get(session->added, intercept->valuestring))
			return true;
	}
	return false;
}

static void answer_for_net(struct host *host, const cJSON *event)
{
	AUTO_JSON cJSON *request = bidi_request(event);
	bool is_page = bidi_request_kind(event, json_get(request, "headers")) == REQUEST_DOCUMENT;
	AUTO_JSON cJSON *answer = host->judge(host->net_rules, request, is_page);
	cJSON *params;
	const char *method =
		bidi_answer(json_text(json_get(event, "request"), "request"), answer, &params);

	command(host, CALL_UNHEARD, method, params);
}

/* Firefox holds a request once, for all who asked. The net has those that the client lets be. */
static void sort_held(struct host *host)
{
	struct session *session = host->own;

	for (cJSON *next, *event = json_first(session->held); event; event = next) {
		next = event->next;
		if (is_held_by_client(session, event))
			continue;
		answer_for_net(host, event);
		cJSON_Delete(cJSON_DetachItemViaPointer(session->held, event));
	}
}

static void on_request(struct host *host, const cJSON *event)
{
	struct session *session = host->own;
	const cJSON *request = json_get(event, "request");

	if (!json_bool(event, "isBlocked") || !text_starts(json_text(request, "url"), "http"))
		return;
	json_set(session->held, json_text(request, "request"), json_copy(event));
	sort_held(host);
}

static void remove_added(struct host *host)
{
	struct session *session = host->own;

	while (json_first(session->added)) {
		AUTO_JSON cJSON *added = cJSON_DetachItemFromArray(session->added, 0);
		cJSON *params = cJSON_CreateObject();

		json_set_string(params, removals[added->valueint][0], added->string);
		command(host, CALL_UNHEARD, removals[added->valueint][1], params);
	}
	sort_held(host);
}

static int hear_own_reply(struct host *host, const cJSON *reply, struct error *err)
{
	struct session *session = host->own;
	const cJSON *result = json_get(reply, "result");
	int id = json_int(reply, "id", 0);

	if (!result && id != CALL_UNHEARD)
		return error_set(err, EXIT_OUTSIDE, "this Firefox refuses to be driven: %s",
				 json_text(reply, "message"));
	if (id == CALL_NET)
		replace_string(&session->net, json_text(result, "intercept"));
	host->is_ready |= id == CALL_AGENT;
	return id == CALL_SESSION ? on_session(host, result, err) : 0;
}

static int hear(struct host *host, const char *text, struct error *err)
{
	struct session *session = host->own;
	struct error unparsed;
	AUTO_JSON cJSON *message = json_parse(text, strlen(text), &unparsed);
	int id = json_int(message, "id", -1);

	if (json_is(message, "method", "network.beforeRequestSent"))
		on_request(host, json_get(message, "params"));
	if (json_is(message, "method", "network.authRequired"))
		command(host, CALL_UNHEARD, "network.continueWithAuth",
			json_build("{request:%s, action:'cancel'}",
				   json_text(json_get(json_get(message, "params"), "request"),
					     "request")));
	if (id < 0)
		return true;
	if (id <= LAST_OWN_CALL)
		return hear_own_reply(host, message, err);
	for (size_t i = 0; i < COUNT_OF(removals); i++) {
		const char *name = json_string(json_get(message, "result"), removals[i][0]);

		if (name)
			json_set_number(session->added, name, (double)i);
	}
	if (!host->loan)
		remove_added(host);
	return id > session->lent_after;
}

static void overhear(struct host *host, const char *text)
{
	struct session *session = host->own;
	struct error unparsed;
	AUTO_JSON cJSON *message = json_parse(text, strlen(text), &unparsed);
	const cJSON *params = json_get(message, "params");

	session->last_id = MAX(session->last_id, json_int(message, "id", 0));
	if (!json_is(message, "method", "network.getData"))
		json_set(session->held, json_text(params, "request"), NULL);
	for (size_t i = 0; i < COUNT_OF(removals); i++)
		json_set(session->added, json_text(params, removals[i][0]), NULL);
	sort_held(host);
}

static void lend(struct host *host)
{
	struct session *session = host->own;

	session->lent_after = session->last_id;
	host->loan = json_build("{route:'', version:%s, last_id:%d}", session->version,
				session->last_id);
}

static void ask_to_close(struct host *host)
{
	command(host, CALL_UNHEARD, "browser.close", NULL);
}

static void release(struct host *host)
{
	AUTO_FREE struct session *session = host->own;

	bridge_stop(session->bridge);
	bidi_socket_close(session->socket);
	free(session->version);
	free(session->net);
	cJSON_Delete(session->added);
	cJSON_Delete(session->held);
}

const struct hosting firefox_hosting = {
	.name = "Firefox",
	.start = start,
	.hear = hear,
	.hear_relay = net_extension_hear,
	.overhear = overhear,
	.lend = lend,
	.take_back = remove_added,
	.cast_net = cast_net,
	.ask_to_close = ask_to_close,
	.release = release,
};
