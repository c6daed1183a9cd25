#include "browser/call.h"

#include <sys/param.h>

#include "browser/operations.h"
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
	cJSON *about;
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

void browser_write(struct browser *browser, cJSON *command)
{
	AUTO_FREE char *text = json_print(command);

	cJSON_Delete(command);
	channel_queue(&browser->channel, LINE_BROWSER, text);
}

int browser_send(struct browser *browser, const char *route, const char *method, cJSON *params)
{
	browser->exchanges++;
	browser->can->send(
		browser, route ? route : browser->route,
		json_build("{id:%d, method:%s, params:%J}", ++browser->last_id, method, params));
	return browser->last_id;
}

void browser_send_after(struct browser *browser, int delay, const char *route, const char *method,
			cJSON *params)
{
	if (delay == 0) {
		browser_send(browser, route, method, params);
		return;
	}
	if (!browser->delayed)
		browser->delayed = cJSON_CreateArray();
	cJSON_AddItemToArray(browser->delayed,
			     json_build("{due:%l, route:%s, method:%s, params:%J}",
					clock_ms() + delay, route, method, params));
}

/* Returns when the next is due, if that is before the deadline. */
static int64_t send_due(struct browser *browser, int64_t deadline)
{
	for (cJSON *next, *late = json_first(browser->delayed); late; late = next) {
		int64_t due = (int64_t)json_number(late, "due", 0);

		next = late->next;
		if (clock_left(due) > 0) {
			deadline = MIN(deadline, due);
			continue;
		}
		browser_send(browser, json_string(late, "route"), json_text(late, "method"),
			     cJSON_DetachItemFromObject(late, "params"));
		cJSON_Delete(cJSON_DetachItemViaPointer(browser->delayed, late));
	}
	return deadline;
}

void browser_then(struct browser *browser, reply_handler *handle, cJSON *about)
{
	struct pending *pending = xcalloc(1, sizeof(*pending));

	*pending = (struct pending){browser->pending, browser->last_id, handle, about};
	browser->pending = pending;
}

void browser_drop_pending(struct browser *browser)
{
	while (browser->pending) {
		AUTO_FREE struct pending *pending = browser->pending;

		browser->pending = pending->next;
		cJSON_Delete(pending->about);
	}
}

/* One protocol words an error inside its "error", and the other beside it. */
static const char *error_in(const cJSON *reply)
{
	const cJSON *error = json_get(reply, "error");

	return error ? json_text(cJSON_IsObject(error) ? error : reply, "message") : NULL;
}

static void hear_reply(struct browser *browser, cJSON **message)
{
	int id = json_int(*message, "id", 0);

	for (struct pending **link = &browser->pending; *link; link = &(*link)->next) {
		if ((*link)->id != id)
			continue;
		AUTO_FREE struct pending *pending = *link;
		AUTO_JSON cJSON *about = pending->about;
		*link = pending->next;
		pending->handle(browser, &(struct reply){id, json_get(*message, "result"),
							 error_in(*message), about});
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
	if (!json_string(message, "route"))
		return;
	browser->greeting = json_copy(message);
	browser->route = xstrdup(json_text(message, "route"));
	browser->last_id = json_int(message, "last_id", 0);
	browser->folder = xstrdup(json_text(message, "folder"));
	browser->process = json_int(message, "pid", 0);
	browser->has_extension = json_bool(message, "extension");
	browser->is_netted = json_bool(message, "net");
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
	else if (message)
		browser->can->hear(browser, message);
	if (json_get(message, "id"))
		hear_reply(browser, &message);
}

enum call_end browser_pump_beside(struct browser *browser, int fd, int64_t deadline)
{
	struct pollfd waits[4] = {{interrupt_fd(), POLLIN, 0}, {fd, POLLIN, 0}};
	const char *line;

	if (browser->lost)
		return LOST;
	browser->exchanges++;
	int64_t wake_at = send_due(browser, deadline);
	channel_flush(&browser->channel);
	channel_prepare(&browser->channel, &waits[2]);
	poll(waits, COUNT_OF(waits), clock_left(wake_at));
	if (waits[0].revents)
		return browser_trouble(browser, LOST, "interrupted");
	channel_serve(&browser->channel, &waits[2]);
	while ((line = channel_next(&browser->channel)))
		hear(browser, line);
	send_due(browser, deadline);
	channel_flush(&browser->channel);
	if (browser->channel.ended && !browser->lost) {
		browser->lost = true;
		browser_trouble(browser, LOST, "the link to %s was lost", browser->can->name);
	}
	if (browser->lost)
		return LOST;
	return clock_left(deadline) > 0 ? ANSWERED : LATE;
}

enum call_end browser_pump(struct browser *browser, int64_t deadline)
{
	return browser_pump_beside(browser, -1, deadline);
}

static enum call_end await_reply(struct browser *browser, const char *route, int64_t deadline)
{
	for (enum call_end outcome = ANSWERED; !browser->awaited_reply;) {
		const struct frame *frame = route ? frame_of_route(browser, route) : NULL;
		int64_t limit = deadline;

		if (route && !frame)
			return browser_trouble(browser, GONE, "the page has closed");
		if (frame && frame->tab->crashed)
			return browser_trouble(browser, LOST, "the tab's renderer died");
		/* A browser holds messages for a page back while it fetches the next one. */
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

enum call_end browser_await(struct browser *browser, const char *route, int64_t deadline,
			    cJSON **result)
{
	/* The caller's copy belongs to a frame, which an event may move to another route. */
	AUTO_FREE char *addressed = route ? xstrdup(route) : NULL;

	browser->awaited_id = browser->last_id;
	enum call_end outcome =
		await_reply(browser, addressed, MAX(deadline, clock_ms() + LEAST_REPLY_MS));
	AUTO_JSON cJSON *reply = json_steal(&browser->awaited_reply);
	browser->awaited_id = 0;
	if (outcome != ANSWERED)
		return outcome;
	if (error_in(reply))
		return browser_trouble(browser, GONE, "%s", error_in(reply));
	if (result)
		*result = cJSON_DetachItemFromObjectCaseSensitive(reply, "result");
	return ANSWERED;
}

enum call_end browser_call(struct browser *browser, const char *route, const char *method,
			   cJSON *params, int64_t deadline, cJSON **result)
{
	browser_send(browser, route, method, params);
	return browser_await(browser, route, deadline, result);
}

enum call_end browser_order(struct browser *browser, const char *method, cJSON *params,
			    cJSON **result)
{
	enum call_end outcome =
		browser_call(browser, NULL, method, params, clock_ms() + ORDER_MS, result);

	if (outcome != LATE)
		return outcome;
	browser->lost = true;
	return browser_trouble(browser, LOST, "%s stopped answering", browser->can->name);
}
