#include "write/record/prove.h"

#include "browser/look.h"
#include "browser/naming.h"

enum {
	SEARCH_MS = 2000
};

/* A target's matches in the frames other than the element's own. */
struct rivals {
	int count;
	int before; /* of them, how many precede that frame; -1 if the element's kind has left it */
	bool known;
};

struct naming_place naming_place(const struct browser *browser, struct frame *frame)
{
	struct naming_place place = {.frame = frame};

	for (const struct frame *at = browser->frames; at; at = at->next) {
		if (at->tab != frame->tab || at->gone)
			continue;
		place.frames++;
		place.documents += at == frame ? 0 : at->navigations;
	}
	return place;
}

static struct rivals find_rivals(struct browser *browser, const struct naming_place *place,
				 const cJSON *target)
{
	AUTO_MATCHES struct matches matches = {0};
	struct look look = look_begin(browser, place->frame->tab, clock_ms() + SEARCH_MS);
	struct rivals rivals = {.before = -1, .known = true};

	if (place->frames == 1)
		return rivals;
	rivals.known = look_find(&look, target, &matches) == ANSWERED && !matches.partial;
	struct naming_place now = naming_place(browser, place->frame);
	rivals.known &= now.frames >= place->frames && now.documents == place->documents;
	for (int at = 0; at < matches.count; at++) {
		if (matches.items[at].frame != place->frame)
			rivals.count++;
		else if (rivals.before < 0)
			rivals.before = rivals.count;
	}
	return rivals;
}

static cJSON *by_index(struct browser *browser, const struct naming_place *place,
		       const cJSON *naming)
{
	const cJSON *counted = json_get(naming, "counted");
	struct rivals rivals = find_rivals(browser, place, json_get(counted, "target"));
	cJSON *target = naming_target(counted);
	int own_place = json_int(naming, "place", -1);

	if (own_place >= 0 && (rivals.count || !json_bool(naming, "alone")))
		json_set_number(target, "index",
				1 + own_place + (rivals.before > 0 ? rivals.before : 0));
	return json_build("{target:%J, doubtful:%b}", target,
			  !rivals.known || own_place < 0 || (rivals.count && rivals.before < 0));
}

cJSON *target_prove(struct browser *browser, const struct naming_place *place, const cJSON *naming)
{
	JSON_EACH (offer, json_get(naming, "unique")) {
		const cJSON *target = json_get(offer, "target");
		struct rivals rivals = find_rivals(browser, place, target);

		if (rivals.count == 0)
			return json_build("{target:%J, doubtful:%b}", naming_target(offer),
					  !rivals.known);
	}
	return by_index(browser, place, naming);
}
