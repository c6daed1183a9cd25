/* A check does not hold. A changed value is the app's doing; a reworded message may be anyone's. */
#include "core/stream/status.h"
#include "triage/verdict/bag.h"
#include "triage/verdict/inquiry.h"
#include "triage/verdict/trace.h"

/* The words alone, so that two texts compare without case or punctuation. */
static char *plain_form(const char *text)
{
	AUTO_JSON cJSON *words = words_of(text);
	struct buf plain = {0};

	JSON_EACH (word, words)
		buf_format(&plain, "%s ", word->valuestring);
	return buf_detach(&plain);
}

static bool differs_only_in_style(const char *wanted, const char *found)
{
	AUTO_FREE char *plain_wanted = plain_form(wanted);
	AUTO_FREE char *plain_found = plain_form(found);

	return *plain_wanted && !has_digit(wanted) && text_equals(plain_wanted, plain_found);
}

/* What stands between the last pair of double quotes in a command, or "". */
static char *last_quoted(const char *source)
{
	const char *end = strrchr(source, '"');
	const char *start = end ? memrchr(source, '"', end - source) : NULL;

	return start ? xstrndup(start + 1, end - start - 1) : xstrdup("");
}

static void add_entered_words(struct bag *entered, const cJSON *result)
{
	JSON_EACH (step, json_get(result, "steps")) {
		JSON_EACH (command, json_get(step, "commands")) {
			if (!text_has_word("type select", json_text(command, "verb")))
				continue;
			AUTO_FREE char *value = last_quoted(json_text(command, "source"));
			bag_add_words(entered, value);
		}
	}
}

/* Whether the page lacks a number that the check wants, or a word that the test itself entered. */
static bool lacks_a_value(const struct inquiry *inquiry, const char *wanted)
{
	AUTO_JSON cJSON *words = words_of(wanted);
	AUTO_BAG struct bag entered = {0};
	AUTO_BAG struct bag found = {0};

	add_entered_words(&entered, inquiry->result);
	bag_add_words(&found, json_text(inquiry->failure, "found"));
	JSON_EACH (word, words) {
		const char *text = word->valuestring;

		if (!bag_has(&found, text) && (has_digit(text) || bag_has(&entered, text)))
			return true;
	}
	return false;
}

static bool shares_a_word(const char *a, const char *b)
{
	AUTO_JSON cJSON *words = words_of(a);
	AUTO_BAG struct bag others = {0};

	bag_add_words(&others, b);
	JSON_EACH (word, words) {
		if (bag_has(&others, word->valuestring))
			return true;
	}
	return false;
}

/* "1 MALLBUCKS": a number and its unit are one value, not a sentence. */
static bool is_quantity(const char *text)
{
	AUTO_JSON cJSON *words = words_of(text);

	return json_first(words) && has_digit(json_first(words)->valuestring) &&
	       cJSON_GetArraySize(words) <= 3;
}

static bool has_form(const char *source, const char *const *forms, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		if (strcasestr(source, forms[i]))
			return true;
	}
	return false;
}

static bool has_condition(const char *source)
{
	static const char *const conditions[] = {
		" equals:", " contains:", " matches:", " count:", " is:", " number:", " attr:"};

	return has_form(source, conditions, COUNT_OF(conditions));
}

static bool looks_by_markup(const char *source)
{
	static const char *const forms[] = {" css:", " xpath:", " testid:"};

	return has_form(source, forms, COUNT_OF(forms));
}

/* The text that a check wants to see on the page, or "" when it names none. */
static char *text_sought(const char *source)
{
	const char *scope = strstr(source, " within:");
	AUTO_FREE char *unscoped =
		xstrndup(source, scope ? (size_t)(scope - source) : strlen(source));

	if (strstr(source, " equals:\"") || strstr(source, " contains:\""))
		return last_quoted(source);
	return looks_by_markup(source) ? xstrdup("") : last_quoted(unscoped);
}

static const char *judge_absent_element(struct inquiry *inquiry)
{
	const struct page_clues *page = &inquiry->page;
	int step = json_int(inquiry->failure, "step", 1);
	AUTO_FREE char *text = text_collapse(json_text(trace_page(inquiry->result, step), "text"));
	AUTO_FREE char *sought = text_sought(json_text(inquiry->failure, "source"));
	bool is_shown = *sought && strstr(text, sought);

	if (page->as_it_ended && is_shown) {
		because(inquiry, "The page reads just as it did when the test passed, \"%s\" too.",
			sought);
		because(inquiry, "Only the markup that the check looks in has changed.");
		return "script";
	}
	if (!page->compared || page->as_it_ended || page->new_words || is_shown ||
	    (!*sought && !page->unchanged)) {
		because(inquiry, "What the check looks for is gone, and may have been renamed.");
		return "unsure";
	}
	because(inquiry, "What the check waits for never appeared, and nothing came in its place.");
	return "app";
}

/* A count of elements, or an address, can change while the page that a person sees does not. */
static bool checks_structure(const char *source)
{
	static const char *const forms[] = {" count:", " url", " attr:class", " attr:id"};

	return has_form(source, forms, COUNT_OF(forms));
}

static const char *judge_other_text(struct inquiry *inquiry)
{
	const char *wanted = json_text(inquiry->failure, "expected");
	const char *source = json_text(inquiry->failure, "source");
	const char *found = json_text(inquiry->failure, "found");
	bool is_sentence = shares_a_word(wanted, found) || !has_condition(source);
	bool is_reworded = is_sentence && (inquiry->page.new_words > 0 || !inquiry->page.compared);

	if (sounds_like_trouble(found, wanted)) {
		because(inquiry, "The page shows an error where the check wants a value.");
		return "app";
	}
	if (inquiry->page.as_it_ended && checks_structure(source)) {
		because(inquiry,
			"The page reads just as it did; only its markup or address differs.");
		return "unsure";
	}
	if (differs_only_in_style(wanted, found)) {
		because(inquiry, "The text differs only in letter case or punctuation.");
		return "unsure";
	}
	if (is_reworded && !is_quantity(wanted) && !lacks_a_value(inquiry, wanted)) {
		because(inquiry,
			"The page says something else, with no new error or failed request.");
		because(inquiry, "The message may just have been reworded.");
		return "unsure";
	}
	because(inquiry,
		"A checked value has changed since the test passed, after the same steps.");
	return "app";
}

const char *judge_check(struct inquiry *inquiry)
{
	if (!inquiry->passed_before) {
		because(inquiry, "The check does not hold, and may itself be mistaken.");
		return "unsure";
	}
	if (json_int(inquiry->result, "repairs", 0) > 0) {
		because(inquiry,
			"The check does not hold, but a repair before it shows a redesign.");
		return "unsure";
	}
	if (reason_is(inquiry->failure, REASON_NOT_FOUND))
		return judge_absent_element(inquiry);
	return judge_other_text(inquiry);
}
