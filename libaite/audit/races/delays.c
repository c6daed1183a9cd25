#include "audit/races/delays.h"

#include <sys/param.h>

#include "language/script/print.h"
#include "language/script/script.h"
#include "repair/lock/effects.h"
#include "run/execution.h"

enum {
	MOST_EXTRA_MS = 10 * DELAY_MS
};

static char *route_of(const cJSON *result, const cJSON *request)
{
	static const char plain[] =
		"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_./*";
	AUTO_JSON cJSON *values = json_build("{runid:%s}", json_string(result, "runid"));

	json_merge(values, json_get(result, "captured"));
	AUTO_FREE char *path = effect_path(values, json_text(request, "url"));
	AUTO_FREE char *spelt = path[strspn(path, plain)] ? script_quote(path) : xstrdup(path);
	return xformat("%s %s", json_text(request, "method"), spelt);
}

/* How often each route was called, in the order of their first calls. */
static cJSON *count_calls(const cJSON *result)
{
	cJSON *calls = cJSON_CreateObject();

	JSON_EACH (request, json_get(json_get(result, "evidence"), "requests")) {
		if (!text_has_word("fetch xhr", json_text(request, "kind")) ||
		    !text_starts(json_text(request, "url"), "http") ||
		    !text_has_word("GET HEAD POST PUT PATCH DELETE",
				   json_text(request, "method")) ||
		    json_bool(request, "mocked") || json_bool(request, "aside"))
			continue;
		AUTO_FREE char *route = route_of(result, request);
		json_set_number(calls, route, json_int(calls, route, 0) + 1);
	}
	return calls;
}

cJSON *delays_list(const cJSON *result)
{
	AUTO_JSON cJSON *calls = count_calls(result);
	cJSON *delays = cJSON_CreateArray();

	if (!json_is(result, "engine", "firefox"))
		cJSON_AddItemToArray(delays, json_build("{line:'cpu slow', cpu:true, requests:%d}",
							MOST_EXTRA_MS / DELAY_MS));
	JSON_EACH (route, calls) {
		int count = route->valueint;
		AUTO_FREE char *all = xformat("mock %s delay:%ds", route->string, DELAY_MS / 1000);
		AUTO_FREE char *but_last = xformat("%s times:%d", all, count - 1);

		cJSON_AddItemToArray(delays, json_build("{line:%s, requests:%d}", all, count));
		if (count > 1)
			cJSON_AddItemToArray(delays,
					     json_build("{line:%s, requests:%d, partial:true}",
							but_last, count - 1));
	}
	return delays;
}

static void extend_timeouts(cJSON *test, int extra)
{
	json_set_number(test, "timeout", json_int(test, "timeout", USUAL_TIMEOUT_MS) + extra);
	JSON_EACH (step, json_get(test, "steps")) {
		JSON_EACH (command, json_get(step, "commands")) {
			cJSON *options = json_get(command, "options");

			if (json_get(options, "timeout"))
				json_set_number(options, "timeout",
						json_int(options, "timeout", 0) + extra);
		}
	}
}

static int add_delay(cJSON *test, const cJSON *delay, struct error *err)
{
	if (json_bool(delay, "cpu")) {
		cJSON *wishes = json_build("{cpu:'slow'}");

		json_merge(wishes, json_get(test, "surroundings"));
		json_set(test, "surroundings", wishes);
		return 0;
	}
	AUTO_FREE char *line = xformat("%s optional:true", json_text(delay, "line"));
	cJSON *mock = script_parse_command(line, err);

	if (mock)
		json_append(test, "setup", mock);
	return mock ? 0 : -1;
}

cJSON *delays_apply(const cJSON *test, const cJSON *delays, struct error *err)
{
	AUTO_JSON cJSON *delayed = json_copy(test);
	int requests = 0;

	json_set(delayed, "setup", cJSON_CreateArray());
	JSON_EACH (delay, delays) {
		if (add_delay(delayed, delay, err) < 0)
			return NULL;
		requests += json_int(delay, "requests", 1);
	}
	/* The newest mock wins, and that should be the test's own. */
	JSON_EACH (own, json_get(test, "setup"))
		json_append(delayed, "setup", json_copy(own));
	extend_timeouts(delayed, MIN(requests * DELAY_MS, MOST_EXTRA_MS));
	return json_steal(&delayed);
}
