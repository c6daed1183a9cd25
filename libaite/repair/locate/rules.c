#include "repair/locate/rules.h"

#include <math.h>

#include "repair/locate/hazards.h"
#include "repair/locate/phrase.h"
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
	const char *value = json_text(was, field);
	bool leads_nowhere = text_equals(field, "href") && text_ends(value, "#");

	return *value && !leads_nowhere && json_is(now, field, value);
}

static bool changes(const cJSON *was, const cJSON *now, const char *field)
{
	return *json_text(was, field) && *json_text(now, field) &&
	       !json_same_field(was, now, field);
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

bool rules_may_be_twin(const cJSON *target, const cJSON *lookalikes, const cJSON *candidate)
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

static bool is_anchored(const cJSON *target, const cJSON *lookalikes, const cJSON *candidate)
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
		AUTO_FREE char *alarm = hazard_gained(was, now);
		if (alarm)
			return xformat("it now leads to something else (%s, not %s)", now, was);
	}
	if (json_is(target, "type", "password") != json_is(candidate, "type", "password"))
		return xstrdup("only one of the two is a password field");
	return NULL;
}

static bool is_translated(const cJSON *target, const cJSON *lookalikes, const cJSON *candidate)
{
	return changes(target, candidate, "lang") && is_anchored(target, lookalikes, candidate);
}

/* "Confirm" under "Delete invoice 7?" is not "Confirm" under "Send invoice 6?". */
static char *section_objection(const cJSON *target, const cJSON *candidate)
{
	const char *was = json_text(target, "section");
	const char *now = json_text(candidate, "section");

	if (!changes(target, candidate, "section") || wording_is_same(was, now))
		return NULL;
	AUTO_FREE char *hazard = hazard_gained(was, now);
	bool is_another = wording_shares_words(was, now) && wording_identifiers_differ(was, now);
	/* It has not moved, so the page is about something else, unless an attribute says not. */
	bool is_replaced = !wording_words_added(was, now) && !wording_words_added(now, was) &&
			   keeps(target, candidate, "xpath") && !shared_anchors(target, candidate);
	return hazard || is_another || is_replaced
		       ? xformat("it stands under \"%s\", not \"%s\"", now, was)
		       : NULL;
}

/* An icon's name is its label when it has no other. */
static const char *label_of(const cJSON *descriptor)
{
	const char *caption = descriptor_caption(descriptor);

	return *caption ? caption : json_text(descriptor, "icon");
}

/* A link may come to say where it has always led: "this form" to "Reset password". */
static char *label_hazard(const cJSON *target, const cJSON *lookalikes, const cJSON *candidate)
{
	bool only_leads = rules_same_link(target, lookalikes, candidate) &&
			  !wording_shares_words(label_of(target), label_of(candidate));

	return only_leads ? NULL : hazard_gained(label_of(target), label_of(candidate));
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
	if (rules_may_be_twin(target, lookalikes, candidate))
		return xstrdup("nothing tells it from a twin that was already on the page");
	*rule = "destructive";
	if ((objection = label_hazard(target, lookalikes, candidate)))
		return objection;
	*rule = "meaning";
	objection = attribute_objection(target, candidate);
	return objection ? objection : section_objection(target, candidate);
}

bool rules_says_the_same(const cJSON *was, const cJSON *now)
{
	if (*descriptor_caption(was) || *descriptor_caption(now))
		return wording_is_same(descriptor_caption(was), descriptor_caption(now));
	if (*json_text(was, "icon"))
		return keeps(was, now, "icon");
	if (json_is(was, "kind", "other"))
		return keeps(was, now, "neighbor_text") || shared_anchors(was, now);
	return shared_anchors(was, now) ||
	       (json_same_field(was, now, "class") && json_same_field(was, now, "href") &&
		json_same_field(was, now, "id"));
}

bool rules_nearly_says_the_same(const cJSON *target, const cJSON *candidate)
{
	const char *was = descriptor_caption(target);
	const char *now = descriptor_caption(candidate);
	/* One word turns "Delete" into "Delete all". */
	AUTO_FREE char *hazard = hazard_gained("", now);

	return !hazard && wording_words_added(was, now) + wording_words_added(now, was) == 1;
}

static bool is_field(const cJSON *descriptor)
{
	if (json_string(descriptor, "kind"))
		return json_is(descriptor, "kind", "field");
	return text_has_word("input select textarea", json_text(descriptor, "tag")) &&
	       !json_bool(descriptor, "is_button");
}

/* A control may have several names, as a button has its words and its tooltip. */
static bool keeps_another_name(const cJSON *target, const cJSON *lookalikes, const cJSON *candidate)
{
	static const char *const names[] = {"label", "text", "placeholder", "alt", "title"};

	for (size_t i = 0; i < COUNT_OF(names); i++) {
		if (keeps(target, candidate, names[i]) && !is_shared(target, lookalikes, names[i]))
			return true;
	}
	return false;
}

/* Boxes that share a name send different values. */
static bool sends_the_same(const cJSON *target, const cJSON *candidate)
{
	return is_field(target) && keeps(target, candidate, "name") &&
	       json_same_field(target, candidate, "data");
}

bool rules_means_the_same(const cJSON *target, const cJSON *lookalikes, const cJSON *candidate)
{
	return sends_the_same(target, candidate) ||
	       rules_same_link(target, lookalikes, candidate) ||
	       keeps_another_name(target, lookalikes, candidate) ||
	       is_translated(target, lookalikes, candidate);
}

/* The newest item of a list may be called "Remove old logs" and do no harm. */
static bool is_content(const cJSON *target, const cJSON *element)
{
	const char *role = json_text(element, "role");

	return strlen(descriptor_caption(element)) > LONGEST_LABEL ||
	       !text_has_word("button link menuitem checkbox radio switch", role) ||
	       (text_equals(role, "link") && changes(target, element, "href") &&
		json_bool(element, "listed"));
}

char *rules_alarm(const cJSON *target, const cJSON *element)
{
	return is_content(target, element)
		       ? NULL
		       : hazard_gained(label_of(target), descriptor_caption(element));
}

bool rules_relabelled(const cJSON *target, const cJSON *element)
{
	AUTO_FREE char *was = phrase_without_numbers(descriptor_caption(target));
	AUTO_FREE char *now = phrase_without_numbers(descriptor_caption(element));

	return !is_content(target, element) && !wording_is_same(was, now);
}
