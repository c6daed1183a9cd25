#include "triage/verdict/page_clues.h"

#include <math.h>

#include "triage/verdict/bag.h"
#include "triage/verdict/changes.h"
#include "triage/verdict/trace.h"

enum {
	QUOTED_BYTES = 100,
	DOUBLED_LINES = 3,
};

static const double INTACT_SHARE = 0.7;
static const double GUTTED_SHARE = 0.4;
static const double BLANK_SHARE = 0.15;

static const char TROUBLE_WORDS[] =
	"error errors exception failed failure unable cannot couldn unavailable wrong oops sorry "
	"denied forbidden unauthorized undefined null nan infinity traceback crashed loading "
	"unexpected fehler erreur errore erro fout";
static const char ASKING_WORDS[] =
	"accept agree consent cookie cookies dismiss confirm sure continue skip got required";
static const char REFUSING_WORDS[] =
	"no nothing empty found invalid incorrect expired rejected declined again maintenance";

bool sounds_like_trouble(const char *text, const char *usual)
{
	AUTO_JSON cJSON *words = words_of(text);
	AUTO_BAG struct bag known = {0};

	bag_add_words(&known, usual);
	JSON_EACH (word, words) {
		if (text_has_word(TROUBLE_WORDS, word->valuestring) &&
		    !bag_has(&known, word->valuestring))
			return true;
	}
	return false;
}

static void add_page_words(struct bag *bag, const cJSON *trace, const cJSON *page)
{
	AUTO_FREE char *text = trace_text(trace, json_text(page, "text"));

	bag_add_words(bag, text);
}

/* The share of the old page's words that the page still has; NAN when it had none. */
static double share_kept(const cJSON *green, const cJSON *was, const cJSON *result,
			 const cJSON *now)
{
	AUTO_FREE char *text = trace_text(green, json_text(was, "text"));
	AUTO_JSON cJSON *words = words_of(text);
	AUTO_BAG struct bag present = {0};
	int kept = 0;

	add_page_words(&present, result, now);
	JSON_EACH (word, words)
		kept += bag_take(&present, word->valuestring);
	return json_first(words) ? (double)kept / cJSON_GetArraySize(words) : NAN;
}

static bool same_address(const cJSON *green, const cJSON *was, const cJSON *result,
			 const cJSON *now)
{
	AUTO_FREE char *old_address = trace_address(green, json_text(was, "url"));
	AUTO_FREE char *new_address = trace_address(result, json_text(now, "url"));
	AUTO_FREE char *old_form = trace_without_ids(old_address);
	AUTO_FREE char *new_form = trace_without_ids(new_address);

	return was && text_equals(old_form, new_form);
}

static void note_new_word(struct page_clues *clues, const char *word, const char *line)
{
	if (has_digit(word))
		return;
	clues->new_words++;
	clues->refuses |= text_has_word(REFUSING_WORDS, word);
	clues->asks |= text_has_word(ASKING_WORDS, word);
	if (!clues->new_line)
		clues->new_line = text_shorten(line, QUOTED_BYTES);
	if (!clues->trouble && text_has_word(TROUBLE_WORDS, word))
		clues->trouble = text_shorten(line, QUOTED_BYTES);
}

static void read_new_words(const cJSON *result, const cJSON *green, const cJSON *now,
			   struct page_clues *clues)
{
	AUTO_JSON cJSON *lines = trace_lines(result, now);
	AUTO_BAG struct bag known = {0};

	add_page_words(&known, green, trace_page(green, 0));
	JSON_EACH (step, json_get(green, "steps"))
		add_page_words(&known, green, json_get(step, "page"));
	JSON_EACH (line, lines) {
		AUTO_JSON cJSON *words = words_of(line->valuestring);

		JSON_EACH (word, words) {
			if (!bag_has(&known, word->valuestring))
				note_new_word(clues, word->valuestring, line->valuestring);
		}
	}
}

static int count_only_in(const cJSON *a, const cJSON *a_page, const cJSON *b, const cJSON *b_page)
{
	AUTO_JSON cJSON *lines = changes_lines_only_in(a, a_page, b, b_page);

	return cJSON_GetArraySize(lines);
}

static int find_stalled_step(const cJSON *result, const cJSON *green, int failed_step)
{
	for (int step = 1; step < failed_step && trace_page(result, step); step++) {
		const cJSON *was = trace_page(green, trace_same_step(green, result, step));
		const cJSON *from = trace_page(green, trace_same_step(green, result, step - 1));
		const cJSON *before = trace_page(result, step - 1);
		const cJSON *after = trace_page(result, step);

		if (was && from && before && count_only_in(green, was, green, from) &&
		    count_only_in(green, was, result, after) &&
		    !count_only_in(result, after, result, before))
			return step;
	}
	return 0;
}

void page_clues_read(const cJSON *result, const cJSON *green, struct page_clues *clues)
{
	int step = json_int(json_get(result, "failure"), "step", 1);
	int green_step = green ? trace_same_step(green, result, step) : -1;
	const cJSON *now = trace_page(result, step);
	const cJSON *ended = trace_page(green, green_step);
	const cJSON *began = trace_page(green, green_step - 1);
	AUTO_FREE char *text = text_collapse(json_text(now, "text"));

	*clues = (struct page_clues){.blank = json_string(now, "text") && !*text};
	if (!now || !ended)
		return;
	double kept =
		fmax(share_kept(green, began, result, now), share_kept(green, ended, result, now));
	int extra_lines = count_only_in(result, now, green, ended);

	read_new_words(result, green, now, clues);
	clues->compared = true;
	clues->moved = !same_address(green, began, result, now) &&
		       !same_address(green, ended, result, now);
	clues->blank = (kept < BLANK_SHARE && clues->new_words < 3) ||
		       (kept < GUTTED_SHARE && !clues->new_words && !clues->moved);
	clues->intact = !clues->moved && kept >= INTACT_SHARE;
	clues->as_it_ended = !extra_lines && !count_only_in(green, ended, result, now);
	clues->unchanged = began && !count_only_in(result, now, green, began);
	clues->doubled = !clues->new_words && extra_lines >= DOUBLED_LINES &&
			 count_only_in(result, now, green, began) >= DOUBLED_LINES;
	clues->stalled_step = find_stalled_step(result, green, step);
}

void page_clues_release(struct page_clues *clues)
{
	free(clues->new_line);
	free(clues->trouble);
}
