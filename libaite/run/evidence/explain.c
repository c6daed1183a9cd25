/* What a person needs beside a failure's reason. */
#include "browser/picture.h"
#include "language/script/grammar.h"
#include "run/evidence/evidence.h"
#include "run/evidence/moments.h"
#include "run/failure.h"
#include "run/recall/repair.h"
#include "run/visitors/visitor.h"

enum {
	MOST_LISTED = 5,
	EXPLAIN_MS = 3000,
};

struct near_misses {
	struct element elements[MOST_LISTED];
	double scores[MOST_LISTED];
	cJSON *misses[MOST_LISTED]; /* the agent's words for each */
	int count;
	bool hidden;
};

static void keep_best(struct near_misses *near, struct frame *frame, const cJSON *miss)
{
	double score = json_number(miss, "score", 0);
	int place = near->count;

	if (place == MOST_LISTED && score <= near->scores[place - 1])
		return;
	if (place == MOST_LISTED)
		cJSON_Delete(near->misses[--place]);
	else
		near->count++;
	for (; place > 0 && near->scores[place - 1] < score; place--) {
		near->elements[place] = near->elements[place - 1];
		near->scores[place] = near->scores[place - 1];
		near->misses[place] = near->misses[place - 1];
	}
	near->elements[place] = element_in(frame, json_int(miss, "handle", 0));
	near->scores[place] = score;
	near->misses[place] = json_copy(miss);
}

static void collect(struct frame *frame, const cJSON *reply, void *arg)
{
	struct near_misses *near = arg;

	near->hidden |= json_bool(reply, "hidden");
	JSON_EACH (miss, json_get(reply, "near"))
		keep_best(near, frame, miss);
}

/* `text` may be NULL: the words that were compared with the target's. */
static void list_element(struct execution *x, const struct look *look,
			 const struct element *element, const char *text)
{
	cJSON *shown = NULL;

	picture_locate(look, element, !json_get(x->failure, "near"), &shown);
	if (!shown)
		return;
	if (text)
		json_set_string(shown, "text", text);
	repair_name_choice(x, look, element, shown);
	json_append(x->failure, "near", shown);
}

/* What showed while the check waited, and has gone. */
static void list_glimpse(struct execution *x, const cJSON *miss)
{
	json_append(x->failure, "near",
		    json_build("{description:%s, text:%s, gone:true}",
			       json_text(miss, "description"), json_text(miss, "text")));
}

static const char *wanted_words(const cJSON *target)
{
	JSON_EACH (form, json_get(target, "forms")) {
		if (text_has_word("text name label placeholder", json_text(form, "by")))
			return json_text(form, "value");
	}
	return json_text(target, "source");
}

static void add_to_message(struct execution *x, const char *words)
{
	AUTO_FREE char *message = xformat("%s: %s", json_text(x->failure, "message"), words);

	json_set_string(x->failure, "message", message);
}

/*
 * A check that finds other words in its target's place has a mismatch, and quotes them. Another
 * kind of thing that merely `mentions` the words does not stand in its place.
 */
static void quote_nearest(struct execution *x, bool hidden, bool mentions)
{
	const cJSON *nearest = json_first(json_get(x->failure, "near"));
	bool checks = command_has(x->written, TRAIT_CHECKS);
	const char *source = json_text(x->missing, "source");

	if (hidden) {
		add_to_message(x, "it is in the page, but hidden");
		json_set_bool(x->failure, "hidden", true);
	} else if (json_bool(nearest, "gone")) {
		add_to_message(x, "what was found has gone since");
	}
	if (nearest && checks && !mentions) {
		reason_set(x->failure, REASON_MISMATCH);
		bool same_words = json_is(nearest, "text", wanted_words(x->missing));
		fail_wanting(x, same_words ? source : wanted_words(x->missing),
			     json_text(nearest, same_words ? "description" : "text"));
		json_set(x->failure, "box", json_copy(json_get(nearest, "box")));
	} else if (nearest) {
		AUTO_FREE char *found = xformat("only %s", json_text(nearest, "description"));

		fail_wanting(x, source, found);
	} else if (hidden) {
		fail_wanting(x, source, "only a hidden one");
	}
}

static void list_near_misses(struct execution *x, const struct look *look)
{
	struct near_misses near = {0};

	look_ask_frames(look, x->missing, json_build("{ask:'near'}"), collect, &near);
	for (int i = 0; i < near.count; i++) {
		if (json_bool(near.misses[i], "gone"))
			list_glimpse(x, near.misses[i]);
		else
			list_element(x, look, &near.elements[i], json_text(near.misses[i], "text"));
	}
	if (reason_is(x->failure, REASON_NOT_FOUND))
		quote_nearest(x, near.hidden, json_bool(near.misses[0], "mentions"));
	for (int i = 0; i < near.count; i++)
		cJSON_Delete(near.misses[i]);
}

static void note_hidden(struct frame *frame, const cJSON *reply, void *failure)
{
	(void)frame;
	if (json_bool(reply, "hidden"))
		json_set_bool(failure, "hidden", true);
}

/* On a slow page the target may come between the last look and the explanation. */
static bool tell_if_late(struct execution *x, const struct look *look)
{
	struct look sighted = *look;
	AUTO_MATCHES struct matches matches = {0};

	sighted.sighted = true;
	if (!reason_is(x->failure, REASON_NOT_FOUND) || look_find(&sighted, x->missing, &matches) ||
	    !matches.count)
		return false;
	add_to_message(x, "it came just after the timeout");
	fail_wanting(x, json_text(x->missing, "source"), "it only after the timeout");
	return true;
}

/* A selector that should find nothing does not say by itself what it found. */
static void show_culprit(struct execution *x, const cJSON *shown)
{
	const cJSON *target = json_get(x->command, "target");
	AUTO_FREE char *found =
		xformat("%s: %s", json_text(x->failure, "found"), json_text(shown, "description"));
	AUTO_FREE char *expected = xstrdup(json_text(x->failure, "expected"));

	json_set(x->failure, "box", json_copy(json_get(shown, "box")));
	if (json_is(x->command, "verb", "verifyNot") &&
	    !json_first(json_get(x->command, "conditions")) &&
	    text_equals(wanted_words(target), json_text(target, "source")))
		fail_wanting(x, expected, found);
}

static void point_at_elements(struct execution *x, struct tab *tab)
{
	struct look look = look_begin(x->browser, tab, clock_ms() + EXPLAIN_MS);
	AUTO_JSON cJSON *shown = NULL;

	if (x->missing && tell_if_late(x, &look))
		return;
	if (x->missing)
		list_near_misses(x, &look);
	else if (json_get(x->failure, "proposal") && !x->blamed.entry)
		look_ask_frames(&look, json_get(x->command, "target"), json_build("{ask:'near'}"),
				note_hidden, x->failure);
	repair_look_elsewhere(x, &look);
	for (int i = 0; i < x->rivals.count && i < MOST_LISTED; i++)
		list_element(x, &look, &x->rivals.items[i], NULL);
	if (x->culprit.frame && picture_locate(&look, &x->culprit, true, &shown) == ANSWERED)
		show_culprit(x, shown);
}

/* What the test has typed and chosen so far, as its script spells it. */
static cJSON *entered_values(const struct execution *x)
{
	cJSON *values = cJSON_CreateArray();

	JSON_EACH (step, x->step ? json_get(x->test, "steps") : NULL) {
		JSON_EACH (command, json_get(step, "commands")) {
			bool enters = text_has_word("type select", json_text(command, "verb"));

			if (command == x->written)
				return values;
			JSON_EACH (value, enters ? json_get(command, "args") : NULL)
				cJSON_AddItemToArray(values, json_copy(value));
		}
	}
	return values;
}

void failure_explain(struct execution *x)
{
	static const char *const place[] = {"line", "file", "via", "source", "verb"};
	struct tab *tab = visitor_tab(x);

	json_set_number(x->failure, "step", x->step ? x->step : 1);
	for (size_t i = 0; i < COUNT_OF(place); i++)
		json_set(x->failure, place[i], json_copy(json_get(x->written, place[i])));
	json_set(x->failure, "command", json_copy(x->written));
	json_set(x->failure, "entered", entered_values(x));
	if (!tab)
		return;
	if (!json_get(x->failure, "url"))
		json_set_string(x->failure, "url", tab->main->url);
	if (x->browser->lost || tab->crashed)
		return;
	if (reason_is(x->failure, REASON_TIMEOUT | REASON_NAVIGATION))
		x->browser->can->unstick(x->browser, tab);
	point_at_elements(x, tab);
	AUTO_FREE char *shot = evidence_shot(x, "failure");
	json_set_string(x->failure, "shot", shot);
	moment_take_failure(x);
}
