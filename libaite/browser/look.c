#include "browser/look.h"

#include <sys/param.h>

#include "browser/agent.h"
#include "browser/foresight.h"

enum {
	/* No page is trusted to answer a watch for longer: its worker may have been stopped. */
	LONGEST_WATCH_MS = 1000
};

struct look look_begin(struct browser *browser, struct tab *tab, int64_t deadline)
{
	return (struct look){
		.browser = browser,
		.tab = tab,
		.deadline = deadline,
		.serial = ++browser->last_look,
		.changes = browser->changes,
	};
}

struct look look_once(const struct look *look)
{
	struct look once = *look;

	once.serial = 0;
	return once;
}

struct element element_in(struct frame *frame, int handle)
{
	struct element element = {.frame = frame, .handle = handle};

	snprintf(element.world, sizeof(element.world), "%s", frame->agent ? frame->agent : "");
	return element;
}

static bool was_answered_ahead(const struct look *look, struct frame *frame, const cJSON *question,
			       cJSON **reply)
{
	AUTO_JSON cJSON *answer = foresight_take(look->browser, frame, question);

	if (!answer)
		return false;
	if (look->serial && json_int(json_get(answer, "question"), "look", 0) != look->serial)
		look->browser->unwatched_look = look->serial;
	if (reply)
		*reply = cJSON_DetachItemFromObjectCaseSensitive(answer, "reply");
	return true;
}

enum call_end look_ask(const struct look *look, struct frame *frame, cJSON *question, cJSON **reply)
{
	if (was_answered_ahead(look, frame, question, reply)) {
		cJSON_Delete(question);
		return ANSWERED;
	}
	json_set_number(question, "look", look->serial);
	enum call_end outcome = agent_ask(look->browser, frame, question, look->deadline, reply);
	if (outcome == ANSWERED && look->serial)
		frame->look = look->serial;
	return outcome;
}

enum call_end look_ask_about(const struct look *look, const struct element *element,
			     cJSON *question, cJSON **reply)
{
	AUTO_JSON cJSON *answer = NULL;

	if (!text_equals(element->frame->agent, element->world)) {
		cJSON_Delete(question);
		return browser_trouble(look->browser, GONE, "the page has gone");
	}
	json_set_number(question, "handle", element->handle);
	enum call_end outcome = look_ask(look, element->frame, question, &answer);
	if (json_bool(answer, "gone") || json_is(answer, "state", "gone"))
		return browser_trouble(look->browser, GONE, "the element has gone");
	if (reply)
		*reply = json_steal(&answer);
	return outcome;
}

enum call_end look_wait(const struct look *look, int64_t until)
{
	struct browser *browser = look->browser;
	enum call_end outcome = ANSWERED;

	until = MIN(until, clock_ms() + LONGEST_WATCH_MS);
	if (browser->changes != look->changes || browser->unwatched_look == look->serial ||
	    clock_left(until) == 0)
		return ANSWERED;
	browser->first_watch = browser->last_id + 1;
	for (struct frame *frame = browser->frames; frame; frame = frame->next) {
		if (frame->look == look->serial && frame->agent && !frame->gone)
			agent_watch(browser, frame,
				    json_build("{ask:'watch', serial:%d, ms:%d}", look->serial,
					       clock_left(until)));
	}
	while (outcome == ANSWERED && browser->changes == look->changes)
		outcome = browser_pump(browser, until);
	browser->first_watch = 0;
	return outcome == LOST ? LOST : ANSWERED;
}
