#include "browser/naming.h"

#include "language/script/template.h"

static void escape_texts(cJSON *part)
{
	JSON_EACH (child, part) {
		AUTO_FREE char *template =
			cJSON_IsString(child) ? template_from_text(child->valuestring) : NULL;

		if (template)
			cJSON_SetValuestring(child, template);
		else
			escape_texts(child);
	}
}

cJSON *naming_target(const cJSON *candidate)
{
	cJSON *target = json_copy(json_get(candidate, "target"));

	escape_texts(target);
	return target;
}

/* Sets *target if the candidate finds its element: alone, or with `may_count` among others. */
static enum call_end try_candidate(const struct look *look, const struct frame *frame,
				   const cJSON *candidate, bool may_count, cJSON **target)
{
	AUTO_MATCHES struct matches matches = {0};
	enum call_end end = look_find(look, json_get(candidate, "target"), &matches);

	for (int i = 0; !end && i < matches.count && (may_count || matches.count == 1); i++) {
		if (matches.items[i].frame != frame ||
		    matches.items[i].handle != json_int(candidate, "handle", 0))
			continue;
		*target = naming_target(candidate);
		if (matches.count > 1)
			json_set_number(*target, "index", i + 1);
		break;
	}
	return end;
}

static bool is_only_frame(const struct look *look, const struct frame *frame)
{
	for (const struct frame *other = look->browser->frames; other; other = other->next) {
		if (other->tab == look->tab && other != frame && !other->gone)
			return false;
	}
	return true;
}

enum call_end naming_choose(const struct look *look, const struct frame *frame,
			    const cJSON *candidates, cJSON **target)
{
	enum call_end end = ANSWERED;
	const cJSON *best = json_first(json_get(candidates, "unique"));

	*target = NULL;
	if (!json_get(candidates, "counted"))
		return browser_trouble(look->browser, GONE, "the element has gone");
	/* The agent has run that very search, and there is no other frame to search. */
	if (best && is_only_frame(look, frame)) {
		*target = naming_target(best);
		return ANSWERED;
	}
	JSON_EACH (candidate, json_get(candidates, "unique")) {
		if (!end && !*target)
			end = try_candidate(look, frame, candidate, false, target);
	}
	if (!end && !*target)
		end = try_candidate(look, frame, json_get(candidates, "counted"), true, target);
	if (!end && !*target)
		return browser_trouble(look->browser, GONE, "no target finds the element");
	return end;
}
