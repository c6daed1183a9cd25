#include "browser/broker/broker.h"

#include <sys/socket.h>

#include "browser/broker/host.h"
#include "browser/broker/kept.h"
#include "browser/engine.h"
#include "core/base/descriptor.h"
#include "core/base/interrupt.h"

struct broker {
	struct host host;
	struct kept kept;
	struct channel client;
	bool lending; /* the browser has been asked for a loan, and the client not yet greeted */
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

static void take_back(struct host *host)
{
	if (host->loan)
		host->can->take_back(host);
	json_free_indirect(&host->loan);
}

static void greet_if_lent(struct broker *broker)
{
	struct host *host = &broker->host;

	if (!broker->lending || !host->loan)
		return;
	broker->lending = false;
	if (broker->client.in < 0) {
		take_back(host);
		return;
	}
	cJSON *greeting = json_build(
		"{browser:%s, folder:%s, pid:%d, bridge:%b, headless:%b, net:%b, memo:%j}",
		host->can->name, host->folder, host->pid, broker->bridge_up, host->headless,
		host->net_rules != NULL, broker->memo);
	json_merge(greeting, host->loan);
	tell_client(broker, greeting);
}

/* Anything but an object lifts the net. */
static int set_net(struct host *host, const cJSON *rules, struct error *err)
{
	bool was_cast = host->net_rules != NULL;

	cJSON_Delete(host->net_rules);
	host->net_rules = cJSON_IsObject(rules) ? json_copy(rules) : NULL;
	return was_cast == cJSON_IsObject(rules) ? 0 : host->can->cast_net(host, !was_cast, err);
}

static int hear_word(struct broker *broker, const char *text, struct error *err)
{
	struct error unparsed;
	AUTO_JSON cJSON *message = json_parse(text, strlen(text), &unparsed);

	if (json_get(message, "net"))
		return set_net(&broker->host, json_get(message, "net"), err);
	cJSON_Delete(broker->memo);
	broker->memo = json_copy(json_get(message, "memo"));
	return 0;
}

static int hear_client(struct broker *broker, const char *line, struct error *err)
{
	struct host *host = &broker->host;

	if (line[0] == LINE_BROKER)
		return hear_word(broker, line + 1, err);
	channel_queue(line[0] == LINE_AGENT ? &host->relay : &host->pipe, 0, line + 1);
	if (line[0] == LINE_BROWSER && host->can->overhear)
		host->can->overhear(host, line + 1);
	return 0;
}

static void hear_bridge(struct broker *broker, const char *line)
{
	if (broker->host.can->hear_relay && !broker->host.can->hear_relay(&broker->host, line))
		return;
	if (line[0] == LINE_BROKER)
		broker->bridge_up = strstr(line, "true") != NULL;
	if (broker->host.loan)
		channel_queue(&broker->client, 0, line);
}

static int pass_messages(struct broker *broker, struct error *err)
{
	struct host *host = &broker->host;
	const char *message;

	while ((message = channel_next(&host->relay)))
		hear_bridge(broker, message);
	while (host->is_ready && (message = channel_next(&broker->client))) {
		if (hear_client(broker, message, err) < 0)
			return -1;
	}
	while ((message = channel_next(&host->pipe))) {
		int is_for_client = host->can->hear(host, message, err);

		if (is_for_client < 0)
			return -1;
		greet_if_lent(broker);
		if (is_for_client && host->loan)
			channel_queue(&broker->client, LINE_BROWSER, message);
	}
	if (!host->pipe.ended)
		return 0;
	AUTO_FREE char *words = host_last_words(host);
	return error_set(err, EXIT_OUTSIDE, "%s", words);
}

static void change_clients(struct broker *broker, bool knocking)
{
	if (broker->client.ended) {
		channel_close(&broker->client);
		take_back(&broker->host);
		broker->idle_at = clock_ms() + broker->idle_ms;
	}
	if (knocking) {
		int fd = fd_private(accept(broker->kept.listener, NULL, NULL));

		channel_open(&broker->client, fd, fd, '\n');
	}
	if (broker->client.in < 0) {
		broker->done = !broker->kept.name || clock_left(broker->idle_at) == 0;
	} else if (!broker->host.loan && !broker->lending && broker->host.is_ready) {
		broker->lending = true;
		broker->host.can->lend(&broker->host);
		greet_if_lent(broker);
	}
}

static int serve_once(struct broker *broker, struct error *err)
{
	struct channel *channels[] = {&broker->host.pipe, &broker->host.relay, &broker->client};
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

int broker_serve(const struct settings *settings, const char *name, int client, net_judge *judge,
		 struct error *err)
{
	struct broker broker = {
		.kept = {.lock = -1, .listener = -1},
		.host = {.can = engine_is_primary(settings) ? &chrome_hosting : &firefox_hosting,
			 .judge = judge},
		.idle_ms = settings_number(settings, SETTING_IDLE),
	};

	interrupt_catch();
	channel_open(&broker.client, client, client, '\n');
	channel_open(&broker.host.pipe, -1, -1, '\0');
	channel_open(&broker.host.relay, -1, -1, '\n');
	int outcome = name ? kept_claim(&broker.kept, name, err) : 0;
	AUTO_FREE char *program = outcome == 0 ? engine_program(settings, err) : NULL;
	outcome = program ? host_start(&broker.host, program, settings, err) : -1;
	while (outcome == 0 && !broker.done)
		outcome = serve_once(&broker, err);
	if (outcome < 0)
		tell_client(&broker, json_build("{error:%s, exit:%d}", err->text, (int)err->exit));
	channel_flush(&broker.client);
	host_stop(&broker.host);
	kept_release(&broker.kept);
	channel_close(&broker.client);
	cJSON_Delete(broker.memo);
	return outcome;
}
