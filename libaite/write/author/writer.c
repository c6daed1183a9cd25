/* Getting each sentence's commands from the model, and judging every version before it runs. */
#include "write/author/writer.h"

#include "core/settings/program.h"
#include "model/prompt.h"
#include "write/journey/prose.h"
#include "write/live/commands.h"
#include "write/live/draft.h"

/* How judging a version ends, besides -1 for needing a person. */
enum {
	SENT_BACK = 0,
	ACCEPTED = 1,
};

static cJSON *joined(const cJSON *first, const cJSON *second)
{
	cJSON *all = cJSON_CreateArray();

	commands_append(all, first);
	commands_append(all, second);
	return all;
}

/* A model often repeats the commands that have already run. They must not run twice. */
static cJSON *without_prefix(const cJSON *commands, const cJSON *prefix)
{
	const cJSON *next = json_first(commands);
	cJSON *rest = cJSON_CreateArray();

	JSON_EACH (done, prefix) {
		if (!next || !commands_alike(done, next)) {
			next = json_first(commands);
			break;
		}
		next = next->next;
	}
	for (; next; next = next->next)
		cJSON_AddItemToArray(rest, json_copy(next));
	return rest;
}

/* NULL for a sentence that only says what to do. */
static const char *claim_of(const cJSON *step)
{
	const char *sentence = json_text(step, "name");

	if (json_is(step, "role", "given"))
		return NULL;
	return json_is(step, "role", "expects") ? sentence : prose_claim(sentence);
}

/* Where the journey claims nothing, a check may look for what the script itself has entered. */
static int vet_expected_in(const struct licence *licence, const cJSON *step, const cJSON *earlier,
			   const cJSON *command, struct error *err)
{
	struct licence wider = *licence;
	AUTO_BUF struct buf wording = {0};

	buf_add_text(&wording, licence->wording);
	JSON_EACH (action, claim_of(step) ? NULL : earlier) {
		if (text_has_word("type select", json_string(action, "verb")))
			buf_format(&wording, "\n%s", command_argument(action, 0));
	}
	wider.wording = buf_text(&wording);
	if (vet_expected(&wider, earlier, command, err) == 0)
		return 0;
	return error_prefix(err, "an expected value is not in the journey: %s",
			    json_text(command, "source"));
}

/* `earlier` gains each proposed command that passes. */
static int vet_each(struct talk *talk, const cJSON *step, cJSON *earlier, struct error *err)
{
	JSON_EACH (command, json_get(step, "proposed")) {
		if (!command_included(command) &&
		    (talk_vet(talk, earlier, command, err) < 0 ||
		     vet_expected_in(&talk->licence, step, earlier, command, err) < 0))
			return -1;
		cJSON_AddItemToArray(earlier, json_copy(command));
	}
	return 0;
}

/* Judges a sentence's step as it would be with its `proposed` commands. */
static int vet_step(struct talk *talk, const cJSON *before, const cJSON *step, struct error *err)
{
	const char *sentence = json_text(step, "name");
	bool unfinished = json_bool(step, "unfinished");
	AUTO_JSON cJSON *whole = joined(json_get(step, "commands"), json_get(step, "proposed"));
	AUTO_JSON cJSON *earlier = joined(before, json_get(step, "commands"));

	if (!unfinished && binding_vet(step, whole, err) < 0)
		return -1;
	talk->licence.sentence = sentence;
	int code = vet_each(talk, step, earlier, err);
	talk->licence.sentence = NULL;
	/* A precondition may hold already. */
	if (code < 0 || unfinished || json_is(step, "role", "given") ||
	    vet_covers(&talk->licence, sentence, claim_of(step), before, whole, err) == 0)
		return code;
	return error_prefix(err, "sentence %d (%s) is not covered", json_int(step, "sentence", 0),
			    sentence);
}

/* A step that is written already may be repeated, but not changed. */
static int vet_repeated(const cJSON *step, struct error *err)
{
	const cJSON *offered = json_get(step, "offered");

	if (talk_guard(json_get(step, "commands"), offered, err) == 0 &&
	    cJSON_GetArraySize(offered) == cJSON_GetArraySize(json_get(step, "commands")))
		return 0;
	return error_set(err, EXIT_FAILED,
			 "the guard objects: the step \"%s\" is done, and stays as it is",
			 json_text(step, "name"));
}

static int vet_version(struct talk *talk, cJSON *version, int current, struct error *err)
{
	AUTO_JSON cJSON *before = cJSON_CreateArray();

	JSON_EACH (step, json_get(version, "steps")) {
		cJSON *offered = json_get(step, "offered");
		int number = json_int(step, "sentence", 0);
		int code = 0;

		talk_generalise(talk, offered);
		if (offered && (number == 0 || number < current)) {
			code = vet_repeated(step, err);
		} else if (offered) {
			json_set(step, "proposed",
				 without_prefix(offered, json_get(step, "commands")));
			code = vet_step(talk, before, step, err);
		}
		if (code < 0)
			return talk_refuse(talk, err);
		commands_append(before, json_get(step, "commands"));
		commands_append(before, json_get(step, "proposed"));
	}
	return ACCEPTED;
}

void writer_introduce(const struct writer *writer)
{
	AUTO_BUF struct buf sentences = {0};
	AUTO_BUF struct buf opening = {0};

	JSON_EACH (step, json_get(writer->draft, "steps")) {
		const char *kind = claim_of(step) ? "check" : "do";

		if (json_get(step, "sentence"))
			buf_format(&sentences, "%d. [%s] %s\n", json_int(step, "sentence", 0),
				   json_is(step, "role", "given") ? "given" : kind,
				   json_text(step, "name"));
	}
	prompt_add_section(&opening, "The journey", json_text(writer->journey, "text"));
	prompt_add_section(&opening, "Its sentences", buf_text(&sentences));
	talk_remember(writer->talk, buf_text(&opening));
}

/* What to write for a sentence, or with no step what to mend. */
static char *context_for(const struct writer *writer, const cJSON *step, struct error *err)
{
	AUTO_FREE char *script = draft_text(writer->draft);
	AUTO_FREE char *done = commands_text(json_get(step, "commands"));
	AUTO_BUF struct buf context = {0};

	if (!step || writer->talk->has_forgotten)
		prompt_add_section(&context, "The script so far", script);
	if (!step)
		return prompt_add_file(&context, "revise", err) < 0 ? NULL : buf_detach(&context);
	buf_format(&context, "\nGo on from sentence %d: %s\n", json_int(step, "sentence", 0),
		   json_text(step, "name"));
	prompt_add_section(&context, "Done already for that sentence", done);
	return buf_detach(&context);
}

/* Returns 1 with the version that the model's next reply makes, 0 if there is none, or -1. */
static int next_version(struct writer *writer, const cJSON *step, cJSON **reply, cJSON **version,
			struct error *err)
{
	AUTO_FREE char *context = context_for(writer, step, err);
	int turn = context ? talk_turn(writer->talk, "author", context, reply, err) : -1;

	writer->page_was_seen = true;
	if (turn <= 0)
		return turn;
	if (json_get(*reply, "weakening"))
		return error_set(err, EXIT_FAILED, "the guard objects: the model added '%s'",
				 json_text(*reply, "weakening"));
	*version = writer_assign(writer->draft, *reply, json_int(step, "sentence", 0), err);
	return *version ? 1 : talk_refuse(writer->talk, err);
}

static void adopt(cJSON *draft, const cJSON *version, const char *from, const char *to)
{
	cJSON *step = json_first(json_get(draft, "steps"));

	JSON_EACH (other, json_get(version, "steps")) {
		if (json_get(other, from) && json_get(step, "sentence"))
			json_set(step, to, json_copy(json_get(other, from)));
		step = step->next;
	}
}

/* A reply that writes on past a precondition takes it to need nothing. */
static void pass_over_givens(cJSON *version, int current, const cJSON *last)
{
	JSON_EACH (step, json_get(version, "steps")) {
		if (step == last)
			return;
		if (json_is(step, "role", "given") && json_int(step, "sentence", 0) > current &&
		    !json_get(step, "offered"))
			json_set(step, "offered", cJSON_CreateArray());
	}
}

static int ask_for(struct writer *writer, const cJSON *step, struct error *err)
{
	int current = json_int(step, "sentence", 0);
	AUTO_JSON cJSON *reply = NULL;
	AUTO_JSON cJSON *version = NULL;
	cJSON *last = NULL;
	int ruling = next_version(writer, step, &reply, &version, err);

	if (ruling <= 0)
		return ruling;
	if ((writer->wants_restart = json_is(reply, "word", "restart")))
		return error_set(err, EXIT_FAILED, "the model keeps starting again");
	JSON_EACH (other, json_get(version, "steps")) {
		/* A reply that leaves the sentence out offers nothing for it, and is judged on
		 * that. */
		if (json_int(other, "sentence", 0) == current && !json_get(other, "offered"))
			json_set(other, "offered", cJSON_CreateArray());
		if (json_get(other, "offered") && json_get(other, "sentence"))
			last = other;
		json_set_bool(other, "unfinished", false);
	}
	pass_over_givens(version, current, last);
	json_set_bool(last, "unfinished", json_is(reply, "word", "more"));
	ruling = vet_version(writer->talk, version, current, err);
	if (ruling == ACCEPTED) {
		adopt(writer->draft, version, "proposed", "proposed");
		adopt(writer->draft, version, "unfinished", "unfinished");
	}
	return ruling;
}

/* Returns 1 if all the proposed commands worked, 0 if not, or -1. */
static int run_proposed(struct writer *writer, cJSON *step, struct error *err)
{
	AUTO_JSON cJSON *proposed = cJSON_DetachItemFromObject(step, "proposed");
	AUTO_JSON cJSON *outcome = talk_run(writer->talk, proposed, err);
	const cJSON *failed = json_get(outcome, "failed");

	if (!outcome)
		return -1;
	commands_append(json_get(step, "commands"), json_get(outcome, "worked"));
	JSON_EACH (command, json_get(outcome, "worked"))
		writer->page_was_seen &= !command_acts(command);
	if (!failed)
		return 1;
	/* What was written ahead took this command for granted. */
	for (cJSON *later = step->next; later; later = later->next)
		json_set(later, "proposed", NULL);
	binding_note(step, failed, json_get(outcome, "failure"),
		     writer->page_was_seen && !command_acts(failed));
	return talk_note_failure(writer->talk, outcome, err);
}

static int write_sentence(struct writer *writer, cJSON *step, struct error *err)
{
	int64_t turns = settings_number(writer->talk->model.settings, SETTING_TURNS);

	talk_forget_refusals(writer->talk);
	program_say("aite-author", "%d. %s", json_int(step, "sentence", 0),
		    json_text(step, "name"));
	for (int64_t turn = 0; turn < turns; turn++) {
		int outcome = json_get(step, "proposed") ? 1 : ask_for(writer, step, err);

		if (outcome > 0)
			outcome = run_proposed(writer, step, err);
		if (outcome < 0)
			return -1;
		if (outcome > 0 && !json_bool(step, "unfinished")) {
			json_set_bool(step, "covered", true);
			binding_settle(step);
			return 0;
		}
	}
	return error_set(err, EXIT_FAILED, "sentence %d is not done after %lld turns",
			 json_int(step, "sentence", 0), (long long)turns);
}

static int run_fixture(struct writer *writer, const cJSON *step, struct error *err)
{
	AUTO_JSON cJSON *outcome = live_try(&writer->talk->live, json_get(step, "commands"), err);
	const cJSON *failure = json_get(outcome, "failure");

	if (failure)
		return error_set(err, EXIT_FAILED, "%s failed at %s: %s", json_text(step, "name"),
				 json_text(failure, "source"), json_text(failure, "message"));
	return outcome ? 0 : -1;
}

/* A check that has said no stays binding, or starting again would be a way around it. */
void writer_restart(struct writer *writer)
{
	JSON_EACH (step, json_get(writer->draft, "steps")) {
		if (!json_get(step, "sentence"))
			continue;
		if (json_bool(step, "covered"))
			json_set(step, "binding", NULL);
		json_set(step, "commands", cJSON_CreateArray());
		json_set(step, "proposed", NULL);
		json_set(step, "covered", NULL);
	}
	writer->wants_restart = false;
	buf_add_text(&writer->talk->feedback,
		     "Restarted in a clean browser, with a new {{runid}}. No command is kept.\n");
}

/* Assertions change nothing, so they wait for the clean run. */
int writer_write(struct writer *writer, struct error *err)
{
	JSON_EACH (step, json_get(writer->draft, "steps")) {
		const cJSON *first = json_first(json_get(step, "commands"));

		if (json_get(step, "sentence") && write_sentence(writer, step, err) < 0)
			return -1;
		if (!json_get(step, "sentence") && json_is(first, "verb", "run") &&
		    run_fixture(writer, step, err) < 0)
			return -1;
	}
	return 0;
}

/* A revision never runs live, so an address that only a run could vet must not be new. */
static int vet_new_addresses(const cJSON *step, struct error *err)
{
	AUTO_FREE char *old = commands_text(json_get(step, "binding"));

	JSON_EACH (command, json_get(step, "offered")) {
		if (command_address(command) && vet_site_is_unknown(command_address(command)) &&
		    !strstr(old, command_address(command)))
			return error_set(err, EXIT_FAILED, "%s does not say which site it is on",
					 json_text(command, "source"));
	}
	return 0;
}

static int ask_for_revision(struct writer *writer, struct error *err)
{
	AUTO_JSON cJSON *reply = NULL;
	AUTO_JSON cJSON *version = NULL;
	int ruling = next_version(writer, NULL, &reply, &version, err);

	if (ruling <= 0)
		return ruling;
	JSON_EACH (step, json_get(version, "steps")) {
		if (!json_get(step, "offered") || !json_get(step, "sentence"))
			continue;
		json_set(step, "commands", NULL);
		if (vet_new_addresses(step, err) < 0)
			return talk_refuse(writer->talk, err);
	}
	ruling = vet_version(writer->talk, version, 0, err);
	if (ruling == ACCEPTED)
		adopt(writer->draft, version, "proposed", "commands");
	return ruling;
}

int writer_revise(struct writer *writer, const char *trouble, struct error *err)
{
	int64_t turns = settings_number(writer->talk->model.settings, SETTING_TURNS);
	int ruling = SENT_BACK;

	talk_forget_refusals(writer->talk);
	buf_format(&writer->talk->feedback, "The whole script was then run from clean:\n%s",
		   trouble);
	for (int64_t turn = 0; ruling == SENT_BACK && turn < turns; turn++)
		ruling = ask_for_revision(writer, err);
	if (ruling == SENT_BACK)
		return error_set(err, EXIT_FAILED, "no revision was acceptable");
	return ruling < 0 ? -1 : 0;
}
