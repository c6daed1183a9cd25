#include "trials.h"

bool trial_lists(const struct trial *trial, const char *list, int index)
{
	JSON_EACH (item, json_get(trial->label, list)) {
		if (item->valueint == index)
			return true;
	}
	return false;
}

static const cJSON *outermost_removed(const struct trial *trial, const cJSON *candidates)
{
	const cJSON *root = NULL;

	JSON_EACH (item, json_get(trial->label, "remove")) {
		const cJSON *removed = cJSON_GetArrayItem(candidates, item->valueint);

		if (!root || strlen(json_text(removed, "xpath")) < strlen(json_text(root, "xpath")))
			root = removed;
	}
	return root;
}

/* The hole that a deleted element leaves, into which its later siblings slide. */
struct gap {
	char *stem; /* its xpath up to the last "[" */
	long place;
	double dx, dy;
};

static struct gap gap_of(const cJSON *root, const cJSON *candidates)
{
	const char *xpath = json_text(root, "xpath");
	const char *bracket = strrchr(xpath, '[');
	size_t length = bracket ? (size_t)(bracket + 1 - xpath) : strlen(xpath);
	struct gap gap = {xstrndup(xpath, length), strtol(xpath + length, NULL, 10), 0, 0};
	AUTO_FREE char *next = xformat("%s%ld]", gap.stem, gap.place + 1);

	JSON_EACH (candidate, candidates) {
		if (json_is(candidate, "xpath", next)) {
			gap.dx = json_number(root, "x", 0) - json_number(candidate, "x", 0);
			gap.dy = json_number(root, "y", 0) - json_number(candidate, "y", 0);
		}
	}
	return gap;
}

static void slide(cJSON *candidate, const struct gap *gap)
{
	const char *xpath = json_text(candidate, "xpath");
	const char *idxpath = json_text(candidate, "idxpath");
	char *tail;

	if (!text_starts(xpath, gap->stem))
		return;
	const char *number = xpath + strlen(gap->stem);
	long place = strtol(number, &tail, 10);
	if (place <= gap->place)
		return;
	if (text_ends(idxpath, number - 1)) {
		int kept = (int)(strlen(idxpath) - strlen(number));
		AUTO_FREE char *moved = xformat("%.*s%ld%s", kept, idxpath, place - 1, tail);

		json_set_string(candidate, "idxpath", moved);
	}
	AUTO_FREE char *moved = xformat("%s%ld%s", gap->stem, place - 1, tail);
	json_set_string(candidate, "xpath", moved);
	json_set_number(candidate, "x", json_number(candidate, "x", 0) + gap->dx);
	json_set_number(candidate, "y", json_number(candidate, "y", 0) + gap->dy);
}

static cJSON *without_target(const struct trial *trial, cJSON *candidates)
{
	struct gap gap = gap_of(outermost_removed(trial, candidates), candidates);
	cJSON *left = cJSON_CreateArray();
	int index = -1;

	JSON_EACH (candidate, candidates) {
		index++;
		if (trial_lists(trial, "remove", index) || trial_lists(trial, "twins", index))
			continue;
		if (!text_starts(json_text(candidate, "xpath"), gap.stem)) {
			cJSON_AddItemReferenceToArray(left, candidate);
			continue;
		}
		cJSON *copy = json_copy(candidate);
		slide(copy, &gap);
		cJSON_AddItemToArray(left, copy);
	}
	free(gap.stem);
	return left;
}

static void add_trial(struct trials *trials, const cJSON *label, cJSON *candidates, bool deleted)
{
	struct trial trial = {trials->sites, label, candidates, deleted, 0, NULL};

	if (deleted)
		trial.candidates = without_target(&trial, candidates);
	trial.count = cJSON_GetArraySize(trial.candidates);
	trial.measured = signals_measure(json_get(label, "target"), trial.candidates);
	trials->all = xreallocarray(trials->all, (size_t)trials->count + 1, sizeof(trial));
	trials->all[trials->count++] = trial;
}

int trials_read(FILE *in, struct trials *trials, struct error *err)
{
	AUTO_FREE char *line = NULL;
	size_t size = 0;

	trials->pages = cJSON_CreateArray();
	for (ssize_t length; (length = getline(&line, &size, in)) > 0; trials->sites++) {
		cJSON *page = json_parse(line, (size_t)length, err);

		if (!page)
			return -1;
		cJSON_AddItemToArray(trials->pages, page);
		JSON_EACH (label, json_get(page, "cases")) {
			add_trial(trials, label, json_get(page, "candidates"), false);
			add_trial(trials, label, json_get(page, "candidates"), true);
		}
	}
	return trials->count ? 0 : error_set(err, EXIT_INVALID, "no labelled cases on stdin");
}
