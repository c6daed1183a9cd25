#include "audit/readiness/waivers.h"

#include "repair/lock/effects.h"

char *waiver_request(const char *waiver)
{
	size_t method = strspn(waiver, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
	const char *end = strstr(waiver, ": ");

	return method && end && text_starts(waiver + method, " /") ? xstrndup(waiver, end - waiver)
								   : NULL;
}

static cJSON *as_effect(const char *request)
{
	AUTO_FREE char *method = xstrndup(request, strcspn(request, " "));

	return json_build("{kind:'write', method:%s, url:%s}", method,
			  request + strlen(method) + 1);
}

static bool is_for(const char *waiver, const char *request)
{
	AUTO_FREE char *named = waiver_request(waiver);

	if (!named || !request)
		return !named && !request;
	AUTO_JSON cJSON *waived = as_effect(named);
	AUTO_JSON cJSON *sent = as_effect(request);
	return effect_same(waived, sent);
}

const char *waiver_for(const cJSON *command, const char *request)
{
	JSON_EACH (waiver, json_get(json_get(command, "options"), "waive")) {
		if (is_for(waiver->valuestring, request))
			return waiver->valuestring;
	}
	return NULL;
}
