#include "triage/verdict/traffic.h"

#include <limits.h>

#include "browser/writes.h"
#include "triage/verdict/bag.h"
#include "triage/verdict/moment.h"
#include "triage/verdict/trace.h"

enum {
	MAX_LISTED = 30,
	MAX_TEXT_BYTES = 300,
};

static const char NO_ANSWER[] = "no answer";

static bool kind_is(const cJSON *request, const char *kinds)
{
	AUTO_FREE char *kind = text_fold(json_text(request, "kind"));

	return text_has_word(kinds, kind);
}

/* A request that the page gave up, as on leaving it, is not a failed one. */
static bool has_failed(const cJSON *request)
{
	const char *error = json_string(request, "error");

	return json_int(request, "status", 0) >= 400 || (error && !strstr(error, "ABORTED"));
}

static bool is_unanswered(const cJSON *request)
{
	return json_int(request, "status", 0) == 0 && !json_string(request, "error");
}

/* Pictures, fonts, beacons and other people's servers say little about the app. */
static bool is_telling(const cJSON *trace, const cJSON *request)
{
	const char *url = json_text(request, "url");

	return trace_is_own(trace, url) && !strstr(url, "favicon") &&
	       !kind_is(request, "image font media ping beacon manifest prefetch eventsource "
				 "websocket cspviolationreport");
}

static char *answer_of(const cJSON *request)
{
	if (!request)
		return NULL;
	if (json_int(request, "status", 0))
		return xformat("%d", json_int(request, "status", 0));
	return xstrdup(is_unanswered(request) ? NO_ANSWER : json_text(request, "error"));
}

static int severity(const cJSON *request)
{
	return has_failed(request) ? 2 : !is_unanswered(request);
}

/* For each method and address, the latest failed request, else the latest answered one. */
static cJSON *by_address(const cJSON *trace, struct spot end)
{
	cJSON *requests = cJSON_CreateObject();

	JSON_EACH (request, trace_evidence(trace, "requests")) {
		AUTO_FREE char *key = trace_route(trace, request);
		const cJSON *earlier = json_get(requests, key);

		/* A mock's answer says nothing of the app. */
		if (!json_bool(request, "mocked") && spot_precedes(spot_of_entry(request), end) &&
		    (!earlier || severity(request) >= severity(earlier)))
			json_set(requests, key, json_copy(request));
	}
	return requests;
}

/* Those with a weight go first, and so are not among the ones left out. */
static void add_change(cJSON *changes, const cJSON *trace, const cJSON *was, const cJSON *now,
		       const char *weight)
{
	const cJSON *request = now ? now : was;
	AUTO_FREE char *address = trace_address(trace, json_text(request, "url"));
	AUTO_FREE char *url = text_shorten(address, MAX_TEXT_BYTES);
	AUTO_FREE char *old_answer = answer_of(was);
	AUTO_FREE char *new_answer = answer_of(now);
	int place = 0;

	JSON_EACH (change, changes)
		place += !weight || json_get(change, "weight");
	json_insert(changes, place,
		    json_build("{step:%d, position:%j, kind:%s, method:%s, url:%s, was:%s, now:%s, "
			       "weight:%s, aside:%j}",
			       json_int(request, "step", 0), json_get(request, "position"),
			       json_string(request, "kind"), json_text(request, "method"), url,
			       old_answer, new_answer, weight, json_get(request, "aside")));
	cJSON_DeleteItemFromArray(changes, MAX_LISTED);
}

/* With nothing to compare with, a 4xx to a read may well be how the app always works. */
static const char *weigh(const cJSON *result, bool has_green, const cJSON *was, const cJSON *now)
{
	bool is_routine =
		!has_green && !request_writes(now) && json_int(now, "status", 0) / 100 == 4;

	if (!is_telling(result, now))
		return NULL;
	if (has_failed(now))
		return is_routine || (was && has_failed(was)) ? NULL : "fault";
	if (is_unanswered(now))
		return was && !is_unanswered(was) ? "silence" : NULL;
	return has_green && !was && request_writes(now) ? "write" : NULL;
}

static bool is_call(const cJSON *request)
{
	return request_writes(request) || kind_is(request, "document xhr fetch");
}

/* The first of green's commands that the failed run did not carry out. */
static struct spot reach_of_failure(const cJSON *result, const cJSON *green)
{
	struct spot spot = spot_in_green(green, result, spot_of_failure(result));

	/* Evidence with no moments does not tell a step's requests apart. */
	if (!spot_command(green, spot))
		return (struct spot){spot.step, 0};
	spot.position += failure_is_of_effects(json_get(result, "failure"));
	return spot;
}

cJSON *traffic_requests(const cJSON *result, const cJSON *green)
{
	struct spot everything = {INT_MAX, 0};
	AUTO_JSON cJSON *before = by_address(green, everything);
	AUTO_JSON cJSON *due = by_address(green, reach_of_failure(result, green));
	AUTO_JSON cJSON *after = by_address(result, everything);
	cJSON *changes = cJSON_CreateArray();

	JSON_EACH (now, after) {
		const cJSON *was = json_get(before, now->string);
		const char *weight = weigh(result, green, was, now);
		bool is_new = green && !was && is_call(now);

		if (weight || is_new || has_failed(now) != (was && has_failed(was)))
			add_change(changes, result, was, now, weight);
	}
	JSON_EACH (was, due) {
		if (!json_get(after, was->string) && is_call(was))
			add_change(changes, green, was, NULL,
				   request_writes(was) && is_telling(green, was) ? "lost" : NULL);
	}
	return changes;
}

static char *first_line(const cJSON *trace, const cJSON *message)
{
	AUTO_FREE char *text = trace_text(trace, json_text(message, "text"));

	text[strcspn(text, "\n")] = '\0';
	return text_shorten(text, MAX_TEXT_BYTES);
}

cJSON *traffic_messages(const cJSON *result, const cJSON *green, const char *key)
{
	AUTO_BAG struct bag known = {0};
	cJSON *messages = cJSON_CreateArray();
	int count = 0;

	JSON_EACH (message, trace_evidence(green, key)) {
		AUTO_FREE char *text = first_line(green, message);
		AUTO_FREE char *general = trace_without_ids(text);

		bag_add(&known, general);
	}
	JSON_EACH (message, trace_evidence(result, key)) {
		AUTO_FREE char *text = first_line(result, message);
		AUTO_FREE char *general = trace_without_ids(text);

		if (bag_has(&known, general) || count++ >= MAX_LISTED)
			continue;
		bag_add(&known, general);
		cJSON_AddItemToArray(messages, json_build("{step:%d, position:%j, text:%s}",
							  json_int(message, "step", 0),
							  json_get(message, "position"), text));
	}
	return messages;
}
