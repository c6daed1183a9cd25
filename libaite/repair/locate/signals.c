#include "repair/locate/signals.h"

#include <math.h>

const struct signal signal_table[SIGNAL_COUNT] = {
#define SIGNAL(name, ...) {#name, __VA_ARGS__},
#include "repair/locate/weights.def"
#undef SIGNAL
};

/* The distances, in pixels, at which a place's signal has fallen to about a third. */
static const double NEAR_PIXELS = 100;
static const double REGION_PIXELS = 600;
static const double COLUMN_PIXELS = 200;
/* About a screen: a redesign seldom moves a control this far up or down. */
static const double FAR_PIXELS = 800;
/* A box that was not given is no sign of a move: this is what a true match usually measures. */
static const double UNKNOWN = 0.7;
/* From this many letters on, a label counts as long. */
static const double LONG_LETTERS = 20;

static bool same(const char *a, const char *b)
{
	return *a && strcmp(a, b) == 0;
}

static bool other(const char *a, const char *b)
{
	return *a && *b && strcmp(a, b) != 0;
}

static void measure_text(const struct profile *was, const struct profile *now, double *of)
{
	bool covers = words_cover(&now->caption, &was->caption);
	bool is_covered = words_cover(&was->caption, &now->caption);
	double overlap = words_overlap(&was->caption, &now->caption);

	of[SIGNAL_TEXT_SAME] = words_same(&was->caption, &now->caption) ||
			       words_same(&was->trigrams, &now->trigrams);
	of[SIGNAL_TEXT_WORDS] = overlap;
	of[SIGNAL_TEXT_LETTERS] =
		of[SIGNAL_TEXT_SAME] ? 1 : words_overlap(&was->trigrams, &now->trigrams);
	of[SIGNAL_TEXT_COVERS] = covers || is_covered ? sqrt(overlap) : 0;
	of[SIGNAL_TEXT_LONG] = of[SIGNAL_TEXT_SAME] * fmin(1, was->trigrams.count / LONG_LETTERS);
	of[SIGNAL_TEXT_SOLE] = of[SIGNAL_TEXT_SAME] * was->is_sole;
	of[SIGNAL_ICON_SAME] = same(was->icon, now->icon);
	of[SIGNAL_TEXT_NONE] = !was->caption.count && !now->caption.count;
	of[SIGNAL_TEXT_ONE_SIDED] = !was->caption.count != !now->caption.count;
	of[SIGNAL_WAS_NEIGHBOR] = !is_covered && words_cover(&was->neighbors, &now->caption);
	of[SIGNAL_BESIDE_TARGET] = !covers && words_cover(&now->neighbors, &was->caption);
	of[SIGNAL_ALT_SAME] = words_same(&was->alt, &now->alt);
	of[SIGNAL_PLACEHOLDER_SAME] = words_same(&was->placeholder, &now->placeholder);
}

static void measure_attributes(const struct profile *was, const struct profile *now, double *of)
{
	of[SIGNAL_TESTID_SAME] = same(was->testid, now->testid);
	of[SIGNAL_TESTID_OTHER] = other(was->testid, now->testid);
	of[SIGNAL_ID_SAME] = same(was->id, now->id);
	of[SIGNAL_NAME_SAME] = same(was->name, now->name);
	of[SIGNAL_NAME_OTHER] = other(was->name, now->name);
	of[SIGNAL_ID_WORDS] = words_overlap(&was->id_words, &now->id_words);
	of[SIGNAL_DATA_SAME] = same(was->data, now->data);
	of[SIGNAL_ADDRESS_SAME] = was->address && was->address == now->address;
	of[SIGNAL_ADDRESS_WORDS] = words_overlap(&was->address_words, &now->address_words);
	of[SIGNAL_ADDRESS_OTHER] = was->address && now->address && was->address != now->address;
	of[SIGNAL_VOCABULARY] = words_overlap(&was->vocabulary, &now->vocabulary);
}

static bool is_control(const struct profile *profile)
{
	return profile->is_button || *profile->role ||
	       text_has_word("a button input select textarea", profile->tag);
}

static void measure_kind(const struct profile *was, const struct profile *now, double *of)
{
	bool same_tag = *was->tag && strcasecmp(was->tag, now->tag) == 0;

	of[SIGNAL_TAG_SAME] = same_tag;
	of[SIGNAL_FIELD_SAME] = same_tag && !was->is_button && !now->is_button &&
				text_has_word("input select textarea", was->tag);
	of[SIGNAL_BUTTON_SAME] = was->is_button && now->is_button;
	of[SIGNAL_NO_CONTROL] = is_control(was) && !is_control(now);
	of[SIGNAL_ROLE_SAME] = same(was->role, now->role);
	of[SIGNAL_TYPE_OTHER] = other(was->type, now->type);
}

/* Each step that the paths end with halves what is left to 1. */
static double ending_in_common(const struct path *a, const struct path *b)
{
	int steps = 0;

	while (steps < a->depth && steps < b->depth && a->steps[steps] == b->steps[steps])
		steps++;
	return 1 - ldexp(1, -steps);
}

static void measure_context(const struct profile *was, const struct profile *now, double *of)
{
	of[SIGNAL_PATH_SAME] = same(was->xpath, now->xpath) || same(was->idxpath, now->idxpath);
	of[SIGNAL_PATH_ENDING] = ending_in_common(&was->path, &now->path);
	of[SIGNAL_NEIGHBORS] = words_overlap(&was->neighbors, &now->neighbors);
	of[SIGNAL_NEIGHBORS_OTHER] =
		was->neighbors.count && now->neighbors.count && of[SIGNAL_NEIGHBORS] == 0;
	of[SIGNAL_SECTION_SAME] = words_same(&was->section, &now->section);
	of[SIGNAL_RECORD_SAME] = words_same(&was->record, &now->record);
}

static double ratio(double a, double b)
{
	return fmin(a, b) / fmax(a, b);
}

static void measure_box(const struct profile *was, const struct profile *now, double *of)
{
	double across = fabs(was->x - now->x);
	double distance = hypot(across, was->y - now->y);
	double size = sqrt(ratio(was->width, now->width) * ratio(was->height, now->height));

	if (!was->has_box || !now->has_box || !isfinite(distance + size)) {
		of[SIGNAL_PLACE_NEAR] = of[SIGNAL_PLACE_REGION] = of[SIGNAL_PLACE_COLUMN] = UNKNOWN;
		of[SIGNAL_SIZE] = UNKNOWN;
		return;
	}
	of[SIGNAL_PLACE_NEAR] = exp(-distance / NEAR_PIXELS);
	of[SIGNAL_PLACE_REGION] = exp(-distance / REGION_PIXELS);
	of[SIGNAL_PLACE_COLUMN] = exp(-across / COLUMN_PIXELS);
	of[SIGNAL_SIZE] = size;
	of[SIGNAL_FAR_STRANGER] =
		(1 - of[SIGNAL_NEIGHBORS]) * (1 - exp(-pow((was->y - now->y) / FAR_PIXELS, 2)));
}

static void measure(const struct profile *target, const cJSON *descriptor, double *of)
{
	struct profile candidate;

	profile_read(&candidate, descriptor);
	of[SIGNAL_BASE] = 1;
	measure_text(target, &candidate, of);
	measure_attributes(target, &candidate, of);
	measure_kind(target, &candidate, of);
	measure_context(target, &candidate, of);
	measure_box(target, &candidate, of);
}

struct signals *signals_measure(const cJSON *target, const cJSON *candidates)
{
	struct signals *all = xcalloc((size_t)cJSON_GetArraySize(candidates) + 1, sizeof(*all));
	struct signals *end = all;
	struct profile profile;
	double home = 0;

	profile_read(&profile, target);
	JSON_EACH (candidate, candidates) {
		measure(&profile, candidate, end->of);
		home = fmax(home, end->of[SIGNAL_NEIGHBORS]);
		end++;
	}
	for (struct signals *at = all; at < end; at++)
		at->of[SIGNAL_LEFT_HOME] =
			(home - at->of[SIGNAL_NEIGHBORS]) * (1 - at->of[SIGNAL_PLACE_REGION]);
	return all;
}

void signals_weights(const cJSON *misses, struct signals *weights)
{
	for (int i = 0; i < SIGNAL_COUNT; i++) {
		/* One miss is an ordinary edit. From the second on, the strategy keeps missing. */
		double missed = json_number(misses, signal_table[i].strategy, 0);

		weights->of[i] = signal_table[i].weight / fmax(1, missed);
	}
}

double signals_sum(const struct signals *measured, const struct signals *weights)
{
	double sum = 0;

	for (int i = 0; i < SIGNAL_COUNT; i++)
		sum += measured->of[i] * weights->of[i];
	return sum;
}
