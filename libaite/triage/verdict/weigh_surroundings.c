/* Whether the test got a fair try at the app. */
#include "core/results/result.h"
#include "triage/verdict/inquiry.h"

/* By the browser's error code, or libcurl's words. */
static bool is_unreachable(const char *text)
{
	static const char *const signs[] = {
		"ERR_CONNECTION", "ERR_NAME_",   "ERR_INTERNET", "ERR_ADDRESS",
		"ERR_TIMED_OUT",  "ERR_NETWORK", "ERR_PROXY",    "ERR_TUNNEL",
		"ERR_CERT",       "ERR_SSL",     "to connect",   "resolve host",
	};

	for (size_t i = 0; i < COUNT_OF(signs); i++) {
		if (strstr(text, signs[i]))
			return true;
	}
	return false;
}

static bool is_gateway_error(const char *status)
{
	return text_has_word("502 503 504", status);
}

/* A failed request that came with the last action or after it, and was answered so. */
static const cJSON *recent_fault(const struct inquiry *inquiry, const char *answers)
{
	JSON_EACH (request, json_get(inquiry->changes, "requests")) {
		if (json_is(request, "weight", "fault") &&
		    text_has_word(answers, json_text(request, "now")) &&
		    !spot_precedes(spot_of_entry(request), inquiry->scene.action))
			return request;
	}
	return NULL;
}

static bool site_is_down(const struct inquiry *inquiry)
{
	const cJSON *failure = inquiry->failure;
	const cJSON *gateway = recent_fault(inquiry, "502 503 504");
	AUTO_FREE char *probed = xformat("%d", json_int(failure, "start_status", -1));
	bool at_start = json_is(failure, "verb", "start");
	bool loads = reason_is(failure, REASON_NAVIGATION) || json_is(failure, "verb", "request");

	if (json_get(failure, "start_status"))
		return is_gateway_error(probed) || text_equals(probed, "0");
	if (at_start && (reason_is(failure, REASON_TIMEOUT) ||
			 strstr(json_text(failure, "found"), "ERR_EMPTY")))
		return true;
	return json_is(gateway, "kind", "document") ||
	       (loads && is_unreachable(json_text(failure, "found")));
}

static bool was_redirected(const struct inquiry *inquiry)
{
	JSON_EACH (request, json_get(json_get(inquiry->result, "evidence"), "requests")) {
		if (json_is(request, "kind", "document") &&
		    json_int(request, "status", 0) / 100 == 3 &&
		    !spot_precedes(spot_of_entry(request), inquiry->scene.action))
			return true;
	}
	return false;
}

/* A page that refuses the password just given has not signed anyone out. */
static bool is_signed_out(const struct inquiry *inquiry)
{
	const struct scene *scene = &inquiry->scene;
	bool is_new = scene->compared
			      ? scene->moved && json_get(scene->was, "controls") &&
					!scene_asks_for_password(scene->was)
			      : inquiry->passed_before && scene->before && was_redirected(inquiry);

	if (scene_asks_for_password(scene->before))
		return false;
	return (is_new && scene_asks_for_password(scene->now)) ||
	       json_string(recent_fault(inquiry, "401"), "was");
}

static const char *obstacle(struct inquiry *inquiry)
{
	const cJSON *failure = inquiry->failure;

	if (reason_is(failure, REASON_SESSION))
		return "The saved session is missing or has expired.";
	if (reason_is(failure, REASON_CRASHED) || status_is(inquiry->result, STATUS_ERROR))
		return "Chrome, or something that the test needs, stopped working.";
	if (site_is_down(inquiry)) {
		name_cause(inquiry, "The site could not be reached");
		return json_is(failure, "verb", "start")
			       ? "The site could not be reached, so the app was not tried."
			       : "The whole site stopped answering during the test.";
	}
	if (recent_fault(inquiry, "429"))
		return "The server answered 429: too many requests.";
	if (is_signed_out(inquiry)) {
		name_cause(inquiry, "The visitor was signed out");
		return "The visitor is asked to sign in, where the green run was signed in.";
	}
	return NULL;
}

bool weigh_surroundings(struct inquiry *inquiry)
{
	if (json_int(inquiry->failure, "exit", 0) == EXIT_INVALID) {
		find_for(inquiry, SIDE_SCRIPT, DECISIVE,
			 "The script cannot be run as it is written or set up.");
		return true;
	}
	if (json_bool(inquiry->failure, "limit")) {
		find_for(inquiry, SIDE_SCRIPT, DECISIVE,
			 "aite cannot do this as it is written, which says nothing of the app.");
		return true;
	}
	const char *words = obstacle(inquiry);
	if (words)
		find_for(inquiry, SIDE_ENVIRONMENT, DECISIVE, "%s", words);
	return words != NULL;
}
