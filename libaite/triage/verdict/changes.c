#include "triage/verdict/changes.h"

#include <sys/param.h>

#include "triage/verdict/bag.h"
#include "triage/verdict/moment.h"
#include "triage/verdict/trace.h"
#include "triage/verdict/traffic.h"

enum {
	MAX_LINES = 12,
	MAX_LINE_BYTES = 300,
};

/* Takes the lines. */
static void set_lines(cJSON *page, const char *key, cJSON *lines)
{
	int count = 0;

	JSON_EACH (line, lines) {
		if (count++ >= MAX_LINES)
			continue;
		AUTO_FREE char *shortened = text_shorten(line->valuestring, MAX_LINE_BYTES);
		json_append(page, key, cJSON_CreateString(shortened));
	}
	if (count > MAX_LINES)
		json_set_number(page, "more", json_int(page, "more", 0) + count - MAX_LINES);
	cJSON_Delete(lines);
}

static void set_if_changed(cJSON *page, const char *key, const char *was, const char *now)
{
	AUTO_FREE char *old_form = trace_without_ids(was);
	AUTO_FREE char *new_form = trace_without_ids(now);

	if (!text_equals(old_form, new_form))
		json_set(page, key, json_build("{was:%s, now:%s}", was, now));
}

/* An empty object when the page is as it was, or one of the two is not known. */
static cJSON *page_changes(const cJSON *result, const cJSON *now, const cJSON *green,
			   const cJSON *was)
{
	cJSON *page = cJSON_CreateObject();

	if (!was || !now)
		return page;
	AUTO_FREE char *old_url = trace_address(green, json_text(was, "url"));
	AUTO_FREE char *new_url = trace_address(result, json_text(now, "url"));
	AUTO_FREE char *old_title = trace_text(green, json_text(was, "title"));
	AUTO_FREE char *new_title = trace_text(result, json_text(now, "title"));
	set_if_changed(page, "url", old_url, new_url);
	set_if_changed(page, "title", old_title, new_title);
	set_lines(page, "removed", trace_lines_only_in(green, was, result, now));
	set_lines(page, "added", trace_lines_only_in(result, now, green, was));
	return page;
}

static cJSON *step_changes(const cJSON *result, const cJSON *green, int step)
{
	return page_changes(result, trace_page(result, step), green,
			    trace_page(green, trace_same_step(green, result, step)));
}

/* What differed from the first page on, such as a visitor's name in the header, is no step's doing.
 */
static bool goes_beyond(const cJSON *page, const cJSON *start)
{
	JSON_EACH (part, page) {
		if (!cJSON_IsArray(part) && !json_get(start, part->string))
			return true;
		JSON_EACH (line, cJSON_IsArray(part) ? part : NULL) {
			if (!json_list_has(json_get(start, part->string), line->valuestring))
				return true;
		}
	}
	return false;
}

static int first_divergence(const cJSON *result, const cJSON *green, const cJSON *changes)
{
	AUTO_JSON cJSON *start = step_changes(result, green, 0);
	int first = json_int(json_get(result, "failure"), "step", 1);

	JSON_EACH (request, json_get(changes, "requests")) {
		if (json_get(request, "weight"))
			first = MIN(first, json_int(request, "step", 0));
	}
	JSON_EACH (error, json_get(changes, "errors"))
		first = MIN(first, json_int(error, "step", 0));
	first = MIN(first, cJSON_GetArraySize(json_get(result, "steps")));
	/* From 1: a start page that is still filling in differs by chance. */
	for (int step = 1; step < first; step++) {
		AUTO_JSON cJSON *page = step_changes(result, green, step);

		if (goes_beyond(page, start))
			return step;
	}
	return first;
}

cJSON *changes_since(const cJSON *result, const cJSON *green)
{
	cJSON *changes =
		json_build("{requests:%J, errors:%J, console:%J}", traffic_requests(result, green),
			   traffic_messages(result, green, "errors"),
			   traffic_messages(result, green, "console"));

	if (!green)
		return changes;
	json_set(changes, "since",
		 json_build("{run:%s, started:%s, commit:%s}", json_text(green, "run"),
			    json_string(green, "started"), json_string(green, "commit")));
	json_set_number(changes, "step", first_divergence(result, green, changes));
	json_set(changes, "page",
		 page_changes(result, moment_of_failure(result), green,
			      moment_to_compare(green, result)));
	return changes;
}
