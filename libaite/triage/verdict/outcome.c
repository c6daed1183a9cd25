#include "triage/verdict/outcome.h"

#include "browser/writes.h"
#include "triage/verdict/sketch.h"
#include "triage/verdict/trace.h"

static char *colours_of(const cJSON *trace, const cJSON *page, const char *line)
{
	AUTO_FREE char *shown = trace_as_shown(trace, line);

	return sketch_colours_of(page, shown);
}

enum likeness outcome_colours(const struct inquiry *inquiry, const char *was, const char *now)
{
	AUTO_FREE char *old = colours_of(inquiry->green, inquiry->scene.was, was);
	AUTO_FREE char *new = colours_of(inquiry->result, inquiry->scene.now, now);

	if (!old || !new)
		return LIKENESS_UNKNOWN;
	return text_equals(old, new) ? LIKENESS_SAME : LIKENESS_OTHER;
}

bool outcome_is_complaint(const struct inquiry *inquiry, const char *words)
{
	AUTO_FREE char *shown = trace_as_shown(inquiry->result, words);

	JSON_EACH (alert, json_get(inquiry->scene.now, "alerts")) {
		if (cJSON_IsString(alert) && strstr(alert->valuestring, shown))
			return true;
	}
	return false;
}

static bool is_write_at(const cJSON *request, struct spot action)
{
	struct spot sent = spot_of_entry(request);

	return request_writes(request) && json_get(request, "status") &&
	       !json_bool(request, "aside") && !json_bool(request, "mocked") &&
	       !spot_precedes(sent, action);
}

/* A green run that an older aite stored knows no forms. */
static enum likeness likeness_of_answer(const struct inquiry *inquiry, const cJSON *write)
{
	struct spot action = spot_in_green(inquiry->green, inquiry->result, inquiry->scene.action);
	AUTO_FREE char *route = trace_route(inquiry->result, write);
	enum likeness likeness = LIKENESS_UNKNOWN;

	JSON_EACH (old, trace_evidence(inquiry->green, "requests")) {
		AUTO_FREE char *old_route = trace_route(inquiry->green, old);
		bool same_status = json_same_field(old, write, "status");

		if (!is_write_at(old, action) || !text_equals(route, old_route))
			continue;
		if (same_status && json_int(old, "form", 0) == json_int(write, "form", 0))
			return LIKENESS_SAME;
		if (!same_status || json_get(old, "form"))
			likeness = LIKENESS_OTHER;
	}
	return likeness;
}

enum likeness outcome_answers(const struct inquiry *inquiry, const cJSON **write)
{
	bool is_calm = !inquiry_request(inquiry, "fault") && !inquiry_request(inquiry, "lost") &&
		       !json_first(json_get(inquiry->changes, "errors"));

	*write = NULL;
	JSON_EACH (request, inquiry->green ? trace_evidence(inquiry->result, "requests") : NULL) {
		if (!is_write_at(request, inquiry->scene.action))
			continue;
		enum likeness likeness = likeness_of_answer(inquiry, request);
		if (!*write || likeness != LIKENESS_SAME)
			*write = request;
		if (likeness != LIKENESS_SAME)
			return likeness;
	}
	return *write && is_calm ? LIKENESS_SAME : LIKENESS_UNKNOWN;
}
