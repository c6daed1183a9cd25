#include "repair/locate/rules.h"

#include <math.h>

#include "repair/locate/profile.h"
#include "repair/locate/wording.h"

enum {
	LONGEST_LABEL = 80, /* bytes; anything longer is content */
	BESIDE_PIXELS = 100,
};

/* The attributes that an app's own code depends on. */
static const char *const anchors[] = {"testid", "id", "name", "data", "href"};

static bool keeps(const cJSON *was, const cJSON *now, const char *field)
{
	return *json_text(was, field) && json_is(now, field, json_text(was, field));
}

static bool changes(const cJSON *was, const cJSON *now, const char *field)
{
	return *json_text(was, field) && *json_text(now, field) && !keeps(was, now, field);
}

static bool same_caption(const cJSON *a, const cJSON *b)
{
	return strcasecmp(descriptor_caption(a), descriptor_caption(b)) == 0;
}

static int shared_context(const cJSON *was, const cJSON *now)
{
	return keeps(was, now, "record_id") + keeps(was, now, "record") +
	       keeps(was, now, "section") + keeps(was, now, "icon");
}

static int shared_anchors(const cJSON *was, const cJSON *now)
{
	int count = 0;

	for (size_t i = 0; i < COUNT_OF(anchors); i++)
		count += keeps(was, now, anchors[i]);
	return count;
}

/* How much of what tells elements apart the two have in common. Place and path are left out. */
static int kinship(const cJSON *was, const cJSON *now)
{
	int points = 2 * shared_anchors(was, now);

	if (*descriptor_caption(was) && same_caption(was, now))
		points += 3;
	if (points == 0 && (*descriptor_caption(was) || *descriptor_caption(now)))
		return 0;
	return points + shared_context(was, now);
}

const cJSON *rules_known_as(const cJSON *target, const cJSON *lookalikes, const cJSON *candidate)
{
	int as_target = kinship(target, candidate);

	JSON_EACH (lookalike, lookalikes) {
		int as_other = kinship(lookalike, candidate);

		if (as_other > as_target)
			return lookalike;
		/* Its words were another control's, whatever attributes it has taken over. */
		if (*descriptor_caption(lookalike) && same_caption(lookalike, candidate) &&
		    !same_caption(target, candidate))
			return lookalike;
	}
	return NULL;
}

/* Whether a look-alike fits the candidate exactly as well as the target does. */
static bool could_be_twin(const cJSON *target, const cJSON *lookalikes, const cJSON *candidate)
{
	JSON_EACH (lookalike, lookalikes) {
		if (same_caption(lookalike, target) &&
		    shared_anchors(lookalike, candidate) >= shared_anchors(target, candidate) &&
		    shared_context(lookalike, candidate) >= shared_context(target, candidate))
			return true;
	}
	return false;
}

bool rules_other_record(const cJSON *target, const cJSON *candidate)
{
	struct words was = {0};
	struct words now = {0};

	if (changes(target, candidate, "record_id"))
		return true;
	words_add_prose(&was, json_text(target, "record"));
	words_add_prose(&now, json_text(candidate, "record"));
	if (keeps(target, candidate, "record_id") && words_overlap(&was, &now) >= 0.5)
		return false;
	/* A row may gain a column, but it keeps what it said. */
	return was.count > 0 && !words_cover(&now, &was);
}

static bool is_shared(const cJSON *target, const cJSON *lookalikes, const char *field)
{
	JSON_EACH (lookalike, lookalikes) {
		/* Like controls of other records do not count: the record tells those apart. */
		if (keeps(target, lookalike, field) && !rules_other_record(target, lookalike))
			return true;
	}
	return false;
}

bool rules_anchored(const cJSON *target, const cJSON *lookalikes, const cJSON *candidate)
{
	for (size_t i = 0; i < COUNT_OF(anchors); i++) {
		if (keeps(target, candidate, anchors[i]) &&
		    !is_shared(target, lookalikes, anchors[i]))
			return true;
	}
	return false;
}

bool rules_same_link(const cJSON *target, const cJSON *lookalikes, const cJSON *candidate)
{
	return json_is(target, "tag", "a") && json_is(candidate, "tag", "a") &&
	       keeps(target, candidate, "href") && json_same_field(target, candidate, "data") &&
	       !is_shared(target, lookalikes, "href");
}

static double moved_by(const cJSON *target, const cJSON *candidate, const char *axis)
{
	return fabs(json_number(target, axis, 0) - json_number(candidate, axis, 0));
}

bool rules_in_its_place(const cJSON *target, const cJSON *candidate)
{
	struct words was = {0};
	struct words now = {0};

	words_add_prose(&was, json_text(target, "neighbor_text"));
	words_add_prose(&now, json_text(candidate, "neighbor_text"));
	return keeps(target, candidate, "kind") &&
	       (words_overlap(&was, &now) >= 0.5 ||
		hypot(moved_by(target, candidate, "x"), moved_by(target, candidate, "y")) <=
			BESIDE_PIXELS);
}

/* row-41 and row-42: the same attribute but for its numbers. */
static bool is_renumbered(const cJSON *target, const cJSON *candidate, const char *field)
{
	const char *was = json_text(target, field);
	const char *now = json_text(candidate, field);

	if (!changes(target, candidate, field))
		return false;
	while (*was && *now) {
		size_t old_digits = strspn(was, "0123456789");
		size_t new_digits = strspn(now, "0123456789");

		if (old_digits && new_digits) {
			was += old_digits;
			now += new_digits;
		} else if (*was++ != *now++) {
			return false;
		}
	}
	return !*was && !*now;
}

static char *attribute_objection(const cJSON *target, const cJSON *candidate)
{
	static const char *const telling[] = {"testid", "name", "data", "href"};

	for (size_t i = 0; i < COUNT_OF(telling); i++) {
		const char *was = json_text(target, telling[i]);
		const char *now = json_text(candidate, telling[i]);

		if (is_renumbered(target, candidate, telling[i]) ||
		    (strstr(was, "{{") && *now && !strstr(now, "{{")))
			return xformat("it is about another record (%s, not %s)", now, was);
		if (!changes(target, candidate, telling[i]))
			continue;
		AUTO_FREE char *alarm = wording_alarm(was, now);
		if (alarm)
			return xformat("it now leads to something else (%s, not %s)", now, was);
	}
	if (json_is(target, "type", "password") != json_is(candidate, "type", "password"))
		return xstrdup("only one of the two is a password field");
	return NULL;
}

/* "Confirm" under "Delete invoice 7?" is not "Confirm" under "Send invoice 6?". */
static char *section_objection(const cJSON *target, const cJSON *candidate)
{
	const char *was = json_text(target, "section");
	const char *now = json_text(candidate, "section");

	if (!changes(target, candidate, "section"))
		return NULL;
	bool is_reworded = wording_shares_words(was, now);
	AUTO_FREE char *objection =
		is_reworded ? wording_objection(was, now) : wording_alarm(was, now);
	/* It has not moved, so the page is about something else, unless an attribute says not. */
	bool is_replaced = !is_reworded && keeps(target, candidate, "xpath") &&
			   !shared_anchors(target, candidate);
	return objection || is_replaced ? xformat("it stands under \"%s\", not \"%s\"", now, was)
					: NULL;
}

static char *caption_objection(const cJSON *target, const cJSON *candidate)
{
	const char *was = descriptor_caption(target);
	const char *now = descriptor_caption(candidate);

	if (json_is(target, "kind", "field") && keeps(target, candidate, "name"))
		return wording_field_objection(was, now);
	/* An icon's name is its label when it has no other. */
	return wording_objection(*was ? was : json_text(target, "icon"),
				 *now ? now : json_text(candidate, "icon"));
}

char *rules_objection(const cJSON *target, const cJSON *lookalikes, const cJSON *candidate,
		      const char **rule)
{
	char *objection;

	*rule = "existed";
	if (rules_known_as(target, lookalikes, candidate))
		return xstrdup("it was already on the page as another control");
	*rule = "other-record";
	if (rules_other_record(target, candidate))
		return xstrdup("it belongs to another record");
	if (wording_identifiers_differ(descriptor_caption(target), descriptor_caption(candidate)))
		return xstrdup("its label has another number, amount or value");
	*rule = "tie";
	if (could_be_twin(target, lookalikes, candidate))
		return xstrdup("nothing tells it from a twin that was already on the page");
	AUTO_FREE char *alarm =
		wording_alarm(descriptor_caption(target), descriptor_caption(candidate));
	*rule = alarm ? "destructive" : "meaning";
	bool names_its_address =
		rules_same_link(target, lookalikes, candidate) &&
		wording_names_address(descriptor_caption(target), descriptor_caption(candidate),
				      json_text(target, "href"));
	if ((!names_its_address && (objection = caption_objection(target, candidate))) ||
	    (objection = attribute_objection(target, candidate)))
		return objection;
	return section_objection(target, candidate);
}

char *rules_alarm(const cJSON *target, const cJSON *element)
{
	const char *was = descriptor_caption(target);
	const char *now = descriptor_caption(element);
	const char *role = json_text(element, "role");
	/* The newest item of a list may be called "Remove old logs" and do no harm. */
	bool is_content = strlen(now) > LONGEST_LABEL ||
			  !text_has_word("button link menuitem checkbox radio switch", role) ||
			  (text_equals(role, "link") && changes(target, element, "href") &&
			   json_bool(element, "listed"));

	if (is_content || text_equals(was, now))
		return NULL;
	return wording_alarm(*was ? was : json_text(target, "icon"), now);
}
