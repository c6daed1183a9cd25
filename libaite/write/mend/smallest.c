#include "write/mend/smallest.h"

#include "repair/locate/hazards.h"
#include "repair/locate/wording.h"
#include "write/author/talk.h"
#include "write/live/commands.h"
#include "write/live/draft.h"

enum {
	MOST_INSERTED = 2
};

/* Those written in the same file as the failing one. *place becomes its index among them. */
static cJSON *beside(const cJSON *steps, const cJSON *failing, bool own_step_only, int *place)
{
	cJSON *commands = cJSON_CreateArray();

	*place = -1;
	JSON_EACH (step, steps) {
		if (own_step_only && *place >= 0)
			break;
		while (own_step_only && json_first(commands))
			cJSON_DeleteItemFromArray(commands, 0);
		JSON_EACH (command, json_get(step, "commands")) {
			if (command == failing)
				*place = cJSON_GetArraySize(commands);
			if (text_equals(json_text(command, "file"), json_text(failing, "file")))
				cJSON_AddItemToArray(commands, json_copy(command));
		}
	}
	return commands;
}

/* What `offered` has between the commands before and after `place`, or NULL if those differ. */
static cJSON *middle_of(const cJSON *offered, const cJSON *context, int place)
{
	AUTO_JSON cJSON *middle = json_copy(offered);
	int after = cJSON_GetArraySize(context) - place - 1;

	for (int i = 0; i < place + after; i++) {
		bool in_front = i < place;
		int at = in_front ? 0 : cJSON_GetArraySize(middle) - 1;
		const cJSON *old =
			cJSON_GetArrayItem(context, in_front ? i : 2 * place + after - i);

		if (!json_first(middle) || !commands_alike(old, cJSON_GetArrayItem(middle, at)))
			return NULL;
		cJSON_DeleteItemFromArray(middle, at);
	}
	return json_steal(&middle);
}

static cJSON *written_by_model(const cJSON *reply)
{
	AUTO_JSON cJSON *all = draft_commands(reply, NULL);
	cJSON *own = cJSON_CreateArray();

	JSON_EACH (command, all) {
		if (!command_included(command))
			cJSON_AddItemToArray(own, json_copy(command));
	}
	return own;
}

cJSON *smallest_replacement(const cJSON *test, const cJSON *failing, const cJSON *reply,
			    struct error *err)
{
	AUTO_JSON cJSON *offered = written_by_model(reply);
	int steps = cJSON_GetArraySize(json_get(reply, "steps"));
	int place;
	AUTO_JSON cJSON *context = beside(json_get(test, "steps"), failing, steps <= 1, &place);
	cJSON *middle = middle_of(offered, context, place);

	if (middle)
		return middle;
	if (!json_get(json_first(json_get(reply, "steps")), "name"))
		return json_steal(&offered);
	if (talk_guard(context, offered, err) == 0)
		error_set(err, EXIT_FAILED, "it changes more than the failing line");
	return NULL;
}

/* Why a control that is called `now` cannot be the one that was called `was`. */
static int vet_words(const cJSON *was, const cJSON *now, struct error *err)
{
	AUTO_FREE char *old_words = command_values(was);
	AUTO_FREE char *new_words = command_values(now);
	AUTO_FREE char *alarm = hazard_gained(old_words, new_words);

	if (alarm)
		return error_set(err, EXIT_FAILED, "that is another control: %s", alarm);
	return 0;
}

static bool names_a_record(const char *words)
{
	return wording_identifiers_differ(words, "");
}

static int vet_target(const cJSON *was, const cJSON *now, struct error *err)
{
	AUTO_FREE char *old_words = command_values(was);
	AUTO_FREE char *new_words = command_values(now);
	AUTO_FREE char *old_scope = command_values(json_get(was, "within"));
	const char *anchor = json_string(json_get(was, "within"), "text");

	if (vet_words(was, now, err) < 0)
		return -1;
	if (anchor && !strstr(new_words, anchor))
		return error_set(err, EXIT_FAILED,
				 "it no longer says \"%s\", so it may be another record", anchor);
	if (*old_scope && !json_get(now, "within"))
		return error_set(err, EXIT_FAILED, "it drops within:, so it may be another record");
	if (names_a_record(old_words) && wording_identifiers_differ(old_words, new_words))
		return error_set(err, EXIT_FAILED,
				 "it has another number, id or variable, so it may be "
				 "another record");
	return 0;
}

/* A click may be as grave as the action before it, which it may well confirm. */
static int vet_inserted(const cJSON *previous, const cJSON *failing, const cJSON *command,
			struct error *err)
{
	const char *verb = json_text(command, "verb");

	/* Typing before a check could plant the very text that it looks for. */
	if (!text_has_word("click hover scroll press check uncheck select", verb) &&
	    !(text_equals(verb, "type") && !command_checks(failing)))
		return error_set(err, EXIT_FAILED, "a repair may not add `%s`", verb);
	return vet_words(json_is(previous, "verb", "click") ? json_get(previous, "target") : NULL,
			 json_get(command, "target"), err);
}

int smallest_vet(const cJSON *previous, const cJSON *failing, const cJSON *replacement,
		 struct error *err)
{
	int count = cJSON_GetArraySize(replacement);
	const cJSON *last = cJSON_GetArrayItem(replacement, count - 1);
	AUTO_JSON cJSON *old = json_build("[%j]", failing);
	AUTO_JSON cJSON *aimed_back = json_copy(last);

	if (talk_guard(old, replacement, err) < 0)
		return -1;
	if (!last || count > MOST_INSERTED + 1)
		return error_set(err, EXIT_FAILED, "a repair keeps the line, and adds at most %d",
				 MOST_INSERTED);
	json_set(aimed_back, "target", json_copy(json_get(failing, "target")));
	if (!commands_alike(failing, aimed_back) ||
	    !json_get(last, "target") != !json_get(failing, "target"))
		return error_set(
			err, EXIT_FAILED,
			"the last line must be the failing command, changed only in its target");
	if (count == 1 && commands_alike(failing, last))
		return error_set(err, EXIT_FAILED, "it changes nothing");
	for (const cJSON *command = json_first(replacement); command != last;
	     command = command->next) {
		if (vet_inserted(previous, failing, command, err) < 0)
			return -1;
	}
	return vet_target(json_get(failing, "target"), json_get(last, "target"), err);
}
