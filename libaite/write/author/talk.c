#include "write/author/talk.h"

#include "core/results/result.h"
#include "core/results/store.h"
#include "core/secret/named.h"
#include "language/guard/guard.h"
#include "model/prompt.h"
#include "write/author/changes.h"
#include "write/author/reply.h"
#include "write/journey/prose.h"
#include "write/live/commands.h"
#include "write/live/outline.h"
#include "write/live/rewrite.h"
#include "write/live/telling.h"

enum {
	HISTORY_MAX_BYTES = 64 * 1024,
	HELD_FORM_CHARS = 2000,
};

int talk_start(struct talk *talk, const struct settings *settings, const char *purpose,
	       struct error *err)
{
	talk->refusals = cJSON_CreateArray();
	return model_run_start(&talk->model, settings, purpose, err);
}

void talk_license(struct talk *talk, const char *wording)
{
	talk->licence.wording = wording;
	talk->licence.may_pause = talk->licence.may_wait = false;
	free(talk->mentions);
	talk->mentions = xformat("%s\n%s", talk->model.briefing,
				 json_text(json_get(talk->live.state, "start"), "url"));
	talk->licence.briefing = talk->mentions;
	talk->licence.declared = json_get(talk->live.state, "declared");
	talk->licence.base_url = json_string(talk->live.state, "base_url");
	talk->licence.checks = settings_text(talk->model.settings, SETTING_CHECKS);
	live_hide_named(&talk->live, wording);
	live_hide_named(&talk->live, talk->model.briefing);
	/* The outline must be masked before it is cut, which is before the prompt is. */
	JSON_EACH (secret, talk->model.mask.secrets)
		mask_add(&talk->live.mask, secret->valuestring);
}

void talk_remember(struct talk *talk, const char *opening)
{
	replace_string(&talk->opening, opening);
	replace_string(&talk->last_page, NULL);
	buf_truncate(&talk->history, 0);
	buf_truncate(&talk->feedback, 0);
	talk->turns = 0;
	talk->has_forgotten = false;
}

void talk_release(struct talk *talk)
{
	live_release(&talk->live);
	model_run_end(&talk->model);
	free(talk->mentions);
	free(talk->outline);
	free(talk->find);
	free(talk->answer);
	free(talk->opening);
	free(talk->last_page);
	buf_release(&talk->history);
	buf_release(&talk->feedback);
	cJSON_Delete(talk->refusals);
}

static int look(struct talk *talk, struct error *err)
{
	struct outline_request request = {
		.max_chars = (size_t)settings_number(talk->model.settings, SETTING_PAGE_CHARS),
		.find = talk->find,
		.folds = !talk->find,
	};
	AUTO_JSON cJSON *page = live_outline(&talk->live, &request, err);

	replace_string(&talk->find, NULL);
	replace_string(&talk->outline, json_text(page, "outline"));
	return page ? 0 : -1;
}

static void add_givens(const struct talk *talk, struct buf *prompt)
{
	AUTO_JSON cJSON *programs = store_list(talk->licence.checks, "");
	AUTO_BUF struct buf givens = {0};

	JSON_EACH (value, talk->licence.declared)
		tell_line(&givens, "- the variable {{%s}}, now \"%s\"", value->string,
			  value->valuestring);
	JSON_EACH (path, talk->licence.files)
		tell_line(&givens, "- the file \"%s\"", path->valuestring);
	JSON_EACH (path, programs)
		tell_line(&givens, "- the program %s, for `call`",
			  strrchr(path->valuestring, '/') + 1);
	if (talk->licence.harmless)
		tell_line(&givens,
			  "- only controls that destroy nothing, clicked by their whole text or "
			  "name; no `press`, `dialog:accept` or writing `request`");
	prompt_add_section(prompt, "About the app", talk->model.briefing);
	prompt_add_section(prompt, "You may use", buf_text(&givens));
}

static void add_captured(const struct talk *talk, struct buf *prompt)
{
	AUTO_BUF struct buf captured = {0};

	JSON_EACH (value, json_get(talk->live.state, "captured"))
		tell_line(&captured, "{{%s}} is \"%s\"", value->string, value->valuestring);
	prompt_add_untrusted(prompt, "Captured so far", buf_text(&captured));
}

/* Adds what came of the last answer, and the page as it is now, to the history. */
static int add_turn(struct talk *talk, struct error *err)
{
	bool is_whole_page = !talk->find;

	if (look(talk, err) < 0)
		return -1;
	if (!talk->opening || talk->history.length > HISTORY_MAX_BYTES) {
		buf_truncate(&talk->history, 0);
		replace_string(&talk->last_page, NULL);
		talk->has_forgotten = true;
	}
	AUTO_FREE char *page = changes_between(
		is_whole_page && talk->last_page ? talk->last_page : "", talk->outline);
	buf_format(&talk->history, "\n# Turn %d\n", ++talk->turns);
	prompt_add_untrusted(&talk->history, "What came of the last commands",
			     buf_text(&talk->feedback));
	prompt_add_untrusted(&talk->history, is_whole_page ? "The page" : "What you looked for",
			     page);
	buf_truncate(&talk->feedback, 0);
	if (is_whole_page)
		replace_string(&talk->last_page, talk->outline);
	return 0;
}

/* What changes least comes first, where it can be cached. */
static char *ask(struct talk *talk, const char *name, const char *context, struct error *err)
{
	AUTO_BUF struct buf prompt = {0};

	if (add_turn(talk, err) < 0 || prompt_add_file(&prompt, name, err) < 0 ||
	    prompt_add_file(&prompt, "language", err) < 0 ||
	    prompt_add_file(&prompt, "rules", err) < 0)
		return NULL;
	add_givens(talk, &prompt);
	if (talk->opening)
		buf_format(&prompt, "%s%s\n# Now\n", talk->opening, buf_text(&talk->history));
	else
		buf_add_text(&prompt, buf_text(&talk->history));
	add_captured(talk, &prompt);
	buf_add_text(&prompt, context);
	AUTO_FREE char *masked = prompt_mask(&talk->live.mask, buf_text(&prompt));
	return model_ask(&talk->model, &(struct model_question){talk->tier, masked, NULL}, err);
}

int talk_turn(struct talk *talk, const char *name, const char *context, cJSON **reply,
	      struct error *err)
{
	AUTO_FREE char *answer = ask(talk, name, context, err);
	AUTO_JSON cJSON *read =
		answer ? reply_read(answer, talk->live.script, talk->opening != NULL, err) : NULL;

	if (!answer)
		return -1;
	struct error no_block;
	free(talk->answer);
	talk->answer = answer_block(answer, &no_block);
	if (!read)
		return talk_refuse(talk, err);
	if (json_is(read, "word", "cannot"))
		return error_set(err, EXIT_FAILED, "the model gave up: %s",
				 json_text(read, "said"));
	if (json_is(read, "word", "look")) {
		replace_string(&talk->find,
			       *json_text(read, "said") ? json_text(read, "said") : NULL);
		if (!json_first(json_get(read, "steps")))
			return 0;
		json_set_string(read, "word", "more");
	}
	*reply = json_steal(&read);
	return 1;
}

static bool is_repeated(struct talk *talk, const char *trouble)
{
	bool repeated = json_list_has(talk->refusals, trouble);

	cJSON_AddItemToArray(talk->refusals, cJSON_CreateString(trouble));
	return repeated;
}

int talk_object(struct talk *talk, const char *objection, struct error *err)
{
	if (is_repeated(talk, objection))
		return error_set(err, EXIT_FAILED, "refused twice: %s", objection);
	tell_line(&talk->feedback, "REFUSED, so not run: %s", objection);
	return 0;
}

int talk_refuse(struct talk *talk, struct error *err)
{
	AUTO_FREE char *objection = xstrdup(err->text);

	err->exit = EXIT_FAILED;
	err->code = NULL;
	/* A model does not remember what it wrote. */
	if (talk->opening && talk->answer) {
		tell_line(&talk->feedback, "You wrote this, and none of it was kept:");
		tell_lines(&talk->feedback, talk->answer);
	}
	return talk_object(talk, objection, err);
}

void talk_generalise(const struct talk *talk, cJSON *commands)
{
	AUTO_JSON cJSON *values = live_run_values(&talk->live);

	/* A captured value that a person has also written down is theirs, and stays as it is. */
	JSON_EACH (value, json_get(talk->live.state, "captured")) {
		if (!prose_has(talk->licence.wording, value->valuestring))
			json_set(values, value->string, json_copy(value));
	}
	rewrite_with_variables(commands, values);
}

int talk_vet(const struct talk *talk, const cJSON *earlier, const cJSON *command, struct error *err)
{
	AUTO_JSON cJSON *known = commands_settings(earlier, talk->licence.declared);
	const char *address = command_address(command);
	AUTO_FREE char *url = address ? template_with(address, known) : NULL;

	if (vet_reach(&talk->licence, command, err) < 0 ||
	    vet_substance(&talk->licence, earlier, command, err) < 0 ||
	    (url && !vet_site_is_unknown(url) && vet_address(&talk->licence, url, err) < 0))
		return error_prefix(err, "%s", json_text(command, "source"));
	return 0;
}

static bool uses_a_secret(const struct talk *talk, const cJSON *command)
{
	AUTO_FREE char *written = command_values(command);
	AUTO_FREE char *values = template_with(written, json_get(talk->live.state, "known"));
	AUTO_JSON cJSON *names = secret_names_in(values);

	return json_first(names);
}

static int vet_on_the_way(const struct talk *talk, const cJSON *command, struct error *err)
{
	const cJSON *state = talk->live.state;
	AUTO_JSON cJSON *known = live_run_values(&talk->live);
	const char *address = command_address(command);

	json_merge(known, json_get(state, "known"));
	if (command_included(command) || (!address && !uses_a_secret(talk, command)))
		return 0;
	AUTO_FREE char *url =
		address ? template_with(address, known) : xstrdup(json_text(state, "url"));
	if (address && vet_site_is_unknown(url))
		error_set(err, EXIT_FAILED, "the address does not say which site it is on");
	else if (vet_address(&talk->licence, url, err) == 0)
		return 0;
	return error_prefix(err, "%s", json_text(command, "source"));
}

/* The commands from `*next` up to the next that must be vetted on the way, and moves past them. */
static cJSON *next_batch(const struct talk *talk, const cJSON **next)
{
	cJSON *batch = cJSON_CreateArray();
	bool after_set;

	do {
		after_set = json_is(*next, "verb", "set");
		cJSON_AddItemToArray(batch, json_copy(*next));
		*next = (*next)->next;
	} while (*next && (command_included(*next) ||
			   !(after_set || command_address(*next) || uses_a_secret(talk, *next))));
	return batch;
}

/*
 * A form that the browser holds back fails nothing, and commands written ahead would go on as if it
 * had been sent. Returns 1 if the last command met one for the first time, 0 if not, or -1.
 */
static int met_held_form(struct talk *talk, const cJSON *outcome, struct error *err)
{
	const cJSON *ran = json_get(outcome, "commands");
	const cJSON *last = cJSON_GetArrayItem(ran, cJSON_GetArraySize(ran) - 1);
	const char *source = json_text(last, "source");
	struct outline_request request = {.max_chars = HELD_FORM_CHARS, .find = "stops its form"};

	if (!talk->opening || json_get(outcome, "failure") ||
	    json_first(json_get(last, "effects")) ||
	    !(text_starts(source, "click ") || text_starts(source, "press ")))
		return 0;
	AUTO_JSON cJSON *page = live_outline(&talk->live, &request, err);
	if (!page)
		return -1;
	if (!json_first(json_get(page, "controls")) || is_repeated(talk, source))
		return 0;
	tell_line(&talk->feedback,
		  "But a field stopped its form, so that last command is not kept. "
		  "Fill the field first; or, if the journey means this, repeat the command.");
	return 1;
}

static int run_batch(struct talk *talk, const cJSON *batch, cJSON *total, struct error *err)
{
	if (vet_on_the_way(talk, json_first(batch), err) < 0) {
		json_set(total, "failed", json_copy(json_first(batch)));
		return talk_refuse(talk, err);
	}
	AUTO_JSON cJSON *outcome = live_try(&talk->live, batch, err);
	const cJSON *failure = json_get(outcome, "failure");
	if (!outcome)
		return -1;
	tell_outcome(&talk->feedback, outcome);
	int held = met_held_form(talk, outcome, err);
	if (held < 0)
		return -1;
	if (held)
		json_set(total, "failed",
			 cJSON_DetachItemFromArray(json_get(outcome, "worked"),
						   cJSON_GetArraySize(batch) - 1));
	commands_append(json_get(total, "worked"), json_get(outcome, "worked"));
	commands_append(json_get(total, "ran"), json_get(outcome, "commands"));
	json_merge(json_get(total, "captured"), json_get(outcome, "captured"));
	if (failure) {
		int worked = cJSON_GetArraySize(json_get(outcome, "worked"));

		json_set(total, "failed", json_copy(cJSON_GetArrayItem(batch, worked)));
		json_set(total, "failure", json_copy(failure));
	}
	return 0;
}

cJSON *talk_run(struct talk *talk, const cJSON *commands, struct error *err)
{
	AUTO_JSON cJSON *total = json_build("{worked:[], ran:[], captured:{}}");

	replace_string(&talk->answer, NULL);
	for (const cJSON *next = json_first(commands); next && !json_get(total, "failed");) {
		AUTO_JSON cJSON *batch = next_batch(talk, &next);

		if (run_batch(talk, batch, total, err) < 0)
			return NULL;
		if (json_get(total, "failure"))
			break;
	}
	return json_steal(&total);
}

int talk_note_failure(struct talk *talk, const cJSON *outcome, struct error *err)
{
	const cJSON *failure = json_get(outcome, "failure");

	if (!failure)
		return 0;
	AUTO_FREE char *sentence = failure_sentence(failure);
	error_set(err, EXIT_FAILED, "%s: %s", json_text(failure, "source"), sentence);
	return is_repeated(talk, err->text) ? error_prefix(err, "failed twice") : 0;
}

void talk_forget_refusals(struct talk *talk)
{
	while (json_first(talk->refusals))
		cJSON_DeleteItemFromArray(talk->refusals, 0);
}

int talk_guard_tests(const cJSON *old_test, const cJSON *new_test, struct error *err)
{
	AUTO_JSON cJSON *old_tests = json_build("[%j]", old_test);
	AUTO_JSON cJSON *new_tests = json_build("[%j]", new_test);
	AUTO_JSON cJSON *objections = cJSON_CreateArray();

	if (guard_compare(old_tests, new_tests, objections) == 0)
		return 0;
	return error_set(err, EXIT_FAILED, "the guard objects: %s",
			 json_text(json_first(objections), "message"));
}

int talk_guard(const cJSON *old_commands, const cJSON *new_commands, struct error *err)
{
	static const char one_step[] = "{name:'test', steps:[{name:'step', commands:%j}]}";
	AUTO_JSON cJSON *old_test = json_build(one_step, old_commands);
	AUTO_JSON cJSON *new_test = json_build(one_step, new_commands);

	return talk_guard_tests(old_test, new_test, err);
}
