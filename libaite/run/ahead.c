#include "run/ahead.h"

#include "language/check/list.h"
#include "language/script/grammar.h"
#include "run/settling/owed.h"
#include "run/settling/survey.h"

cJSON *reading_question(const cJSON *conditions)
{
	cJSON *question = json_build("{ask:'read'}");

	JSON_EACH (condition, conditions) {
		bool is_state = json_is(condition, "op", "is");

		if (json_string(condition, "attr"))
			json_append(question, "attrs", json_copy(json_get(condition, "attr")));
		if (json_string(condition, "style"))
			json_append(question, "styles", json_copy(json_get(condition, "style")));
		if (is_state)
			json_set_bool(question, "states", true);
		if (is_state && json_is(condition, "value", "in-view"))
			json_set_string(question, "ask", "readInView");
	}
	return question;
}

/* Takes the question. `joins` the look, as look_ask() would have it do. */
static void add_about_match(cJSON *ahead, cJSON *question, bool joins)
{
	json_set_string(question, "handle", "match");
	json_set_bool(question, "look", joins);
	cJSON_AddItemToArray(ahead, question);
}

static bool reads_one_element(const cJSON *conditions)
{
	JSON_EACH (condition, conditions) {
		if (text_has_word("count are", json_text(condition, "op")))
			return false;
	}
	return json_first(conditions) != NULL;
}

static cJSON *ahead_of_reading(const cJSON *command, struct look *look)
{
	const cJSON *conditions = json_get(command, "conditions");
	AUTO_JSON cJSON *reading = reading_question(conditions);
	cJSON *ahead = cJSON_CreateArray();

	look->sighted = true;
	look->one = reads_one_element(conditions) && !command_reads_list(command);
	if (look->one && json_is(reading, "ask", "read"))
		add_about_match(ahead, json_steal(&reading), true);
	return ahead;
}

cJSON *ahead_of_check(const struct execution *x, const cJSON *command, struct look *look)
{
	cJSON *ahead = ahead_of_reading(command, look);

	if (!json_is(command, "verb", "verifyNot"))
		add_about_match(ahead, owed_question(x, command), false);
	return ahead;
}

cJSON *ahead_of_action(const struct execution *x, const cJSON *command, struct look *look)
{
	cJSON *ahead = cJSON_CreateArray();

	look->one = true;
	look->files = json_is(command, "verb", "upload");
	if (text_has_word("check uncheck select upload", json_text(command, "verb")))
		add_about_match(ahead, json_build("{ask:'control'}"), true);
	if (command == x->command && x->settling.had_turn)
		return ahead;
	add_about_match(ahead, json_build("{ask:'arrival'}"), false);
	cJSON_AddItemToArray(ahead, survey_question(x, survey_fates_for(command)));
	return ahead;
}

void ahead_add_command(struct execution *x, const cJSON *written, cJSON *question)
{
	struct error unset;
	struct look look = {0};
	AUTO_JSON cJSON *command = json_get(written, "target")
					   ? variables_expand_tree(&x->variables, written, &unset)
					   : NULL;
	const cJSON *target = json_get(command, "target");

	if (!target)
		return;
	bool is_check = text_has_word("verify verifyNot wait", json_text(command, "verb"));
	if (x->memory && command_has(written, TRAIT_LOCKED))
		look.describes = target;
	cJSON *about_match =
		is_check ? ahead_of_check(x, command, &look) : ahead_of_action(x, command, &look);
	cJSON *search = look_find_question(&look, target, about_match);
	if (search)
		json_append(question, "ahead", search);
}
