#include "language/guard/moves.h"

#include "core/base/file.h"
#include "language/script/count.h"
#include "language/script/grammar.h"
#include "language/script/print.h"

static enum move_kind kind_of(const cJSON *command)
{
	const char *verb = json_text(command, "verb");

	if (text_equals(verb, "sleep") || json_is(json_get(command, "subject"), "kind", "idle"))
		return MOVE_PAUSE;
	if (verb_has(verb, TRAIT_AWAITS | TRAIT_CALLS_OUT))
		return MOVE_CHECK;
	if (text_has_word("set capture", verb))
		return MOVE_VARIABLE;
	if (verb_has(verb, TRAIT_NAVIGATES | TRAIT_ARRANGES) ||
	    text_has_word("switchTab closeTab as", verb))
		return MOVE_PLACE;
	return MOVE_ACTION;
}

static void note_folder(cJSON *command, const cJSON *test)
{
	AUTO_FREE char *home = path_folder(json_text(test, "file"));
	AUTO_FREE char *prefix = path_join(home, "");
	const char *file = json_text(command, "file");
	AUTO_FREE char *folder =
		path_folder(file + (text_starts(file, prefix) ? strlen(prefix) : 0));

	if (text_has_word("file sql picture", json_string(json_get(command, "subject"), "kind")) ||
	    json_is(command, "verb", "upload") || json_get(json_get(command, "options"), "file"))
		json_set_string(command, "folder", folder);
}

/* Takes the command. */
static void add_move(struct moves *moves, cJSON *command)
{
	const cJSON *options = json_get(command, "options");

	note_folder(command, moves->test);
	moves->items = xreallocarray(moves->items, moves->count + 1, sizeof(*moves->items));
	moves->items[moves->count++] = (struct move){
		.command = command,
		.kind = kind_of(command),
		.verb = json_text(command, "verb"),
		.options = options,
		.timeout = (int64_t)json_number(options, "timeout", (double)moves->timeout),
		.text = script_print_command(command),
		.partner = -1,
	};
}

static void add_command(struct moves *moves, const cJSON *command)
{
	if (!json_is(command, "verb", "run") && !json_is(command, "verb", "screenshot"))
		add_move(moves, json_copy(command));
	JSON_EACH (variable, json_get(json_get(command, "options"), "vars")) {
		AUTO_FREE char *itself = xformat("{{%s}}", variable->string);
		cJSON *set = json_copy(command);

		json_set_string(set, "verb", "set");
		json_set(set, "args", json_build("[%s, %j]", variable->string, variable));
		json_set(set, "options", cJSON_CreateObject());
		if (text_equals(variable->valuestring, itself))
			cJSON_Delete(set);
		else
			add_move(moves, set);
	}
}

struct moves moves_of(const cJSON *test)
{
	struct moves moves = {test,
			      .timeout = json_int(test, "timeout", GRAMMAR_DEFAULT_TIMEOUT_MS)};

	JSON_EACH (command, json_get(test, "setup"))
		add_command(&moves, command);
	for (int i = 0; i < moves.count; i++)
		json_set_bool(moves.items[i].command, "in_header", true);
	JSON_EACH (step, json_get(test, "steps")) {
		JSON_EACH (command, json_get(step, "commands"))
			add_command(&moves, command);
	}
	return moves;
}

void moves_release(struct moves *moves)
{
	for (int i = 0; i < moves->count; i++) {
		cJSON_Delete(moves->items[i].command);
		free(moves->items[i].text);
	}
	free(moves->items);
}

bool move_is_negative(const struct move *move)
{
	JSON_EACH (condition, json_get(move->command, "conditions")) {
		struct bound bound;

		if (json_is(condition, "op", "count") &&
		    (!bound_parse(json_text(condition, "value"), &bound) || bound.most == 0))
			return true;
	}
	return text_equals(move->verb, "verifyNot") || json_bool(move->options, "gone");
}

bool move_reads(const struct move *move, const char *variable)
{
	const cJSON *subject = json_get(move->command, "subject");
	AUTO_FREE char *use = xformat("{{%s}}", variable);

	JSON_EACH (condition, json_get(move->command, "conditions")) {
		if (json_is(condition, "from", variable))
			return true;
	}
	return strstr(move->text, use) ||
	       (json_is(subject, "kind", "var") && json_is(subject, "value", variable)) ||
	       text_equals(move->verb, "call");
}

const char *move_writes(const struct move *move)
{
	if (move->kind != MOVE_VARIABLE)
		return NULL;
	return cJSON_GetStringValue(json_first(json_get(move->command, "args")));
}

bool list_within(const cJSON *some, const cJSON *all)
{
	JSON_EACH (wanted, some) {
		const cJSON *item = json_first(all);

		while (item && !cJSON_Compare(wanted, item, true))
			item = item->next;
		if (!item)
			return false;
	}
	return true;
}

static bool same_target(const cJSON *a, const cJSON *b)
{
	if (!a || !b)
		return a == b;
	const cJSON *a_within = json_get(a, "within");
	const cJSON *b_within = json_get(b, "within");

	return list_within(json_get(a, "forms"), json_get(b, "forms")) &&
	       list_within(json_get(b, "forms"), json_get(a, "forms")) &&
	       json_same_field(a, b, "index") && json_same_field(a_within, b_within, "text") &&
	       same_target(json_get(a_within, "target"), json_get(b_within, "target"));
}

bool move_same_aim(const struct move *a, const struct move *b)
{
	return same_target(json_get(a->command, "target"), json_get(b->command, "target")) &&
	       json_same_field(a->command, b->command, "subject");
}
