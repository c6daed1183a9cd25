#include "audit/races/races.h"

#include "audit/races/delays.h"
#include "core/results/result.h"

enum {
	MOST_DELAYS = 40,
	/* How many more times a failure must come, with a pass between that has no delay. */
	REPEATS = 2,
};

struct search {
	const struct race_track *track;
	cJSON *finding;
	struct error *err;
};

/* 1 if the test fails with these delays, 0 if it passes, or -1. */
static int fails_with(const struct search *search, const cJSON *delays)
{
	const struct race_track *track = search->track;
	AUTO_JSON cJSON *test = delays_apply(track->test, delays, search->err);
	AUTO_JSON cJSON *result = test ? track->run(test, track->arg, search->err) : NULL;
	const cJSON *failure = json_get(result, "failure");

	if (!result)
		return -1;
	json_set_number(search->finding, "runs", json_int(search->finding, "runs", 0) + 1);
	if (failure)
		json_set(search->finding, "failure",
			 json_build("{line:%j, reason:%j, message:%j}", json_get(failure, "line"),
				    json_get(failure, "reason"), json_get(failure, "message")));
	return !result_is_green(result);
}

/* Drops each delay that the failure can do without. */
static int shrink(const struct search *search, cJSON *delays)
{
	for (int i = cJSON_GetArraySize(delays) - 1; i >= 0 && cJSON_GetArraySize(delays) > 2;
	     i--) {
		AUTO_JSON cJSON *fewer = json_copy(delays);

		cJSON_DeleteItemFromArray(fewer, i);
		int fails = fails_with(search, fewer);
		if (fails < 0)
			return -1;
		if (fails)
			cJSON_DeleteItemFromArray(delays, i);
	}
	return 1;
}

/* Each delay alone, and then all together. Leaves those that failed in `guilty`. */
static int find_failure(const struct search *search, const cJSON *delays, cJSON *guilty)
{
	JSON_EACH (delay, delays) {
		cJSON_AddItemToArray(guilty, json_copy(delay));
		int fails = fails_with(search, guilty);
		if (fails)
			return fails;
		cJSON_DeleteItemFromArray(guilty, 0);
	}
	JSON_EACH (delay, delays) {
		if (!json_bool(delay, "partial"))
			cJSON_AddItemToArray(guilty, json_copy(delay));
	}
	int fails = cJSON_GetArraySize(guilty) > 1 ? fails_with(search, guilty) : 0;
	return fails > 0 ? shrink(search, guilty) : fails;
}

/* A test may fail by chance, or for what its earlier runs left behind. */
static int is_the_cause(const struct search *search, const cJSON *delays)
{
	int fails = fails_with(search, NULL);

	if (fails)
		return fails < 0 ? -1 : 0;
	for (int i = 0; i < REPEATS; i++) {
		if ((fails = fails_with(search, delays)) <= 0)
			return fails;
	}
	return 1;
}

cJSON *races_find(const struct race_track *track, const cJSON *clean, struct error *err)
{
	AUTO_JSON cJSON *finding = json_build("{outcome:'none', runs:0}");
	AUTO_JSON cJSON *delays = delays_list(clean);
	AUTO_JSON cJSON *guilty = cJSON_CreateArray();
	struct search search = {track, finding, err};

	if (cJSON_GetArraySize(delays) > MOST_DELAYS)
		json_set_number(finding, "untried", cJSON_GetArraySize(delays) - MOST_DELAYS);
	while (cJSON_GetArrayItem(delays, MOST_DELAYS))
		cJSON_DeleteItemFromArray(delays, MOST_DELAYS);
	int fails = find_failure(&search, delays, guilty);
	if (fails <= 0)
		return fails < 0 ? NULL : json_steal(&finding);
	int is_proved = is_the_cause(&search, guilty);
	if (is_proved < 0)
		return NULL;
	json_set_string(finding, "outcome", is_proved ? "found" : "unsteady");
	JSON_EACH (delay, is_proved ? guilty : NULL)
		json_append(finding, "lines", json_copy(json_get(delay, "line")));
	return json_steal(&finding);
}
