/* A check with the words that the page now has in place of the ones that it wanted. */
#include "language/script/print.h"
#include "language/script/template.h"
#include "repair/locate/wording.h"
#include "repair/lock/run_values.h"
#include "triage/mend/drafting.h"
#include "triage/verdict/trace.h"

enum {
	LONGEST_WORDING = 200
};

/* A page's words as a script would have them, with this run's values as their variables. */
static char *template_of(const cJSON *result, const char *words)
{
	AUTO_JSON cJSON *values = json_build("{runid:%s}", json_string(result, "runid"));
	AUTO_FREE char *escaped = template_from_text(words);

	json_merge(values, json_get(result, "captured"));
	return run_values_hide(values, escaped);
}

/* The part of a check that holds its words: its one condition, or the target's own. */
static cJSON *wording_of(const cJSON *command, bool is_missing)
{
	cJSON *condition = json_first(json_get(command, "conditions"));
	bool is_worded = text_has_word("equals contains", json_text(condition, "op"));

	if (!is_missing)
		return is_worded && !condition->next &&
				       !json_bool(json_get(command, "options"), "every")
			       ? condition
			       : NULL;
	JSON_EACH (form, json_get(json_get(command, "target"), "forms")) {
		if (text_has_word("text name label placeholder", json_text(form, "by")))
			return form;
	}
	return NULL;
}

/* A number that the check never had may be another in the next run. */
static bool may_vary(const char *word, size_t length, const char *wanted)
{
	AUTO_FREE char *alone = xstrndup(word, length);

	return has_digit(alone) && !strstr(alone, "{{") && !strstr(wanted, alone);
}

static char *longest_steady_part(const char *words, const char *wanted)
{
	const char *best = words;
	const char *start = words;
	size_t best_length = 0;

	for (const char *at = words; *at; at += strspn(at, " ")) {
		size_t length = strcspn(at, " ");

		if (may_vary(at, length, wanted)) {
			start = at + length + strspn(at + length, " ");
		} else if ((size_t)(at + length - start) > best_length) {
			best = start;
			best_length = (size_t)(at + length - start);
		}
		at += length;
	}
	return xstrndup(best, best_length);
}

/* A number that the check did have is what it is about, and is never left out. */
static void reword(cJSON *wording, const char *words)
{
	const char *wanted = json_text(wording, "value");
	AUTO_FREE char *steady = longest_steady_part(words, wanted);
	bool is_part = *steady && !text_equals(steady, words) &&
		       !wording_identifiers_differ(wanted, steady);

	json_set_string(wording, "value", is_part ? steady : words);
	if (is_part && json_get(wording, "by"))
		json_set_bool(wording, "partial", true);
	else if (is_part)
		json_set_string(wording, "op", "contains");
}

/* Whether the page in the green run showed the words even before the last action. */
static bool stood_before(const struct drafting *drafting, const char *wanted)
{
	const struct scene *scene = &drafting->scene;

	return !scene->action.step || strstr(json_text(scene->was_before, "text"), wanted);
}

/* Words that were there all along would pass whatever the action did. */
static bool is_news(const struct drafting *drafting, const char *words, bool must_be_brought)
{
	const struct scene *scene = &drafting->scene;
	bool green_had = strstr(json_text(scene->was, "text"), words) != NULL;

	if (must_be_brought)
		return !strstr(json_text(scene->before, "text"), words);
	return !green_had || !json_string(drafting->failure, "missing");
}

static void offer_words(const struct drafting *drafting, const char *words)
{
	AUTO_JSON cJSON *command = json_copy(drafting->command);
	cJSON *wording = wording_of(command, json_string(drafting->failure, "missing"));

	if (!wording || !words || !*words || strlen(words) > LONGEST_WORDING)
		return;
	bool follows_action = !stood_before(drafting, json_text(wording, "value"));
	if (!is_news(drafting, words, follows_action))
		return;
	AUTO_FREE char *value = template_of(drafting->result, words);
	reword(wording, value);
	AUTO_FREE char *now = script_print_command(command);
	cJSON *mend = drafting_offer(drafting, "The page's new wording", now);
	if (!mend)
		return;
	json_set_bool(mend, "check", true);
	if (follows_action)
		json_set(mend, "action",
			 json_build("{step:%d, command:%d}", drafting->scene.action.step,
				    drafting->scene.action.position));
}

/* The line that stands where the wanted one stood, or failing that any new one. */
static void offer_gained_lines(const struct drafting *drafting, const char *wanted)
{
	const struct contrast *text = &drafting->scene.text;
	const cJSON *lost = contrast_lost_with(text, wanted);
	const char *successor = lost ? contrast_successor(text, lost) : NULL;

	JSON_EACH (line, text->gained) {
		AUTO_FREE char *words = trace_as_shown(drafting->result, line->valuestring);

		if (!successor || text_equals(successor, line->valuestring))
			offer_words(drafting, words);
	}
}

void draft_new_words(struct drafting *drafting)
{
	const cJSON *failure = drafting->failure;
	const cJSON *wording = wording_of(drafting->command, true);
	bool seeks_text = json_is(wording, "by", "text");

	if (!json_string(failure, "missing")) {
		offer_words(drafting, json_string(failure, "found"));
		return;
	}
	JSON_EACH (miss, json_get(failure, "near"))
		offer_words(drafting, json_string(miss, "text"));
	if (seeks_text)
		offer_gained_lines(drafting, json_text(wording, "value"));
}
