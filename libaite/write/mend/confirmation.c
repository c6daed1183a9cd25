#include "write/mend/confirmation.h"

#include "core/stream/status.h"
#include "language/lock/lock.h"
#include "language/script/script.h"
#include "repair/locate/hazards.h"
#include "repair/lock/effects.h"
#include "write/live/commands.h"

static bool only_accepts_dialog(const cJSON *failing, const cJSON *command)
{
	AUTO_JSON cJSON *bare = json_copy(command);

	json_set(json_get(bare, "options"), "dialog", NULL);
	return json_is(json_get(command, "options"), "dialog", "accept") &&
	       commands_alike(failing, bare);
}

bool confirmation_offered(const cJSON *failing, const cJSON *failure, const cJSON *replacement)
{
	const cJSON *first = json_first(replacement);

	if (!first || !json_get(failing, "target") || !command_acts(failing))
		return false;
	if (!first->next)
		return reason_is(failure, REASON_DIALOG) && only_accepts_dialog(failing, first);
	return reason_is(failure, REASON_NO_EFFECT) && !first->next->next &&
	       commands_alike(failing, first) && json_is(first->next, "verb", "click");
}

int confirmation_vet(const cJSON *failing, const cJSON *replacement, struct error *err)
{
	const cJSON *click = json_first(replacement)->next;
	AUTO_FREE char *was = command_values(json_get(failing, "target"));
	AUTO_FREE char *now = command_values(json_get(click, "target"));
	AUTO_FREE char *alarm = click ? hazard_gained(was, now) : NULL;

	return alarm ? error_set(err, EXIT_FAILED, "that is another control: %s", alarm) : 0;
}

int confirmation_check_effects(const cJSON *test, const cJSON *failing, const cJSON *ran,
			       const cJSON *result, struct error *err)
{
	AUTO_JSON cJSON *lock = lock_read(json_text(test, "file"), err);
	AUTO_JSON cJSON *values = json_build("{runid:%s}", json_text(result, "runid"));
	AUTO_JSON cJSON *caused = cJSON_CreateArray();

	if (!lock)
		return -1;
	json_merge(values, json_get(result, "captured"));
	JSON_EACH (command, ran) {
		JSON_EACH (effect, json_get(command, "effects"))
			cJSON_AddItemToArray(caused, effect_normalise(values, effect));
	}
	JSON_EACH (effect, lock_effects(lock, test, failing)) {
		const cJSON *found = effects_find(caused, effect);
		AUTO_JSON cJSON *lost = json_build("[%j]", effect);
		AUTO_FREE char *phrase = effects_phrase(lost);

		if (!found || (json_get(found, "failed") && !json_get(effect, "failed")))
			return error_set(err, EXIT_FAILED, "it still does not cause %s", phrase);
	}
	return 0;
}

cJSON *confirmation_lock_note(const cJSON *test, const cJSON *failing)
{
	struct lock_key key;

	lock_key_of(test, failing, &key);
	cJSON *note = json_build("{test:%s, step:%s, command:%s}", test_written_name(test),
				 key.step, key.command);
	lock_key_release(&key);
	return note;
}

void confirmation_forget_effects(cJSON *lock, const void *note)
{
	const cJSON *steps = json_get(json_get(lock, "tests"), json_text(note, "test"));
	const cJSON *step = json_get(steps, json_text(note, "step"));
	cJSON *entry = json_get(step, json_text(note, "command"));

	cJSON_DeleteItemFromObject(entry, "effects");
	cJSON_DeleteItemFromObject(entry, "rows");
}
