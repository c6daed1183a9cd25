#include "triage/verdict/scene.h"

#include "core/results/result.h"
#include "triage/verdict/trace.h"

static const double SAME_PAGE_SHARE = 0.8;
static const double GUTTED_SHARE = 0.4;

static void add_page_words(struct bag *bag, const cJSON *trace, const cJSON *page)
{
	AUTO_FREE char *text = trace_text(trace, json_text(page, "text"));

	bag_add_words(bag, text);
	bag_add_words(bag, json_text(page, "controls"));
}

static void read_usual_words(const cJSON *green, struct bag *usual)
{
	add_page_words(usual, green, trace_page(green, 0));
	JSON_EACH (step, json_get(green, "steps")) {
		add_page_words(usual, green, json_get(step, "page"));
		JSON_EACH (command, json_get(step, "commands"))
			add_page_words(usual, green, json_get(command, "page"));
	}
}

static bool same_address(const cJSON *a, const cJSON *a_page, const cJSON *b, const cJSON *b_page)
{
	AUTO_FREE char *one = trace_address(a, json_text(a_page, "url"));
	AUTO_FREE char *other = trace_address(b, json_text(b_page, "url"));
	AUTO_FREE char *one_form = trace_without_ids(one);
	AUTO_FREE char *other_form = trace_without_ids(other);

	return a_page && b_page && text_equals(one_form, other_form);
}

static void add_lines(struct bag *bag, const cJSON *trace, const cJSON *page, const char *aspect)
{
	AUTO_JSON cJSON *lines = trace_lines(trace, json_text(page, aspect));

	JSON_EACH (line, lines)
		bag_add(bag, line->valuestring);
}

static void read_earlier_command(const cJSON *result, const cJSON *command, struct scene *scene)
{
	const cJSON *page = json_get(command, "page");

	add_lines(&scene->earlier_lines, result, page, "text");
	if (!same_address(result, page, result, scene->now))
		add_lines(&scene->elsewhere, result, page, "controls");
}

static void read_earlier(const cJSON *result, struct scene *scene)
{
	struct spot at = {0};

	JSON_EACH (step, json_get(result, "steps")) {
		at = (struct spot){at.step + 1, 0};
		JSON_EACH (command, json_get(step, "commands")) {
			at.position++;
			if (!spot_precedes(scene->action, at))
				read_earlier_command(result, command, scene);
		}
	}
}

static struct contrast contrast_of(const cJSON *result, const cJSON *green,
				   const struct scene *scene, const char *aspect)
{
	struct contrast contrast = {0};

	if (!json_get(scene->was, aspect) || !json_get(scene->now, aspect))
		return contrast;
	contrast.was = trace_lines(green, json_text(scene->was, aspect));
	contrast.now = trace_lines(result, json_text(scene->now, aspect));
	contrast.lost = lines_only_in(contrast.was, contrast.now);
	contrast.gained = lines_only_in(contrast.now, contrast.was);
	return contrast;
}

/* The share of green's words that the page still has. */
static double share_kept(const struct contrast *text)
{
	AUTO_BAG struct bag present = {0};
	int kept = 0;
	int all = 0;

	JSON_EACH (line, text->now)
		bag_add_words(&present, line->valuestring);
	JSON_EACH (line, text->was) {
		AUTO_JSON cJSON *words = words_of(line->valuestring);

		all += cJSON_GetArraySize(words);
		JSON_EACH (word, words)
			kept += bag_take(&present, word->valuestring);
	}
	return all ? (double)kept / all : 1;
}

static void compare(const cJSON *result, const cJSON *green, struct scene *scene)
{
	scene->compared = true;
	scene->text = contrast_of(result, green, scene, "text");
	scene->controls = contrast_of(result, green, scene, "controls");
	read_usual_words(green, &scene->usual_words);
	double kept = share_kept(&scene->text);
	bool is_elsewhere = !same_address(green, scene->was, result, scene->now);

	scene->stayed = is_elsewhere && same_address(result, scene->before, result, scene->now) &&
			!same_address(green, scene->was_before, green, scene->was);
	scene->moved = scene->stayed || (is_elsewhere && kept < SAME_PAGE_SHARE);
	scene->blank |= kept < GUTTED_SHARE && !scene->moved && !json_first(scene->text.gained);
}

/* A dialog may open once its action has ended, and then fails whichever command is running. */
static struct spot action_behind(const cJSON *result)
{
	const cJSON *failure = json_get(result, "failure");
	struct spot failed = spot_of_failure(result);
	bool came_late = reason_is(failure, REASON_DIALOG) &&
			 !json_get(spot_command(result, failed), "effects");

	return failure_is_of_effects(failure) && !came_late ? failed
							    : spot_of_last_action(result, failed);
}

void scene_read(const cJSON *result, const cJSON *green, struct scene *scene)
{
	*scene = (struct scene){
		.action = action_behind(result),
		.now = moment_of_failure(result),
		.was = moment_to_compare(green, result),
	};
	AUTO_FREE char *text = text_collapse(json_text(scene->now, "text"));
	scene->blank = json_string(scene->now, "text") && !*text;
	scene->before = moment_at(result, scene->action);
	scene->was_before = moment_at(green, spot_in_green(green, result, scene->action));
	read_earlier(result, scene);
	JSON_EACH (value, json_get(json_get(result, "failure"), "entered"))
		bag_add_words(&scene->entered, cJSON_GetStringValue(value));
	if (scene->now && scene->was)
		compare(result, green, scene);
}

static void contrast_release(struct contrast *contrast)
{
	cJSON_Delete(contrast->was);
	cJSON_Delete(contrast->now);
	cJSON_Delete(contrast->lost);
	cJSON_Delete(contrast->gained);
}

void scene_release(struct scene *scene)
{
	contrast_release(&scene->text);
	contrast_release(&scene->controls);
	bag_release(&scene->usual_words);
	bag_release(&scene->earlier_lines);
	bag_release(&scene->elsewhere);
	bag_release(&scene->entered);
}

bool scene_reads_the_same(const struct scene *scene)
{
	return scene->compared && !json_first(scene->text.lost) && !json_first(scene->text.gained);
}

bool scene_has_the_same_lines(const struct scene *scene)
{
	const cJSON *gained = json_first(scene->text.gained);

	JSON_EACH (lost, scene->text.lost) {
		if (!gained || !trace_same_but_for_figures(lost->valuestring, gained->valuestring))
			return false;
		gained = gained->next;
	}
	return scene->compared && !gained;
}

bool scene_only_lost_controls(const struct scene *scene)
{
	return json_first(scene->controls.lost) && !json_first(scene->controls.gained);
}

/* A list with fewer rows still has each kind of control, and its rows have ids or figures. */
static int count_absent(const cJSON *lines, const cJSON *from)
{
	int count = 0;

	JSON_EACH (line, lines)
		count += !has_digit(line->valuestring) && !json_list_has(from, line->valuestring);
	return count;
}

bool scene_lacks_a_part(const struct scene *scene)
{
	int lost = count_absent(scene->controls.lost, scene->controls.now);
	int gained = count_absent(scene->controls.gained, scene->controls.was);

	return lost > gained + 1 || (count_absent(scene->text.lost, scene->text.now) &&
				     !json_first(scene->text.gained) && !gained);
}

bool scene_action_brought_control(const struct scene *scene)
{
	AUTO_JSON cJSON *before = trace_lines(NULL, json_text(scene->before, "controls"));

	JSON_EACH (control, scene->before ? scene->controls.gained : NULL) {
		if (!json_list_has(before, control->valuestring))
			return true;
	}
	return false;
}

bool scene_asks_for_password(const cJSON *page)
{
	const char *controls = json_text(page, "controls");

	return text_starts(controls, "password ") || strstr(controls, "\npassword ");
}

bool scene_has_new_word(struct scene *scene, const char *text)
{
	AUTO_JSON cJSON *words = words_of(text);

	JSON_EACH (word, words) {
		if (!has_digit(word->valuestring) &&
		    !bag_has(&scene->usual_words, word->valuestring))
			return true;
	}
	return false;
}

bool scene_names_own_data(struct scene *scene, const char *text)
{
	AUTO_JSON cJSON *words = words_of(text);

	JSON_EACH (word, words) {
		if (!bag_has(&scene->entered, word->valuestring))
			return strstr(text, "{{") != NULL;
	}
	return json_first(words) != NULL;
}

const cJSON *contrast_lost_with(const struct contrast *contrast, const char *words)
{
	AUTO_FREE char *wanted = text_fold(words);

	JSON_EACH (line, *wanted ? contrast->lost : NULL) {
		AUTO_FREE char *folded = text_fold(line->valuestring);

		if (strstr(folded, wanted))
			return line;
	}
	return NULL;
}

/* A run of changed lines, and the unchanged ones around it. */
struct gap {
	const char *above; /* "" at the top */
	const cJSON *first;
	const cJSON *end;
};

static struct gap next_gap(const cJSON *line, const cJSON *changed)
{
	struct gap gap = {.above = ""};

	for (; line && !json_list_has(changed, line->valuestring); line = line->next)
		gap.above = line->valuestring;
	for (gap.first = line; line && json_list_has(changed, line->valuestring);)
		line = line->next;
	gap.end = line;
	return gap;
}

/* From 0, or -1. */
static int place_in(struct gap gap, const char *text)
{
	int place = 0;

	for (const cJSON *line = gap.first; line != gap.end; line = line->next, place++) {
		if (text_equals(line->valuestring, text))
			return place;
	}
	return -1;
}

static int words_shared(const char *a, const char *b)
{
	AUTO_JSON cJSON *words = words_of(a);
	AUTO_BAG struct bag others = {0};
	int shared = 0;

	bag_add_words(&others, b);
	JSON_EACH (word, words)
		shared += bag_take(&others, word->valuestring);
	return shared;
}

/* The one with most of its words, else the one in its place. */
static const char *counterpart_in(struct gap gap, const char *text, int place)
{
	const char *best = NULL;
	int best_score = -1;

	for (const cJSON *line = gap.first; line != gap.end; line = line->next, place--) {
		int score = 2 * words_shared(text, line->valuestring) + (place == 0);

		if (score > best_score) {
			best = line->valuestring;
			best_score = score;
		}
	}
	return best;
}

const char *contrast_successor(const struct contrast *contrast, const cJSON *lost)
{
	const char *text = cJSON_GetStringValue(lost);
	struct gap old = next_gap(json_first(contrast->was), contrast->lost);

	while (old.first && place_in(old, text) < 0)
		old = next_gap(old.end, contrast->lost);
	for (struct gap gap = next_gap(json_first(contrast->now), contrast->gained);
	     old.first && gap.first; gap = next_gap(gap.end, contrast->gained)) {
		bool ends_alike = old.end && gap.end
					  ? text_equals(old.end->valuestring, gap.end->valuestring)
					  : old.end == gap.end;

		if (text_equals(old.above, gap.above) || ends_alike)
			return counterpart_in(gap, text, place_in(old, text));
	}
	return NULL;
}
