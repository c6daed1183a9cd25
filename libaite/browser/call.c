/* Calls to Chrome, and taking in what comes back. */
#include <sys/param.h>

#include "browser/events.h"
#include "browser/tabs.h"
#include "core/base/interrupt.h"

enum {
	/* A question put just before the deadline still gets time for its answer. */
	LEAST_REPLY_MS = 1000,
	ORDER_MS = 20000,
};

struct pending {
	struct pending *next;
	int id;
	reply_handler *handle;
};

enum call_end browser_trouble(struct browser *browser, enum call_end outcome, const char *format,
			      ...)
{
	struct buf text = {0};
	va_list args;

	va_start(args, format);
	buf_vformat(&text, format, args);
	va_end(args);
	free(browser->trouble);
	browser->trouble = buf_detach(&text);
	return outcome;
}

int browser_send(struct browser *browser, const char *session, const char *method, cJSON *params)
{
	AUTO_JSON cJSON *message =
		json_build("{id:%d, method:%s, params:%J, sessionId:%s}", ++browser->last_id,
			   method, params, session ? session : browser->session);
	AUTO_FREE char *text = json_print(message);

	browser->exchanges++;
	channel_queue(&browser->channel, LINE_CHROME, text);
	return browser->last_id;
}

void browser_send_then(struct browser *browser, const char *session, const char *method,
		       cJSON *params, reply_handler *handle)
{
	struct pending *pending = xcalloc(1, sizeof(*pending));

	*pending = (struct pending){browser->pending,
				    browser_send(browser, session, method, params), handle};
	browser->pending = pending;
}

void browser_drop_pending(struct browser *browser)
{
	while (browser->pending) {
		struct pending *next = browser->pending->next;

		free(browser->pending);
		browser->pending = next;
	}
}

static void hear_reply(struct browser *browser, cJSON **message)
{
	int id = json_int(*message, "id", 0);

	for (struct pending **link = &browser->pending; *link; link = &(*link)->next) {
		if ((*link)->id != id)
			continue;
		AUTO_FREE struct pending *pending = *link;
		*link = pending->next;
		pending->handle(browser, json_text(*message, "sessionId"),
				json_get(*message, "result"));
		return;
	}
	if (id == browser->awaited_id && !browser->awaited_reply)
		browser->awaited_reply = json_steal(message);
	else if (browser->first_watch && id >= browser->first_watch)
		browser->changes++;
}

static void hear_broker(struct browser *browser, const cJSON *message)
{
	if (json_string(message, "error")) {
		browser->lost = true;
		browser->refusal = (enum exit_code)json_int(message, "exit", EXIT_OUTSIDE);
		browser_trouble(browser, LOST, "%s", json_text(message, "error"));
		return;
	}
	/* Watches that were on their way over the bridge are lost with it. */
	browser->changes += browser->bridge_up;
	browser->bridge_up = json_bool(message, "bridge");
	if (!json_string(message, "session"))
		return;
	browser->session = xstrdup(json_text(message, "session"));
	browser->folder = xstrdup(json_text(message, "folder"));
	browser->chrome = json_int(message, "pid", 0);
	browser->has_extension = json_bool(message, "extension");
	browser->headless = json_bool(message, "headless");
	replace_string(&browser->no_extension, json_string(message, "no_extension"));
	browser->memo = json_copy(json_get(message, "memo"));
}

static void hear(struct browser *browser, const char *line)
{
	struct error unparsed;
	AUTO_JSON cJSON *message = *line ? json_parse(line + 1, strlen(line + 1), &unparsed) : NULL;

	if (line[0] == LINE_BROKER)
		hear_broker(browser, message);
	else if (json_get(message, "id"))
		hear_reply(browser, &message);
	else if (line[0] == LINE_CHROME && message)
		browser->hear_event(browser, message);
}

static void sound_alarm(struct browser *browser)
{
	if (!browser->alarm_at || clock_left(browser->alarm_at) > 0)
		return;
	browser->alarm_at = 0;
	if (browser->listener)
		browser->listener(browser, "", ALARM_EVENT, NULL);
}

enum call_end browser_pump_beside(struct browser *browser, int fd, int64_t deadline)
{
	struct pollfd waits[4] = {{interrupt_fd(), POLLIN, 0}, {fd, POLLIN, 0}};
	const char *line;

	if (browser->lost)
		return LOST;
	browser->exchanges++;
	channel_flush(&browser->channel);
	channel_prepare(&browser->channel, &waits[2]);
	poll(waits, COUNT_OF(waits),
	     clock_left(browser->alarm_at ? MIN(deadline, browser->alarm_at) : deadline));
	if (waits[0].revents)
		return browser_trouble(browser, LOST, "interrupted");
	channel_serve(&browser->channel, &waits[2]);
	while ((line = channel_next(&browser->channel)))
		hear(browser, line);
	sound_alarm(browser);
	channel_flush(&browser->channel);
	if (browser->channel.ended && !browser->lost) {
		browser->lost = true;
		browser_trouble(browser, LOST, "the link to Chrome was lost");
	}
	if (browser->lost)
		return LOST;
	return clock_left(deadline) > 0 ? ANSWERED : LATE;
}

enum call_end browser_pump(struct browser *browser, int64_t deadline)
{
	return browser_pump_beside(browser, -1, deadline);
}

static enum call_end await_reply(struct browser *browser, const char *session, int64_t deadline)
{
	for (enum call_end outcome = ANSWERED; !browser->awaited_reply;) {
		const struct frame *frame = session ? frame_of_session(browser, session) : NULL;
		int64_t limit = deadline;

		if (session && !frame)
			return browser_trouble(browser, GONE, "the page has closed");
		if (frame && frame->tab->crashed)
			return browser_trouble(browser, LOST, "the tab's renderer died");
		/* Chrome holds messages for a page back while it fetches the next one. */
		if (frame && frame->navigation == NAVIGATION_STARTED)
			limit = MAX(limit, frame->navigation_at + browser->load_timeout);
		if (outcome == LOST)
			return LOST;
		if (outcome == LATE && clock_left(limit) == 0)
			return browser_trouble(browser, LATE, "the page did not answer in time");
		outcome = browser_pump(browser, limit);
		if (limit > deadline && clock_left(limit) > 0)
			deadline = MAX(deadline, clock_ms() + LEAST_REPLY_MS);
	}
	return ANSWERED;
}

enum call_end browser_call(struct browser *browser, const char *session, const char *method,
			   cJSON *params, int64_t deadline, cJSON **result)
{
	/* The caller's copy belongs to a frame, which an event may move to another session. */
	AUTO_FREE char *addressed = session ? xstrdup(session) : NULL;

	browser->awaited_id = browser_send(browser, addressed, method, params);
	enum call_end outcome =
		await_reply(browser, addressed, MAX(deadline, clock_ms() + LEAST_REPLY_MS));
	AUTO_JSON cJSON *reply = json_steal(&browser->awaited_reply);
	browser->awaited_id = 0;
	if (outcome != ANSWERED)
		return outcome;
	if (json_get(reply, "error"))
		return browser_trouble(browser, GONE, "%s: %s", method,
				       json_text(json_get(reply, "error"), "message"));
	if (result)
		*result = cJSON_DetachItemFromObjectCaseSensitive(reply, "result");
	return ANSWERED;
}

enum call_end browser_order(struct browser *browser, const char *method, cJSON *params,
			    cJSON **result)
{
	enum call_end outcome =
		browser_call(browser, NULL, method, params, clock_ms() + ORDER_MS, result);

	if (outcome != LATE)
		return outcome;
	browser->lost = true;
	return browser_trouble(browser, LOST, "Chrome stopped answering");
}
