#include "write/author/objections.h"

#include <sys/param.h>

#include "language/script/grammar.h"
#include "write/author/writer.h"
#include "write/live/commands.h"

static void object(cJSON *objections, const struct error *err)
{
	cJSON_AddItemToArray(objections, cJSON_CreateString(err->text));
}

/* All that these commands have put into the page. */
static char *entered_by(const cJSON *commands)
{
	struct buf entered = {0};

	JSON_EACH (command, commands) {
		JSON_EACH (value,
			   command_has(command, TRAIT_ENTERS) ? json_get(command, "args") : NULL)
			buf_format(&entered, "%s\n", value->valuestring);
		if (json_string(json_get(command, "options"), "answer"))
			buf_format(&entered, "%s\n",
				   json_text(json_get(command, "options"), "answer"));
	}
	return buf_detach(&entered);
}

bool command_searches(const cJSON *command)
{
	AUTO_FREE char *field = command_values(json_get(json_get(command, "target"), "forms"));

	return command_has(command, TRAIT_ENTERS) &&
	       (strcasestr(field, "search") || strcasestr(field, "filter"));
}

static bool may_change_app(const cJSON *command)
{
	if (json_is(command, "verb", "request"))
		return !text_has_word("GET HEAD", command_argument(command, 0));
	return command_has(command, TRAIT_ENTERS | TRAIT_ARRANGES) ||
	       json_is(command, "verb", "drag");
}

/* To find its own record again, a script may also type that record's words in any field. */
static int vet_only_looks(const cJSON *before, const cJSON *command, struct error *err)
{
	AUTO_FREE char *entered = entered_by(before);
	const char *typed = json_is(command, "verb", "type") ? command_argument(command, 0) : "";

	if (!may_change_app(command) || command_searches(command) || strstr(typed, "{{runid}}") ||
	    (*typed && strstr(entered, typed)))
		return 0;
	return error_set(err, EXIT_FAILED,
			 "%s: this sentence only checks, so it may move about and search, but "
			 "change nothing",
			 json_text(command, "source"));
}

/* A check may also look for what the script itself has entered. */
static int vet_expected_after(const struct licence *licence, const cJSON *earlier,
			      const cJSON *command, struct error *err)
{
	struct licence wider = *licence;
	AUTO_FREE char *entered = entered_by(earlier);
	AUTO_FREE char *wording = xformat("%s\n%s", licence->wording, entered);

	wider.wording = wording;
	if (vet_expected(&wider, earlier, command, err) == 0)
		return 0;
	return error_prefix(err, "an expected value is not in the journey: %s",
			    json_text(command, "source"));
}

static int vet_line(const struct talk *talk, const cJSON *step, const cJSON *earlier,
		    const cJSON *command, struct error *err)
{
	if (command_included(command))
		return 0;
	if (talk_vet(talk, earlier, command, err) < 0 ||
	    (!json_bool(step, "acts") && vet_only_looks(earlier, command, err) < 0))
		return -1;
	return vet_expected_after(&talk->licence, earlier, command, err);
}

static int object_to_lines(const struct talk *talk, const cJSON *before, const cJSON *step,
			   cJSON *objections)
{
	AUTO_JSON cJSON *earlier = commands_joined(before, json_get(step, "commands"));
	bool is_sound = true;
	int sound = 0;
	struct error err;

	JSON_EACH (command, json_get(step, "proposed")) {
		if (vet_line(talk, step, earlier, command, &err) < 0) {
			object(objections, &err);
			is_sound = false;
		}
		sound += is_sound;
		cJSON_AddItemToArray(earlier, json_copy(command));
	}
	return sound;
}

/* Returns whether the commands are worth keeping: they are, if all that they lack is a check. */
static bool object_to_whole(const struct talk *talk, const cJSON *before, const cJSON *step,
			    const cJSON *whole, cJSON *objections)
{
	const char *sentence = json_text(step, "name");
	struct error err;

	if (binding_vet(step, whole, &err) < 0) {
		object(objections, &err);
		return false;
	}
	/* A precondition may hold already. */
	if (json_is(step, "role", "given") ||
	    vet_covers(&talk->licence, sentence, json_string(step, "claim"), before, whole, &err) ==
		    0)
		return true;
	error_prefix(&err, "sentence %d (%s) is not covered", json_int(step, "sentence", 0),
		     sentence);
	object(objections, &err);
	return json_bool(step, "acts") &&
	       vet_covers(&talk->licence, sentence, NULL, before, whole, &err) == 0;
}

static int object_to_all(struct talk *talk, const cJSON *before, const cJSON *step,
			 cJSON *objections)
{
	AUTO_JSON cJSON *whole =
		commands_joined(json_get(step, "commands"), json_get(step, "proposed"));

	talk->licence.may_name_controls = meaning_is_marked(talk->licence.marks, MEANS_UNWORDED) ||
					  vet_leaves_controls_open(json_text(step, "claim"), whole);
	int sound = object_to_lines(talk, before, step, objections);
	commands_append(objections, json_get(step, "unread"));
	if (json_bool(step, "unfinished") || json_get(step, "unread"))
		return sound;
	return object_to_whole(talk, before, step, whole, objections) ? sound : 0;
}

int objections_to_step(struct talk *talk, const cJSON *before, const cJSON *step, cJSON *objections)
{
	struct licence general = talk->licence;

	talk->licence.sentence = json_text(step, "name");
	talk->licence.marks = json_get(step, "marks");
	talk->licence.unused = json_get(step, "unused");
	int sound = object_to_all(talk, before, step, objections);
	talk->licence = general;
	return sound;
}
