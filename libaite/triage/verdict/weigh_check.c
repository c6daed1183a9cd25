/* A check does not hold. A changed value is the app's doing; changed wording leaves a script
 * behind. */
#include "core/stream/status.h"
#include "repair/locate/hazards.h"
#include "repair/locate/wording.h"
#include "triage/verdict/inquiry.h"
#include "triage/verdict/outcome.h"
#include "triage/verdict/tone.h"
#include "triage/verdict/trace.h"

enum {
	SENTENCE_WORDS = 3
};

static const char MONTHS[] = "jan feb mar apr may jun jul aug sep oct nov dec";

static void find_changed_value(struct inquiry *inquiry)
{
	inquiry->has_wrong_value = true;
	find_for(inquiry, SIDE_APP, CLEAR,
		 "A checked value has changed since the test passed, after the same steps.");
}

static int count_words(const char *text)
{
	AUTO_JSON cJSON *words = words_of(text);

	return cJSON_GetArraySize(words);
}

static bool names_a_month(const char *text)
{
	AUTO_JSON cJSON *words = words_of(text);

	JSON_EACH (word, words) {
		AUTO_FREE char *start = xstrndup(word->valuestring, 3);

		if (text_has_word(MONTHS, start))
			return true;
	}
	return false;
}

static bool is_negative(const char *text)
{
	const char *digit = strpbrk(text, "0123456789");
	AUTO_FREE char *before = xstrndup(text, digit ? (size_t)(digit - text) : 0);

	return text_ends(before, "-") || text_ends(before, "−") || text_ends(before, "-$");
}

/* Whether `found` lacks a number of `wanted`, or a word that the test itself entered. */
static bool lacks_a_value(struct scene *scene, const char *wanted, const char *found)
{
	AUTO_JSON cJSON *words = words_of(wanted);
	AUTO_BAG struct bag present = {0};
	bool same_numbers = !wording_identifiers_differ(wanted, found);
	int spelt_out = names_a_month(wanted) != names_a_month(found) && has_digit(found) &&
			count_words(wanted) >= SENTENCE_WORDS;

	bag_add_words(&present, found);
	JSON_EACH (word, words) {
		const char *text = word->valuestring;

		if (bag_has(&present, text))
			continue;
		if (has_digit(text) ? !same_numbers && !(strlen(text) <= 2 && spelt_out-- > 0)
				    : strlen(text) > 2 && bag_has(&scene->entered, text))
			return true;
	}
	return is_negative(wanted) != is_negative(found);
}

static bool turns_sour(const char *was, const char *now)
{
	AUTO_BAG struct bag usual = {0};

	bag_add_words(&usual, was);
	return (has_tone(now, TONE_TROUBLE, &usual) && !has_tone(was, TONE_TROUBLE, NULL)) ||
	       (has_tone(now, TONE_REFUSAL, &usual) && !has_tone(was, TONE_REFUSAL, NULL));
}

static bool has_same_words(const char *a, const char *b)
{
	AUTO_JSON cJSON *one = words_of(a);
	AUTO_JSON cJSON *other = words_of(b);

	return cJSON_Compare(one, other, true);
}

/* A heading, a button or a field's label is the app's own wording, and seldom data. */
static bool seeks_a_label(const cJSON *command)
{
	JSON_EACH (form, json_get(json_get(command, "target"), "forms")) {
		if (text_has_word("label placeholder", json_text(form, "by")) ||
		    (json_is(form, "by", "role") &&
		     text_has_word(
			     "heading button tab menuitem columnheader textbox checkbox dialog",
			     json_text(form, "value"))))
			return !json_first(json_get(command, "conditions")) ||
			       json_is(form, "value", "heading");
	}
	return json_is(json_get(command, "subject"), "kind", "title");
}

/* A message tells in the past tense what a button's label says in the present. */
static char *with_stems(const char *text)
{
	AUTO_JSON cJSON *words = words_of(text);
	struct buf out = {0};

	JSON_EACH (word, words) {
		const char *spelt = word->valuestring;
		int length = (int)strlen(spelt);

		for (int cut = 1; cut <= 3 && text_ends(spelt, "ed") && length > 4; cut++)
			buf_format(&out, "%.*s ", length - cut, spelt);
		buf_format(&out, "%s ", spelt);
	}
	return buf_detach(&out);
}

/* "…was created" has become "…was deleted". */
static bool tells_of_harm(const char *was, const char *now)
{
	AUTO_FREE char *before = with_stems(was);
	AUTO_FREE char *after = with_stems(now);
	AUTO_FREE char *old_harm = hazard_gained("", before);
	AUTO_FREE char *new_harm = hazard_gained(before, after);

	return new_harm && !old_harm && wording_shares_words(was, now);
}

static void find_unread_words(struct inquiry *inquiry, const char *was, const char *now)
{
	find_for(inquiry, SIDE_NONE, SLIGHT,
		 "\"%s\" has become \"%s\", which may be new wording or another outcome.", was,
		 now);
}

/* A page tells of another outcome in other colours, or after another kind of answer. */
static void weigh_new_message(struct inquiry *inquiry, const char *was, const char *now,
			      bool reads_alike)
{
	const cJSON *write = NULL;
	enum likeness answers = outcome_answers(inquiry, &write);
	enum likeness colours = outcome_colours(inquiry, was, now);
	bool looks_other = colours == LIKENESS_OTHER;

	if (looks_other && (answers == LIKENESS_OTHER || outcome_is_complaint(inquiry, now)))
		find_for(inquiry, SIDE_APP, CLEAR,
			 "In place of \"%s\", the page complains, in other colours: \"%s\"", was,
			 now);
	else if (answers == LIKENESS_SAME && colours == LIKENESS_SAME)
		find_for(inquiry, SIDE_SCRIPT, CLEAR,
			 "\"%s\" has been reworded: \"%s\". It has the same colours, and the "
			 "action's %s was answered as in the green run.",
			 was, now, json_text(write, "method"));
	else if (reads_alike && !looks_other && answers != LIKENESS_OTHER)
		find_for(inquiry, SIDE_SCRIPT, inquiry->scene.compared ? CLEAR : TELLING,
			 "\"%s\" has been reworded: \"%s\"", was, now);
	else
		find_unread_words(inquiry, was, now);
	if (answers == LIKENESS_OTHER)
		find_for(inquiry, SIDE_APP, TELLING,
			 "The action's %s got another kind of answer than in the green run.",
			 json_text(write, "method"));
}

/* `was` is the text that held `wanted`, and `now` stands in its place. */
static void weigh_rewording(struct inquiry *inquiry, const char *wanted, const char *was,
			    const char *now)
{
	struct scene *scene = &inquiry->scene;
	bool is_label = seeks_a_label(inquiry->command);
	bool is_new = scene_has_new_word(scene, now);
	/* Words that the green run never showed are no state that it went on from. */
	bool is_stale = bag_has(&scene->earlier_lines, now) &&
			!bag_has(&scene->earlier_lines, was) && !(scene->compared && is_new);
	bool has_stayed = scene->compared && json_same_field(scene->before, scene->now, "url");
	AUTO_FREE char *hazard = is_label && !is_new ? NULL : hazard_gained(was, now);
	/* One word is all that it takes to say no. */
	bool may_deny =
		!is_label && wording_words_added(was, now) + wording_words_added(now, was) == 1;
	bool is_sentence = count_words(wanted) >= SENTENCE_WORDS ||
			   wording_shares_words(wanted, now) || wording_is_same(wanted, now);
	bool is_respelt = has_same_words(was, now) ||
			  (has_digit(wanted) && count_words(wanted) <= SENTENCE_WORDS && !is_stale);
	bool is_other_value = !is_new && !is_label && !is_sentence && !is_respelt;
	/* The wanted number may well stand elsewhere in the line. */
	bool is_recounted = has_digit(wanted) && !has_same_words(was, now) &&
			    trace_same_but_for_figures(was, now) &&
			    wording_identifiers_differ(was, now);

	inquiry->reworded = now;
	if (turns_sour(was, now) || (!is_label && tells_of_harm(was, now)))
		find_for(inquiry, SIDE_APP, CLEAR, "In place of \"%s\", the page says \"%s\".",
			 wanted, now);
	else if (lacks_a_value(scene, wanted, now) || is_other_value || is_recounted)
		find_changed_value(inquiry);
	else if (is_respelt)
		find_for(inquiry, SIDE_SCRIPT, CLEAR, "\"%s\" is the same, spelt another way.",
			 now);
	else if (is_stale && (!is_label || has_stayed))
		find_for(inquiry, SIDE_APP, CLEAR,
			 "The page still says \"%s\", as it did before the last action.", now);
	else if (hazard)
		find_unread_words(inquiry, was, now);
	else if (!is_label)
		weigh_new_message(inquiry, was, now, is_sentence && !may_deny);
	else
		find_for(inquiry, SIDE_SCRIPT, scene->compared ? CLEAR : TELLING,
			 "\"%s\" has been reworded: \"%s\"", was, now);
}

/* Returns whether the green page's line with these words was found to have gone. */
static bool weigh_lost_line(struct inquiry *inquiry, const char *wanted)
{
	struct scene *scene = &inquiry->scene;
	const struct contrast *aspect = &scene->text;
	const cJSON *lost = contrast_lost_with(aspect, wanted);

	if (!lost) {
		aspect = &scene->controls;
		lost = contrast_lost_with(aspect, wanted);
	}
	const char *successor = lost ? contrast_successor(aspect, lost) : NULL;
	if (successor)
		weigh_rewording(inquiry, wanted, lost->valuestring, successor);
	else if (lost && json_string(json_first(json_get(inquiry->failure, "near")), "text") &&
		 scene_has_new_word(scene, json_text(inquiry->failure, "found")))
		weigh_rewording(inquiry, wanted, lost->valuestring,
				json_text(inquiry->failure, "found"));
	else if (lost)
		find_for(inquiry, SIDE_APP, CLEAR,
			 "\"%s\" never appeared, and nothing came in its place.", wanted);
	return lost != NULL;
}

/* No line with the check's words has gone, so the page may only be built another way. */
static void weigh_unchanged_words(struct inquiry *inquiry, const char *words)
{
	const struct scene *scene = &inquiry->scene;
	bool has_its_lines =
		!json_first(scene->text.lost) || (!*words && scene_has_the_same_lines(scene));
	bool lost_nothing = has_its_lines && !json_first(scene->controls.lost);
	bool shows_words = *words && strcasestr(json_text(scene->now, "text"), words);
	/* The same words may stand in the plain control that a script was to make into a better. */
	const cJSON *form = json_first(json_get(json_get(inquiry->command, "target"), "forms"));
	bool left_unbuilt =
		json_is(form, "by", "role") && json_first(json_get(inquiry->changes, "errors"));

	if (!left_unbuilt && (lost_nothing || (shows_words && !scene_lacks_a_part(scene))))
		find_for(inquiry, SIDE_SCRIPT,
			 json_bool(inquiry->failure, "hidden") && !shows_words ? SLIGHT : CLEAR,
			 "The page still shows what it did; only the markup that the check looks "
			 "in has changed.");
	else
		find_for(inquiry, SIDE_APP, scene_lacks_a_part(scene) ? CLEAR : TELLING,
			 "What the check waits for never appeared.");
}

static void weigh_missing_element(struct inquiry *inquiry)
{
	const cJSON *condition = json_first(json_get(inquiry->command, "conditions"));
	const char *own_words = inquiry_target_words(inquiry);
	const char *words = *own_words ? own_words : json_text(condition, "value");
	bool is_near = reason_is(inquiry->failure, REASON_MISMATCH);
	const char *expanded = is_near ? json_text(inquiry->failure, "expected") : words;
	bool lacks_scope = json_is(inquiry->failure, "missing", "scope");

	if (weigh_lost_record(inquiry) || (!lacks_scope && (weigh_lost_line(inquiry, words) ||
							    weigh_lost_line(inquiry, expanded))))
		return;
	if (lacks_scope && weigh_lost_line(inquiry, inquiry_scope_words(inquiry)))
		return;
	if (inquiry->scene.compared)
		weigh_unchanged_words(inquiry, words);
	else if (is_near)
		weigh_rewording(inquiry, expanded, expanded, json_text(inquiry->failure, "found"));
	else
		find_for(inquiry, SIDE_NONE, SLIGHT,
			 "What the check looks for is gone, and may have been renamed.");
}

static void weigh_reading(struct inquiry *inquiry, const cJSON *condition)
{
	const struct scene *scene = &inquiry->scene;
	const char *found = json_text(inquiry->failure, "found");
	const char *wanted = json_text(condition, "value");
	bool reads_markup = json_is(condition, "op", "count") ||
			    json_is(json_get(inquiry->command, "subject"), "kind", "url") ||
			    text_has_word("class id", json_text(condition, "attr"));
	bool reads_words = !reads_markup &&
			   text_has_word("equals contains", json_text(condition, "op")) &&
			   !json_get(condition, "attr") && !json_get(condition, "style") && *found;
	bool is_label = seeks_a_label(inquiry->command);
	bool may_be_reworded = (is_label || json_get(inquiry->command, "target")) &&
			       (is_label || has_same_words(wanted, found) || !scene->compared);
	bool counts_none = json_is(condition, "op", "count") && text_equals(found, "0") &&
			   !*inquiry_target_words(inquiry);
	bool is_unchanged =
		counts_none ? scene_has_the_same_lines(scene) : scene_reads_the_same(scene);

	if (reads_markup && is_unchanged && !json_first(scene->controls.lost))
		find_for(inquiry, SIDE_SCRIPT, json_get(condition, "attr") ? SLIGHT : CLEAR,
			 "The page reads just as it did; only its markup or address differs.");
	else if (reads_words && weigh_lost_line(inquiry, wanted))
		return;
	else if (reads_words && may_be_reworded)
		weigh_rewording(inquiry, wanted, wanted, found);
	else
		find_changed_value(inquiry);
}

static void weigh_presence(struct inquiry *inquiry)
{
	struct scene *scene = &inquiry->scene;
	const char *words = inquiry_target_words(inquiry);

	find_for(inquiry, SIDE_APP, CLEAR, "What should not be there is there.");
	JSON_EACH (line, *words ? scene->text.gained : NULL) {
		if (strcasestr(line->valuestring, words) &&
		    !text_equals(line->valuestring, words) &&
		    scene_has_new_word(scene, line->valuestring) &&
		    !has_tone(line->valuestring, TONE_TROUBLE, NULL)) {
			find_for(inquiry, SIDE_SCRIPT, TELLING, "It matches new wording: \"%s\"",
				 line->valuestring);
			return;
		}
	}
}

/* The ledger has traced it to an action's work, so the page's words need no weighing. */
void weigh_fallen_check(struct inquiry *inquiry)
{
	const cJSON *cause = json_get(inquiry->failure, "cause");

	if (json_is(cause, "fell", "refused"))
		find_for(inquiry, SIDE_APP, DECISIVE,
			 "The page showed what the check wanted, but %s behind it was refused.",
			 json_text(cause, "write"));
	else if (inquiry->passed_before)
		find_for(inquiry, SIDE_APP, CLEAR,
			 "The check held at first. Work that was still going on then undid it, "
			 "which "
			 "it did not do in the green run.");
	else
		find_for(inquiry, SIDE_NONE, SLIGHT,
			 "The check held only for a while, and may be about a passing state.");
}

void weigh_check(struct inquiry *inquiry)
{
	const cJSON *command = inquiry->command;
	const cJSON *condition = json_first(json_get(command, "conditions"));
	bool is_missing = reason_is(inquiry->failure, REASON_NOT_FOUND) ||
			  json_string(inquiry->failure, "missing");

	if (!inquiry->passed_before) {
		find_for(inquiry, SIDE_NONE, SLIGHT,
			 "The check does not hold, and may itself be mistaken.");
		return;
	}
	if (json_int(inquiry->result, "repairs", 0) > 0)
		find_for(inquiry, SIDE_SCRIPT, SLIGHT, "A repair before it shows a redesign.");
	if (inquiry->scene.moved)
		weigh_other_page(inquiry);
	else if (is_missing)
		weigh_missing_element(inquiry);
	else if (json_is(command, "verb", "verifyNot") ||
		 json_bool(json_get(command, "options"), "gone"))
		weigh_presence(inquiry);
	else
		weigh_reading(inquiry, condition);
}
