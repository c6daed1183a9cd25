/* Getting each sentence's commands from the model, and judging every version before it runs. */
#include "write/author/writer.h"

#include "core/settings/program.h"
#include "model/prompt.h"
#include "write/journey/prose.h"
#include "write/live/commands.h"
#include "write/live/draft.h"
#include "write/live/telling.h"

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

/* `earlier` gains each command that passes. */
static int vet_each(struct talk *talk, cJSON *earlier, const cJSON *commands, struct error *err)
{
	JSON_EACH (command, commands) {
		if (!command_included(command) && talk_vet(talk, earlier, command, err) < 0)
			return talk_refuse(talk, err);
		if (!command_included(command) &&
		    vet_expected(&talk->licence, earlier, command, err) < 0)
			return error_prefix(err, "an expected value is not in the journey: %s",
					    json_text(command, "source"));
		cJSON_AddItemToArray(earlier, json_copy(command));
	}
	return ACCEPTED;
}

/* Judges a sentence's step as it would be with its `proposed` commands. */
static int vet_step(struct talk *talk, const cJSON *before, const cJSON *step, bool unfinished,
		    struct error *err)
{
	const char *sentence = json_text(step, "name");
	AUTO_JSON cJSON *whole = joined(json_get(step, "commands"), json_get(step, "proposed"));
	AUTO_JSON cJSON *earlier = joined(before, json_get(step, "commands"));

	if (!unfinished && json_get(step, "binding") &&
	    talk_guard(json_get(step, "binding"), whole, err) < 0)
		return -1;
	talk->licence.sentence = sentence;
	int ruling = vet_each(talk, earlier, json_get(step, "proposed"), err);
	talk->licence.sentence = NULL;
	if (ruling != ACCEPTED || unfinished ||
	    vet_covers(&talk->licence, sentence, prose_claim(sentence), before, whole, err) == 0)
		return ruling;
	error_prefix(err, "sentence %d (%s) is not covered", json_int(step, "sentence", 0),
		     sentence);
	return talk_refuse(talk, err);
}

/* Steps that are written already keep their commands, but an attempt to weaken one counts. */
static int vet_version(struct talk *talk, cJSON *version, int current, bool unfinished,
		       struct error *err)
{
	AUTO_JSON cJSON *before = cJSON_CreateArray();
	int ruling = ACCEPTED;

	JSON_EACH (step, json_get(version, "steps")) {
		cJSON *offered = json_get(step, "offered");
		int number = json_int(step, "sentence", 0);

		talk_generalise(talk, offered);
		if (offered && (number == 0 || number < current)) {
			if (talk_guard(json_get(step, "commands"), offered, err) < 0)
				return -1;
		} else if (offered) {
			json_set(step, "proposed",
				 without_prefix(offered, json_get(step, "commands")));
			ruling = vet_step(talk, before, step, unfinished && number == current, err);
		}
		if (ruling != ACCEPTED)
			return ruling;
		commands_append(before, json_get(step, "commands"));
		commands_append(before, json_get(step, "proposed"));
	}
	return ACCEPTED;
}

static char *context_for(const struct writer *writer, const cJSON *step)
{
	AUTO_FREE char *script = draft_text(writer->draft);
	AUTO_FREE char *now =
		xformat("Sentence %d: %s", json_int(step, "sentence", 0), json_text(step, "name"));
	struct buf context = {0};

	prompt_add_section(&context, "The journey", json_text(writer->journey, "text"));
	prompt_add_section(&context, step ? "The script so far" : "The script", script);
	prompt_add_section(&context, "Now", step ? now : "Mend the script.");
	return buf_detach(&context);
}

/* Returns 1 with the version that the model's next reply makes, 0 if there is none, or -1. */
static int next_version(struct writer *writer, const cJSON *step, cJSON **reply, cJSON **version,
			struct error *err)
{
	AUTO_FREE char *context = context_for(writer, step);
	int turn = talk_turn(writer->talk, step ? "author" : "revise", context, reply, err);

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

static int ask_for(struct writer *writer, const cJSON *step, bool *unfinished, struct error *err)
{
	int current = json_int(step, "sentence", 0);
	AUTO_JSON cJSON *reply = NULL;
	AUTO_JSON cJSON *version = NULL;
	int ruling = next_version(writer, step, &reply, &version, err);

	if (ruling <= 0)
		return ruling;
	*unfinished = json_is(reply, "word", "more");
	/* A reply that leaves the sentence out offers nothing for it, and is judged on that. */
	JSON_EACH (other, json_get(version, "steps")) {
		if (json_int(other, "sentence", 0) == current && !json_get(other, "offered"))
			json_set(other, "offered", cJSON_CreateArray());
	}
	ruling = vet_version(writer->talk, version, current, *unfinished, err);
	if (ruling == ACCEPTED)
		adopt(writer->draft, version, "proposed", "proposed");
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
	if (!failed)
		return 1;
	if (check_said_no(failed, json_get(outcome, "failure")) && !json_get(step, "binding")) {
		json_set(step, "binding", json_copy(json_get(step, "commands")));
		json_append(step, "binding", json_copy(failed));
	}
	return talk_note_failure(writer->talk, outcome, err);
}

static int write_sentence(struct writer *writer, cJSON *step, struct error *err)
{
	int64_t turns = settings_number(writer->talk->model.settings, SETTING_TURNS);

	talk_forget_refusals(writer->talk);
	program_say("aite-author", "%d. %s", json_int(step, "sentence", 0),
		    json_text(step, "name"));
	for (int64_t turn = 0; turn < turns; turn++) {
		bool unfinished = false;
		int outcome =
			json_get(step, "proposed") ? 1 : ask_for(writer, step, &unfinished, err);

		if (outcome > 0)
			outcome = run_proposed(writer, step, err);
		if (outcome < 0)
			return -1;
		if (outcome > 0 && !unfinished) {
			json_set_bool(step, "covered", true);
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
		json_set(step, "binding", cJSON_DetachItemFromObject(step, "commands"));
		if (vet_new_addresses(step, err) < 0)
			return talk_refuse(writer->talk, err);
	}
	ruling = vet_version(writer->talk, version, 0, false, err);
	if (ruling == ACCEPTED)
		adopt(writer->draft, version, "proposed", "commands");
	return ruling;
}

int writer_revise(struct writer *writer, const cJSON *failure, struct error *err)
{
	int64_t turns = settings_number(writer->talk->model.settings, SETTING_TURNS);
	int ruling = SENT_BACK;

	buf_truncate(&writer->talk->feedback, 0);
	for (int64_t turn = 0; ruling == SENT_BACK && turn < turns; turn++) {
		tell_failure(&writer->talk->feedback, failure);
		ruling = ask_for_revision(writer, err);
	}
	if (ruling == SENT_BACK)
		return error_set(err, EXIT_FAILED, "no revision was acceptable");
	return ruling < 0 ? -1 : 0;
}
