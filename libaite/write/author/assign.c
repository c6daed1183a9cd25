/* Which sentence each of a model's steps is for. Models rename, number and leave out steps. */
#include "write/author/writer.h"

#include <limits.h>

#include "write/journey/prose.h"

/* The share of the name's words that the other name has, from 0 to 1; above 1 if they are equal. */
static double likeness(const char *name, const char *other)
{
	AUTO_FREE char *words = xstrdup(name);
	char *rest = words;
	int shared = 0;
	int count = 0;

	if (text_equals(name, other))
		return 2;
	for (const char *word; (word = strsep(&rest, " .,:;\"'`"));) {
		count += *word != '\0';
		shared += prose_has(other, word);
	}
	return count ? (double)shared / count : 0;
}

/* The first of the likest steps from `first` on, if it is at least this alike. */
static cJSON *likest_step(cJSON *first, const char *name, double least)
{
	cJSON *best = NULL;

	for (cJSON *step = first; step; step = step->next) {
		double score = likeness(name, json_text(step, "name"));

		if (best ? score > least : score >= least) {
			best = step;
			least = score;
		}
	}
	return best;
}

static cJSON *sentence_step(const cJSON *draft, int number)
{
	JSON_EACH (step, json_get(draft, "steps")) {
		if (number > 0 && json_int(step, "sentence", 0) == number)
			return step;
	}
	return NULL;
}

/* For a name such as "3" or "3. Pay". */
static cJSON *numbered_step(const cJSON *draft, const char *name)
{
	char *end;
	long number = strtol(name, &end, 10);

	return strchr(".:)", *end) && number < INT_MAX ? sentence_step(draft, (int)number) : NULL;
}

/* `from` is the first step that is still free, as the reply's steps keep the journey's order. */
static cJSON *place_of(const cJSON *draft, cJSON *from, const cJSON *step, int position, int count,
		       int current)
{
	const char *name = json_string(step, "name");
	cJSON *now = sentence_step(draft, current);
	cJSON *named = name ? likest_step(from, name, 2) : NULL;

	if (!name || (count == 1 && json_is(now, "name", name)))
		return now;
	if (named)
		return named;
	if (numbered_step(draft, name))
		return numbered_step(draft, name);
	if (count == 1 && now)
		return now;
	if (sentence_step(draft, count) && !sentence_step(draft, count + 1))
		return sentence_step(draft, position);
	return likest_step(from, name, 0.5);
}

cJSON *writer_assign(const cJSON *draft, const cJSON *reply, int current, struct error *err)
{
	AUTO_JSON cJSON *version = json_copy(draft);
	cJSON *from = json_first(json_get(version, "steps"));
	int count = cJSON_GetArraySize(json_get(reply, "steps"));
	int position = 0;

	JSON_EACH (step, json_get(version, "steps"))
		json_set(step, "offered", NULL);
	JSON_EACH (step, json_get(reply, "steps")) {
		cJSON *place = place_of(version, from, step, ++position, count, current);

		if (!place || json_get(place, "offered")) {
			error_set(err, EXIT_FAILED,
				  "the step \"%s\" is for no one sentence; name each step with its "
				  "sentence's number, once",
				  json_text(step, "name"));
			return NULL;
		}
		json_set(place, "offered", json_copy(json_get(step, "commands")));
		json_set(place, "unread", json_copy(json_get(step, "unread")));
		JSON_EACH (value, json_get(step, "unused"))
			json_append(place, "unused", json_copy(value));
		from = place->next;
	}
	return json_steal(&version);
}
