#include "browser/chrome/host/extension.h"

#include "core/base/file.h"

enum call {
	CALL_UNHEARD = 100,
	CALL_LOAD,
	CALL_ATTACH,
	CALL_TOKEN,
};

enum {
	NO_SUCH_METHOD = -32601,
	MOST_TOKEN_TRIES = 2000,
};

void chrome_command(struct host *host, int id, const char *session, const char *method,
		    cJSON *params)
{
	host_command(host, json_build("{id:%d, method:%s, params:%J, sessionId:%s}", id, method,
				      params, session));
}

struct extension *extension_load(struct host *host)
{
	AUTO_FREE char *path = path_installed("share/aite/extension");
	struct extension *extension = xcalloc(1, sizeof(*extension));

	extension->host = host;
	chrome_command(host, CALL_LOAD, NULL, "Extensions.loadUnpacked",
		       json_build("{path:%s, enableInIncognito:true}", path));
	return extension;
}

static int on_loaded(struct extension *extension, const cJSON *message, struct error *err)
{
	const cJSON *refusal = json_get(message, "error");
	int fd = -1;

	extension->host->is_ready = true;
	/* The headless shell, a snap or a policy may refuse. Clients then inject the agent. */
	if (refusal) {
		if (json_int(refusal, "code", 0) != NO_SUCH_METHOD)
			extension->refusal = xstrdup(json_text(refusal, "message"));
		return 0;
	}
	extension->id = xstrdup(json_text(json_get(message, "result"), "id"));
	AUTO_FREE char *origin = xformat("chrome-extension://%s", extension->id);
	extension->bridge = bridge_start(origin, &fd, err);
	if (!extension->bridge)
		return -1;
	channel_open(&extension->host->relay, fd, fd, '\n');
	chrome_command(extension->host, CALL_UNHEARD, NULL, "Target.setDiscoverTargets",
		       json_build("{discover:true, filter:[{type:'service_worker'}]}"));
	return 0;
}

static void on_target(struct extension *extension, const cJSON *target)
{
	AUTO_FREE char *origin = xformat("chrome-extension://%s/", extension->id);

	if (text_starts(json_text(target, "url"), origin))
		chrome_command(
			extension->host, CALL_ATTACH, NULL, "Target.attachToTarget",
			json_build("{targetId:%s, flatten:true}", json_text(target, "targetId")));
}

static void send_token(struct extension *extension)
{
	AUTO_FREE char *code =
		xformat("chrome.storage.session.set({bridge: {port: %d, token: '%s'}})",
			bridge_port(extension->bridge), bridge_token(extension->bridge));

	chrome_command(extension->host, CALL_TOKEN, extension->worker_session, "Runtime.evaluate",
		       json_build("{expression:%s, awaitPromise:true}", code));
}

/* A worker can be spoken to a moment before it has its chrome.* objects. */
static void on_token_reply(struct extension *extension, const cJSON *message)
{
	bool too_early = json_get(json_get(message, "result"), "exceptionDetails") != NULL;

	if (too_early && extension->token_tries++ < MOST_TOKEN_TRIES)
		send_token(extension);
	else
		chrome_command(extension->host, CALL_UNHEARD, NULL, "Target.detachFromTarget",
			       json_build("{sessionId:%s}", extension->worker_session));
}

int extension_hear(struct extension *extension, const cJSON *message, struct error *err)
{
	const char *session = json_string(json_get(message, "result"), "sessionId");
	int call = json_int(message, "id", 0);

	if (call == CALL_LOAD)
		return on_loaded(extension, message, err);
	if (json_is(message, "method", "Target.targetCreated")) {
		on_target(extension, json_get(json_get(message, "params"), "targetInfo"));
	} else if (call == CALL_ATTACH && session) {
		replace_string(&extension->worker_session, session);
		extension->token_tries = 0;
		send_token(extension);
	} else if (call == CALL_TOKEN) {
		on_token_reply(extension, message);
	}
	return 0;
}

void extension_release(struct extension *extension)
{
	bridge_stop(extension->bridge);
	free(extension->id);
	free(extension->refusal);
	free(extension->worker_session);
	free(extension);
}
