#include "write/journey/meaning.h"

#include "write/journey/prose.h"
#include "write/journey/reading.h"

static const struct {
	const char *mark;
	const char *opposite;
	const char *cues;
} meanings[] = {
	[MEANS_PRESENT] = {"present", "absent", NULL},
	[MEANS_ABSENT] = {"absent", "present", NULL},
	[MEANS_ABOVE] = {"above", "below",
			 "above|over|more|greater|higher|exceeds|least|up|positive"},
	[MEANS_BELOW] = {"below", "above", "below|under|less|fewer|lower|most|down|negative"},
	[MEANS_UP] = {"up", "down", "up|rises|rose|grows|increases|more|higher"},
	[MEANS_DOWN] = {"down", "up", "down|falls|fell|drops|dropped|decreases|less|lower"},
	[MEANS_NEGATIVE] = {"negative", NULL, "minus|negative"},
	[MEANS_OPTIONAL] = {"optional", NULL, "if|optional|optionally|any|unless|may|might"},
	[MEANS_SLOW] = {"slow", NULL, "wait|timeout|second|seconds|minute|minutes"},
	[MEANS_MOCK] = {"mock", NULL,
			"mock|mocks|mocked|stub|stubbed|fake|pretend|simulate|simulated|stand in|"
			"stands in|server|api|service|backend|network|request|requests"},
	[MEANS_LOOKS] = {"looks", NULL, "look|looks"},
	[MEANS_UNWORDED] = {"unworded", NULL, NULL},
};

static void add_numbers(cJSON *marks, const char *key, const char *text)
{
	AUTO_JSON cJSON *numbers = prose_numbers(text);

	JSON_EACH (number, numbers)
		json_append(marks, key, json_copy(number));
}

static void read_mark(cJSON *marks, const char *mark)
{
	if (text_starts(mark, "amount "))
		add_numbers(marks, "amounts", mark);
	if (text_starts(mark, "limit ")) {
		add_numbers(marks, "limits", mark);
		json_set_bool(marks, meanings[MEANS_SLOW].mark, true);
	}
	for (size_t i = 0; i < COUNT_OF(meanings); i++) {
		if (text_equals(mark, meanings[i].mark))
			json_set_bool(marks, mark, true);
	}
}

cJSON *meaning_read_marks(const char *text)
{
	AUTO_FREE char *folded = text_fold(text);
	cJSON *marks = cJSON_CreateObject();
	char *rest = folded;

	for (const char *raw; (raw = strsep(&rest, ",;"));) {
		AUTO_FREE char *mark = text_collapse(raw);

		read_mark(marks, mark);
	}
	return marks;
}

bool meaning_is_marked(const cJSON *marks, enum meaning meaning)
{
	return json_bool(marks, meanings[meaning].mark);
}

bool meaning_has(const cJSON *marks, const char *sentence, enum meaning meaning)
{
	const char *opposite = meanings[meaning].opposite;

	if (meaning_is_marked(marks, meaning))
		return true;
	if (opposite && json_bool(marks, opposite))
		return false;
	if (meaning == MEANS_ABSENT)
		return prose_denies(sentence);
	return meanings[meaning].cues && prose_has_cue(sentence, meanings[meaning].cues);
}

cJSON *meaning_amounts(const cJSON *marks, const char *claim)
{
	cJSON *amounts = reading_amounts(claim);

	JSON_EACH (amount, json_get(marks, "amounts"))
		cJSON_AddItemToArray(amounts, json_copy(amount));
	return amounts;
}
