/* Failed requests, exceptions and words of error, each by whether it bears on the failure. */
#include "browser/writes.h"
#include "core/stream/status.h"
#include "triage/verdict/inquiry.h"
#include "triage/verdict/tone.h"

/* Where the page that the failure is on began to load. */
static struct spot page_load(const struct inquiry *inquiry)
{
	struct spot latest = {0};

	JSON_EACH (request, json_get(json_get(inquiry->result, "evidence"), "requests")) {
		const char *url = json_text(request, "url");

		if (json_is(request, "kind", "document") &&
		    text_starts(json_text(inquiry->scene.now, "url"), url))
			latest = spot_of_entry(request);
	}
	return latest;
}

static bool came_with_action(const struct inquiry *inquiry, const cJSON *entry)
{
	return !spot_precedes(spot_of_entry(entry), inquiry->scene.action);
}

/* For an error in the page's background, which a plain change of wording leaves unexplained. */
static enum weight bearing(const struct inquiry *inquiry, const cJSON *entry, bool is_grave)
{
	struct spot load = page_load(inquiry);
	bool is_answer =
		came_with_action(inquiry, entry) && spot_precedes(load, inquiry->scene.action);

	if (!is_grave)
		return 0;
	/* An earlier page hands its data on, so a value may be wrong for what failed there. */
	if (spot_precedes(spot_of_entry(entry), load))
		return inquiry->has_wrong_value ? CLEAR : 0;
	if (inquiry->scene.blank)
		return CLEAR;
	if (!inquiry->passed_before)
		return 0;
	if (scene_lacks_a_part(&inquiry->scene))
		return CLEAR;
	if (inquiry->weights[SIDE_SCRIPT] >= CLEAR)
		return is_answer ? SLIGHT : 0;
	return is_answer || inquiry->weights[SIDE_APP] ? CLEAR : 0;
}

/* The same command used to ask another address, which answered. */
static bool replaces_a_sound_one(const struct inquiry *inquiry, const cJSON *fault)
{
	JSON_EACH (request, json_get(inquiry->changes, "requests")) {
		if (!json_get(request, "now") && text_starts(json_text(request, "was"), "2") &&
		    json_same_field(request, fault, "step") &&
		    json_same_field(request, fault, "position") &&
		    json_same_field(request, fault, "method") &&
		    json_same_field(request, fault, "kind"))
			return true;
	}
	return false;
}

static enum weight weight_of_fault(const struct inquiry *inquiry, const cJSON *request)
{
	bool used_to_work = json_string(request, "was") != NULL;
	bool is_crash = text_starts(json_text(request, "now"), "5");
	bool is_page = json_is(request, "kind", "document");
	bool is_work = method_writes(json_text(request, "method")) &&
		       !json_bool(request, "aside") &&
		       (used_to_work || !inquiry->green || inquiry_request(inquiry, "lost"));

	if (is_page && came_with_action(inquiry, request) &&
	    (inquiry->scene.moved || !inquiry->scene.compared ||
	     inquiry->weights[SIDE_SCRIPT] < CLEAR || scene_lacks_a_part(&inquiry->scene)))
		return inquiry->passed_before || is_crash ? DECISIVE : TELLING;
	if (is_work && came_with_action(inquiry, request))
		return inquiry->passed_before || is_crash ? DECISIVE : TELLING;
	if (!is_page && came_with_action(inquiry, request) &&
	    inquiry->weights[SIDE_SCRIPT] < CLEAR && replaces_a_sound_one(inquiry, request))
		return DECISIVE;
	if (is_work)
		return inquiry->weights[SIDE_SCRIPT] >= CLEAR ? SLIGHT : CLEAR;
	return bearing(inquiry, request, used_to_work || is_crash);
}

/* Takes a weight of 0 for what does not bear on the failure. */
static void cite(struct inquiry *inquiry, enum weight weight, const char *cause, const char *words)
{
	if (!weight) {
		find_for(inquiry, SIDE_NONE, SLIGHT, "Beside the point: %s", words);
		return;
	}
	find_for(inquiry, SIDE_APP, weight, "%s", words);
	name_cause(inquiry, cause);
}

static void weigh_faults(struct inquiry *inquiry)
{
	const cJSON *worst = NULL;
	enum weight most = 0;

	JSON_EACH (request, json_get(inquiry->changes, "requests")) {
		if (!json_is(request, "weight", "fault") ||
		    (worst && weight_of_fault(inquiry, request) <= most))
			continue;
		worst = request;
		most = weight_of_fault(inquiry, request);
	}
	if (!worst)
		return;
	const char *now = json_text(worst, "now");
	const char *was = json_string(worst, "was");
	AUTO_FREE char *cause =
		xformat("%s %s %s %s", json_text(worst, "method"), json_text(worst, "url"),
			strlen(now) == 3 ? "answers" : "fails with", now);
	AUTO_FREE char *words =
		xformat("%s%s%s.", cause, was ? ", where it used to answer " : "", was ? was : "");
	cite(inquiry, most, cause, words);
}

/* The latest time that it was thrown. */
static const cJSON *last_throw(const struct inquiry *inquiry, const cJSON *exception)
{
	const char *text = json_text(exception, "text");
	AUTO_FREE char *start = xstrndup(text, strcspn(text, "/{…"));
	const cJSON *last = exception;

	JSON_EACH (thrown, json_get(json_get(inquiry->result, "evidence"), "errors"))
		last = text_starts(json_text(thrown, "text"), start) ? thrown : last;
	return last;
}

static void weigh_exceptions(struct inquiry *inquiry)
{
	const cJSON *worst = NULL;
	enum weight most = 0;

	JSON_EACH (exception, json_get(inquiry->changes, "errors")) {
		enum weight weight = bearing(inquiry, last_throw(inquiry, exception), true);

		if (!worst || weight > most) {
			worst = exception;
			most = weight;
		}
	}
	if (!worst)
		return;
	AUTO_FREE char *words = xformat("The page threw %s uncaught exception: %s",
					inquiry->green ? "a new" : "an", json_text(worst, "text"));
	cite(inquiry, most, json_text(worst, "text"), words);
}

/* A complaint that the last action brought, and that no finding has already read otherwise. */
static const char *complaint(struct inquiry *inquiry)
{
	struct scene *scene = &inquiry->scene;

	JSON_EACH (alert, json_get(scene->now, "alerts")) {
		const char *words = cJSON_GetStringValue(alert);

		if (words && !strstr(json_text(scene->was, "text"), words) &&
		    !bag_has(&scene->earlier_lines, words) &&
		    !text_equals(inquiry->reworded, words))
			return words;
	}
	JSON_EACH (line, scene->text.gained) {
		const char *words = line->valuestring;

		if (has_tone(words, TONE_TROUBLE, &scene->usual_words) &&
		    !bag_has(&scene->earlier_lines, words) &&
		    !text_equals(inquiry->reworded, words))
			return words;
	}
	return NULL;
}

/* With the very password that the run was given, the account may be at fault. */
static bool refuses_given_password(const struct inquiry *inquiry)
{
	const cJSON *entered = json_get(inquiry->failure, "entered");
	const char *last =
		cJSON_GetStringValue(cJSON_GetArrayItem(entered, cJSON_GetArraySize(entered) - 1));

	return inquiry->scene.stayed && scene_asks_for_password(inquiry->scene.now) &&
	       text_starts(last, "{{secret:");
}

static void weigh_page(struct inquiry *inquiry)
{
	const struct scene *scene = &inquiry->scene;
	const char *words = inquiry->passed_before ? complaint(inquiry) : NULL;
	bool stands_apart = inquiry->weights[SIDE_SCRIPT] >= CLEAR && !scene_lacks_a_part(scene);

	if (scene->blank)
		find_for(inquiry, SIDE_APP, inquiry->passed_before ? DECISIVE : TELLING,
			 "The page is blank, or most of it is missing.");
	if (words)
		find_for(inquiry, SIDE_APP, stands_apart ? TELLING : CLEAR,
			 "The page now says: \"%s\"", words);
	if (words && refuses_given_password(inquiry) && !inquiry_request(inquiry, "fault"))
		find_for(inquiry, SIDE_ENVIRONMENT, DECISIVE,
			 "The password that the run was given may be out of date.");
}

void weigh_breakage(struct inquiry *inquiry)
{
	const cJSON *lost = inquiry_request(inquiry, "lost");
	const cJSON *silence = inquiry_request(inquiry, "silence");

	weigh_faults(inquiry);
	weigh_exceptions(inquiry);
	if (lost && !inquiry_request(inquiry, "write"))
		find_for(inquiry, SIDE_APP,
			 came_with_action(inquiry, lost) || inquiry->weights[SIDE_APP] ? CLEAR
										       : SLIGHT,
			 "%s %s used to be sent, and no longer is.", json_text(lost, "method"),
			 json_text(lost, "url"));
	weigh_page(inquiry);
	if (silence && inquiry->weights[SIDE_SCRIPT] < CLEAR)
		find_for(inquiry, SIDE_ENVIRONMENT, TELLING,
			 "%s %s had not answered by then: the server may be slow, or stuck.",
			 json_text(silence, "method"), json_text(silence, "url"));
}
