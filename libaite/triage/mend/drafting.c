#include "triage/mend/drafting.h"

#include "core/secret/mask.h"

enum {
	MOST_MENDS = 10
};

static cJSON *offer(const struct drafting *drafting, const char *about, const char *now,
		    bool inserts)
{
	const cJSON *failure = drafting->failure;
	const cJSON *place = json_string(failure, "file") ? failure : drafting->result;
	const char *was = json_text(failure, "source");

	JSON_EACH (earlier, drafting->mends) {
		if (json_is(earlier, "now", now) && json_bool(earlier, "inserts") == inserts)
			return NULL;
	}
	if (!now || text_equals(was, now) || strstr(now, MASK_STAND_IN) ||
	    cJSON_GetArraySize(drafting->mends) == MOST_MENDS)
		return NULL;
	cJSON *mend = json_build("{about:%s, file:%s, line:%d, was:%s, now:%s}", about,
				 json_text(place, "file"), json_int(failure, "line", 0), was, now);
	if (inserts)
		json_set_bool(mend, "inserts", true);
	cJSON_AddItemToArray(drafting->mends, mend);
	return mend;
}

cJSON *drafting_offer(const struct drafting *drafting, const char *about, const char *now)
{
	return offer(drafting, about, now, false);
}

cJSON *drafting_offer_before(const struct drafting *drafting, const char *about, const char *added)
{
	return offer(drafting, about, added, true);
}

cJSON *drafting_offer_at(const struct drafting *drafting, struct spot spot, const char *about,
			 const char *added)
{
	const cJSON *command = spot_command(drafting->result, spot);
	const cJSON *place = json_string(command, "file") ? command : drafting->result;
	cJSON *mend = command ? offer(drafting, about, added, true) : NULL;

	if (!mend)
		return NULL;
	json_set_string(mend, "file", json_text(place, "file"));
	json_set_number(mend, "line", json_int(command, "line", 0));
	json_set_string(mend, "was", json_text(command, "source"));
	json_set(mend, "before", json_build("{step:%d, position:%d}", spot.step, spot.position));
	return mend;
}
