/* `aite do`: a model looks and acts until a check shows that the task is done. */
#include "core/settings/program.h"
#include "language/script/template.h"
#include "model/prompt.h"
#include "write/author/talk.h"
#include "write/author/verbs.h"
#include "write/journey/prose.h"
#include "write/live/commands.h"
#include "write/live/draft.h"
#include "write/live/telling.h"
#include "write/live/verbs.h"

struct task {
	struct talk *talk;
	const char *words;
	char *first_url;
	char *first_outline; /* nothing on it was made up for this task */
	cJSON *commands;     /* those that worked, since the last restart */
	cJSON *captured;
};

static cJSON *commands_so_far(const struct task *task)
{
	cJSON *all = draft_commands(task->talk->live.state, NULL);

	commands_append(all, task->commands);
	return all;
}

static int vet_commands(const struct task *task, const cJSON *commands, struct error *err)
{
	AUTO_JSON cJSON *earlier = commands_so_far(task);

	JSON_EACH (command, commands) {
		if (command_included(command))
			continue;
		if (talk_vet(task->talk, earlier, command, err) < 0)
			return -1;
		if (vet_unfrozen(&task->talk->licence, task->first_outline, command, err) < 0)
			return error_prefix(err, "%s", json_text(command, "source"));
		cJSON_AddItemToArray(earlier, json_copy(command));
	}
	return 0;
}

/* The values of the checks that follow the last action, or NULL if there is none. */
static char *closing_checks(const cJSON *commands)
{
	AUTO_BUF struct buf values = {0};

	JSON_EACH (command, commands) {
		AUTO_FREE char *more = command_values(command);

		if (command_acts(command))
			buf_truncate(&values, 0);
		if (text_has_word("verify verifyNot call", json_string(command, "verb")))
			buf_format(&values, "%s\n", more);
	}
	return values.length ? buf_detach(&values) : NULL;
}

/* If values from the task were entered, a check must find at least one of them again. */
static int vet_finds_entries(const struct task *task, const char *checks, struct error *err)
{
	AUTO_JSON cJSON *quoted = prose_quoted(task->words);
	const char *missing = NULL;

	JSON_EACH (command, task->commands) {
		const char *typed = command_argument(command, 0);

		if (!text_has_word("type select", json_string(command, "verb")) ||
		    !json_list_has(quoted, typed) || strstr(typed, "{{secret:"))
			continue;
		if (prose_has(checks, typed))
			return 0;
		missing = typed;
	}
	return missing ? error_set(err, EXIT_FAILED, "no closing check looks for \"%s\"", missing)
		       : 0;
}

static int vet_done(const struct task *task, struct error *err)
{
	AUTO_FREE char *checks = closing_checks(task->commands);

	if (!checks)
		return error_set(err, EXIT_FAILED, "no check follows the last action");
	if (!json_first(task->captured) &&
	    prose_has_cue(task->words, "report|tell me|what is|return its"))
		return error_set(err, EXIT_FAILED,
				 "the task asks for a value, and none is captured");
	if (vet_finds_entries(task, checks, err) < 0)
		return -1;
	return vet_covers(&task->talk->licence, task->words, NULL, NULL, task->commands, err);
}

static int restart(struct task *task, struct error *err)
{
	struct live *live = &task->talk->live;
	AUTO_JSON cJSON *commands =
		json_build("[{line:%d, source:'goto', verb:'goto', args:[%s], options:{}}]", 1,
			   task->first_url);

	JSON_EACH (command, task->commands) {
		if (!text_has_word("capture set", json_string(command, "verb")))
			continue;
		json_set(json_get(live->state, "known"), command_argument(command, 0), NULL);
		json_set(json_get(live->state, "captured"), command_argument(command, 0), NULL);
	}
	cJSON_Delete(task->commands);
	cJSON_Delete(task->captured);
	task->commands = cJSON_CreateArray();
	task->captured = cJSON_CreateObject();
	AUTO_JSON cJSON *outcome = live_try(live, commands, err);
	tell_line(&task->talk->feedback, "Your commands are dropped, and the first page is back.");
	return outcome ? 0 : -1;
}

/* Returns 1 if they all worked, 0 if not, or -1. */
static int act(struct task *task, cJSON *commands, struct error *err)
{
	struct talk *talk = task->talk;

	talk_generalise(talk, commands);
	if (vet_commands(task, commands, err) < 0)
		return talk_refuse(talk, err);
	AUTO_JSON cJSON *outcome = talk_run(talk, commands, err);
	if (!outcome)
		return -1;
	commands_append(task->commands, json_get(outcome, "worked"));
	json_merge(task->captured, json_get(outcome, "captured"));
	if (!json_get(outcome, "failed"))
		return 1;
	talk->tier = MODEL_STRONG;
	return talk_note_failure(talk, outcome, err);
}

/* Returns 1 when the task is done, 0 to go on, or -1. */
static int take_turn(struct task *task, struct error *err)
{
	AUTO_BUF struct buf context = {0};
	AUTO_FREE char *kept = commands_text(task->commands);
	AUTO_JSON cJSON *reply = NULL;

	prompt_add_section(&context, "Your commands that worked", kept);
	prompt_add_section(&context, "The task", task->words);
	int turn = talk_turn(task->talk, "do", buf_text(&context), &reply, err);
	if (!task->first_url) {
		task->first_url = template_from_text(json_text(task->talk->live.state, "url"));
		task->first_outline = xstrdup(task->talk->outline ? task->talk->outline : "");
	}
	if (turn <= 0)
		return turn;
	if (json_is(reply, "word", "restart"))
		return restart(task, err);
	AUTO_JSON cJSON *commands = draft_commands(reply, NULL);
	turn = act(task, commands, err);
	if (turn <= 0 || !json_is(reply, "word", "done"))
		return turn < 0 ? -1 : 0;
	if (vet_done(task, err) == 0)
		return 1;
	error_prefix(err, "done");
	return talk_refuse(task->talk, err);
}

static int work(struct task *task, struct error *err)
{
	int64_t turns = settings_number(task->talk->model.settings, SETTING_TURNS);

	for (int64_t i = 0; i < turns; i++) {
		int turn = take_turn(task, err);

		if (turn != 0)
			return turn < 0 ? -1 : 0;
	}
	return error_set(err, EXIT_FAILED, "there is no verified result after %lld turns",
			 (long long)turns);
}

/* What the model says about its work is not reported: only what was read from the app. */
static int report(const struct task *task, const char *why, struct error *err)
{
	const struct settings *settings = task->talk->model.settings;
	AUTO_FREE char *spent = usage_describe(&task->talk->model.usage);
	AUTO_BUF struct buf text = {0};
	AUTO_JSON cJSON *fields =
		json_build("{status:%s, why:%s, result:%j, commands:%J, usage:%J}",
			   why ? "needs-human" : "done", why, why ? NULL : task->captured,
			   commands_lines(task->commands), usage_to_json(&task->talk->model.usage));

	if (why)
		tell_line(&text, "needs-human: %s", why);
	else if (!json_first(task->captured))
		tell_line(&text, "done");
	JSON_EACH (value, why ? NULL : task->captured)
		tell_line(&text, "%s=%s", value->string, value->valuestring);
	JSON_EACH (line,
		   settings_flag(settings, SETTING_JSON) ? NULL : json_get(fields, "commands"))
		program_say(why ? "ran, but not kept" : "kept", "%s", line->valuestring);
	if (!settings_flag(settings, SETTING_JSON))
		program_say("aite-do", "%s", spent);
	if (verb_print(settings, "done", fields, buf_text(&text), err) < 0)
		return -1;
	return why ? EXIT_FAILED : EXIT_PASSED;
}

static int carry_out(struct task *task, struct error *err)
{
	struct live *live = &task->talk->live;

	if (work(task, err) < 0) {
		AUTO_FREE char *why = xstrdup(err->text);

		return err->exit == EXIT_FAILED ? report(task, why, err) : -1;
	}
	live_keep(live, task->words, task->commands);
	return live_store(live, err) < 0 ? -1 : report(task, NULL, err);
}

int verb_do(const struct settings *settings, struct error *err)
{
	AUTO_TALK struct talk talk = {0};
	AUTO_FREE char *words = verb_operands(
		settings, ' ', "give a task: aite do \"add 'milk' to the list\"", err);

	if (!words || talk_start(&talk, settings, "do", err) < 0 ||
	    model_check_settings(settings, err) < 0 || live_resume(&talk.live, settings, err) < 0)
		return -1;
	talk_license(&talk, words);
	struct task task = {&talk, words, .commands = cJSON_CreateArray(),
			    .captured = cJSON_CreateObject()};
	int code = carry_out(&task, err);
	free(task.first_url);
	free(task.first_outline);
	cJSON_Delete(task.commands);
	cJSON_Delete(task.captured);
	return code;
}
