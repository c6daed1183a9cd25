#include "browser/broker/broker.h"

#include <sys/socket.h>

#include "browser/broker/chrome.h"
#include "browser/broker/extension.h"
#include "browser/broker/kept.h"
#include "core/base/descriptor.h"
#include "core/base/interrupt.h"

enum call {
	CALL_LEND = 1,
	CALL_TAKE_BACK,
};

enum {
	SESSION_ID_LENGTH = 32
};

struct broker {
	struct chrome chrome;
	struct extension extension;
	struct kept kept;
	struct channel client;
	/* Each client gets a browser session of its own: ending it undoes all that the client set.
	 */
	char *session;
	bool lending; /* the session has been asked for */
	bool bridge_up;
	cJSON *memo; /* what one client leaves for the next */
	int64_t idle_ms;
	int64_t idle_at;
	bool done;
};

static void tell_client(struct broker *broker, cJSON *message)
{
	AUTO_FREE char *text = json_print(message);

	channel_queue(&broker->client, LINE_BROKER, text);
	cJSON_Delete(message);
}

static void take_back(struct broker *broker)
{
	if (broker->session)
		chrome_command(&broker->chrome.pipe, CALL_TAKE_BACK, NULL,
			       "Target.detachFromTarget",
			       json_build("{sessionId:%s}", broker->session));
	replace_string(&broker->session, NULL);
}

static void greet(struct broker *broker, const char *session)
{
	broker->lending = false;
	replace_string(&broker->session, session);
	if (broker->client.in < 0) {
		take_back(broker);
		return;
	}
	tell_client(broker, json_build("{session:%s, folder:%s, pid:%d, bridge:%b, headless:%b, "
				       "memo:%j, no_extension:%s, extension:%b}",
				       session, broker->chrome.folder, broker->chrome.pid,
				       broker->bridge_up, broker->chrome.headless, broker->memo,
				       broker->extension.refusal, broker->extension.id != NULL));
}

/* Chrome writes a message's session last, which spares parsing a screenshot to route it. */
static bool is_for_client(const struct broker *broker, const char *message)
{
	static const char key[] = ",\"sessionId\":\"";
	size_t length = strlen(message);
	size_t tail = strlen(key) + SESSION_ID_LENGTH + strlen("\"}");

	if (length < tail || !text_starts(message + length - tail, key))
		return false;
	const char *worker = broker->extension.worker_session;
	return !worker || !text_starts(message + length - tail + strlen(key), worker);
}

static int hear_chrome(struct broker *broker, const char *text, struct error *err)
{
	struct error unparsed;

	if (is_for_client(broker, text)) {
		if (broker->session)
			channel_queue(&broker->client, LINE_CHROME, text);
		return 0;
	}
	AUTO_JSON cJSON *message = json_parse(text, strlen(text), &unparsed);
	if (json_int(message, "id", 0) != CALL_LEND)
		return extension_hear(&broker->extension, message, err);
	const char *session = json_string(json_get(message, "result"), "sessionId");
	if (!session)
		return error_set(err, EXIT_OUTSIDE, "this Chrome refuses to be driven: %s", text);
	greet(broker, session);
	return 0;
}

static void hear_client(struct broker *broker, const char *line)
{
	struct error unparsed;

	if (line[0] == LINE_CHROME) {
		channel_queue(&broker->chrome.pipe, 0, line + 1);
	} else if (line[0] == LINE_AGENT) {
		channel_queue(&broker->extension.relay, 0, line + 1);
	} else if (line[0] == LINE_BROKER) {
		AUTO_JSON cJSON *message = json_parse(line + 1, strlen(line + 1), &unparsed);

		cJSON_Delete(broker->memo);
		broker->memo = json_copy(json_get(message, "memo"));
	}
}

static void hear_bridge(struct broker *broker, const char *line)
{
	if (line[0] == LINE_BROKER)
		broker->bridge_up = strstr(line, "true") != NULL;
	if (broker->session)
		channel_queue(&broker->client, 0, line);
}

static int pass_messages(struct broker *broker, struct error *err)
{
	const char *message;

	while ((message = channel_next(&broker->client)))
		hear_client(broker, message);
	while ((message = channel_next(&broker->chrome.pipe))) {
		if (hear_chrome(broker, message, err) < 0)
			return -1;
	}
	while ((message = channel_next(&broker->extension.relay)))
		hear_bridge(broker, message);
	if (!broker->chrome.pipe.ended)
		return 0;
	AUTO_FREE char *words = broker->extension.settled ? xstrdup("Chrome ended")
							  : chrome_last_words(&broker->chrome);
	return error_set(err, EXIT_OUTSIDE, "%s", words);
}

static void change_clients(struct broker *broker, bool knocking)
{
	if (broker->client.ended) {
		channel_close(&broker->client);
		take_back(broker);
		broker->idle_at = clock_ms() + broker->idle_ms;
	}
	if (knocking) {
		int fd = fd_private(accept(broker->kept.listener, NULL, NULL));

		channel_open(&broker->client, fd, fd, '\n');
	}
	if (broker->client.in < 0) {
		broker->done = !broker->kept.name || clock_left(broker->idle_at) == 0;
	} else if (!broker->session && !broker->lending && broker->extension.settled) {
		broker->lending = true;
		chrome_command(&broker->chrome.pipe, CALL_LEND, NULL,
			       "Target.attachToBrowserTarget", NULL);
	}
}

static int serve_once(struct broker *broker, struct error *err)
{
	struct channel *channels[] = {&broker->chrome.pipe, &broker->extension.relay,
				      &broker->client};
	bool vacant = broker->client.in < 0;
	struct pollfd waits[2 + 2 * COUNT_OF(channels)] = {
		{interrupt_fd(), POLLIN, 0},
		{vacant ? broker->kept.listener : -1, POLLIN, 0},
	};

	for (size_t i = 0; i < COUNT_OF(channels); i++) {
		channel_flush(channels[i]);
		channel_prepare(channels[i], &waits[2 + 2 * i]);
	}
	poll(waits, COUNT_OF(waits), vacant ? clock_left(broker->idle_at) : -1);
	if (waits[0].revents)
		return error_set(err, EXIT_OUTSIDE, "the browser was stopped");
	for (size_t i = 0; i < COUNT_OF(channels); i++)
		channel_serve(channels[i], &waits[2 + 2 * i]);
	if (pass_messages(broker, err) < 0)
		return -1;
	change_clients(broker, waits[1].revents != 0);
	return 0;
}

int broker_serve(const struct settings *settings, const char *name, int client, struct error *err)
{
	struct broker broker = {
		.kept = {.lock = -1, .listener = -1},
		.idle_ms = settings_number(settings, SETTING_IDLE),
	};

	interrupt_catch();
	channel_open(&broker.client, client, client, '\n');
	channel_open(&broker.chrome.pipe, -1, -1, '\0');
	channel_open(&broker.extension.relay, -1, -1, '\n');
	int outcome = name ? kept_claim(&broker.kept, name, err) : 0;
	if (outcome == 0)
		outcome = chrome_start(&broker.chrome, settings, err);
	if (outcome == 0)
		extension_load(&broker.extension, &broker.chrome.pipe);
	while (outcome == 0 && !broker.done)
		outcome = serve_once(&broker, err);
	if (outcome < 0)
		tell_client(&broker, json_build("{error:%s, exit:%d}", err->text, (int)err->exit));
	channel_flush(&broker.client);
	chrome_stop(&broker.chrome);
	extension_release(&broker.extension);
	kept_release(&broker.kept);
	channel_close(&broker.client);
	cJSON_Delete(broker.memo);
	free(broker.session);
	return outcome;
}
