#include "browser/foresight.h"

enum {
	FRESH_FOR_MS = 20
};

void foresight_release(struct browser *browser)
{
	cJSON_Delete(browser->foresight.answers);
	free(browser->foresight.agent);
	browser->foresight = (struct foresight){0};
}

void foresight_begin(struct browser *browser, const struct frame *frame)
{
	foresight_release(browser);
	replace_string(&browser->foresight.agent, frame->agent);
	browser->foresight.changes = browser->changes;
	browser->foresight.traffic = browser->journal->traffic;
}

void foresight_keep(struct browser *browser, cJSON *answers)
{
	cJSON_Delete(browser->foresight.answers);
	browser->foresight.answers = answers;
	browser->foresight.exchanges = browser->exchanges;
	browser->foresight.given_at = clock_ms();
}

static bool is_fresh(const struct browser *browser, const struct frame *frame)
{
	const struct foresight *given = &browser->foresight;

	return given->answers && text_equals(given->agent, frame->agent) &&
	       given->exchanges == browser->exchanges && given->changes == browser->changes &&
	       given->traffic == browser->journal->traffic &&
	       clock_left(given->given_at + FRESH_FOR_MS) > 0;
}

static bool has_fields_of(const cJSON *question, const cJSON *other)
{
	JSON_EACH (field, other) {
		if (!text_has_word("look ahead", field->string) &&
		    !cJSON_Compare(field, json_get(question, field->string), true))
			return false;
	}
	return true;
}

cJSON *foresight_take(struct browser *browser, const struct frame *frame, const cJSON *question)
{
	JSON_EACH (answer, is_fresh(browser, frame) ? browser->foresight.answers : NULL) {
		const cJSON *foreseen = json_get(answer, "question");

		if (has_fields_of(question, foreseen) && has_fields_of(foreseen, question))
			return cJSON_DetachItemViaPointer(browser->foresight.answers, answer);
	}
	return NULL;
}
