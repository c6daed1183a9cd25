/* Getting each sentence's commands from the model, and judging every version before it runs. */
#include "write/author/writer.h"

#include "core/settings/program.h"
#include "model/prompt.h"
#include "write/author/objections.h"
#include "write/author/sorting.h"
#include "write/live/commands.h"
#include "write/live/draft.h"
#include "write/live/telling.h"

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

/* Gives the step `proposed`, and `objections` if there are any. Then `sound` of those may run. */
static void vet_offer(struct talk *talk, const cJSON *before, cJSON *step, int current)
{
	cJSON *offered = json_get(step, "offered");
	int number = json_int(step, "sentence", 0);
	AUTO_JSON cJSON *objections = cJSON_CreateArray();
	struct error err;

	talk_generalise(talk, offered);
	if (number > 0 && number >= current) {
		json_set(step, "proposed", without_prefix(offered, json_get(step, "commands")));
		json_set_number(step, "sound", objections_to_step(talk, before, step, objections));
	} else if (vet_repeated(step, &err) < 0) {
		cJSON_AddItemToArray(objections, cJSON_CreateString(err.text));
	}
	json_set(step, "objections", json_first(objections) ? json_steal(&objections) : NULL);
}

/* A model does not remember what it wrote, so it is shown the lines that it has to write again. */
static int send_back(struct talk *talk, cJSON *step, int kept, struct error *err)
{
	cJSON *proposed = json_get(step, "proposed");
	AUTO_JSON cJSON *dropped = cJSON_CreateArray();

	while (cJSON_GetArraySize(proposed) > kept)
		cJSON_AddItemToArray(dropped, cJSON_DetachItemFromArray(proposed, kept));
	if (!kept)
		json_set(step, "proposed", NULL);
	json_set_bool(step, "unfinished", true);
	AUTO_FREE char *lines = commands_text(dropped);
	if (*lines)
		tell_line(&talk->feedback,
			  "Not kept, of step \"%d\":", json_int(step, "sentence", 0));
	tell_lines(&talk->feedback, lines);
	JSON_EACH (objection, json_get(step, "objections")) {
		if (talk_object(talk, objection->valuestring, err) < 0)
			return -1;
	}
	return 0;
}

/*
 * Leaves `proposed` only with what has passed, and tells the model all else. Live, the first faulty
 * step keeps its lines up to the fault. Returns how many steps were sent back, or -1.
 */
static int vet_version(struct talk *talk, cJSON *version, int current, struct error *err)
{
	AUTO_JSON cJSON *before = cJSON_CreateArray();
	int sent_back = 0;

	JSON_EACH (step, json_get(version, "steps")) {
		if (json_get(step, "offered"))
			vet_offer(talk, before, step, current);
		commands_append(before, json_get(step, "commands"));
		commands_append(before, json_get(step, "proposed"));
		if (!json_get(step, "objections"))
			continue;
		if (send_back(talk, step, current && !sent_back ? json_int(step, "sound", 0) : 0,
			      err) < 0)
			return -1;
		sent_back++;
	}
	return sent_back;
}

void writer_introduce(const struct writer *writer)
{
	AUTO_BUF struct buf sentences = {0};
	AUTO_BUF struct buf opening = {0};

	JSON_EACH (step, json_get(writer->draft, "steps")) {
		if (json_get(step, "sentence"))
			buf_format(&sentences, "%d. [%s] %s\n", json_int(step, "sentence", 0),
				   sorting_tag(step), json_text(step, "name"));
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
	for (const cJSON *later = step->next; later; later = later->next) {
		AUTO_FREE char *heading =
			xformat("Step \"%d\" waits, and runs as it is unless you write it again",
				json_int(later, "sentence", 0));
		AUTO_FREE char *waiting = commands_text(json_get(later, "proposed"));

		prompt_add_section(&context, heading, waiting);
	}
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

static void adopt(cJSON *draft, const cJSON *version, const char *key)
{
	cJSON *step = json_first(json_get(draft, "steps"));

	JSON_EACH (other, json_get(version, "steps")) {
		json_set(step, key, json_copy(json_get(other, key)));
		step = step->next;
	}
}

/* What waits from an earlier reply is judged again, since what comes before it may have changed. */
static void offer_waiting(cJSON *version)
{
	JSON_EACH (step, json_get(version, "steps")) {
		if (!json_get(step, "offered"))
			json_set(step, "offered", json_copy(json_get(step, "proposed")));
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

/* Returns 1 if the step has commands to run, 0 if not, or -1. */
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
		if (json_get(other, "offered"))
			json_set_bool(other, "unfinished", false);
	}
	offer_waiting(version);
	pass_over_givens(version, current, last);
	json_set_bool(last, "unfinished", json_is(reply, "word", "more"));
	if (vet_version(writer->talk, version, current, err) < 0)
		return -1;
	adopt(writer->draft, version, "proposed");
	adopt(writer->draft, version, "unfinished");
	adopt(writer->draft, version, "unused");
	return json_get(step, "proposed") != NULL;
}

/* Returns 1 if all the proposed commands worked, 0 if not, or -1. */
static int run_proposed(struct writer *writer, cJSON *step, struct error *err)
{
	AUTO_JSON cJSON *proposed = cJSON_DetachItemFromObject(step, "proposed");
	AUTO_JSON cJSON *outcome = talk_run(writer->talk, proposed, err);
	const cJSON *failed = json_get(outcome, "failed");

	if (!outcome ||
	    writer_watch_writes(writer, step, proposed, json_get(outcome, "ran"), err) < 0)
		return -1;
	commands_append(json_get(step, "commands"), json_get(outcome, "worked"));
	JSON_EACH (command, json_get(outcome, "worked"))
		writer->page_was_seen &= !command_acts(command);
	if (!failed)
		return 1;
	if (writer_name_long_poll(writer, json_get(outcome, "failure"))) {
		tell_line(&writer->talk->feedback,
			  "That is now seen to, and the command was run again.");
		json_set(step, "proposed", without_prefix(proposed, json_get(outcome, "worked")));
		return 0;
	}
	writer->talk->licence.may_wait = true;
	/* What was written ahead took this command for granted. */
	for (cJSON *later = step->next; later; later = later->next)
		json_set(later, "proposed", NULL);
	binding_note(step, failed, json_get(outcome, "failure"),
		     writer->page_was_seen && !command_acts(failed));
	return talk_note_failure(writer->talk, outcome, err);
}

static void note_unused(cJSON *draft, const cJSON *step)
{
	JSON_EACH (value, json_get(step, "unused")) {
		AUTO_FREE char *note = xformat("No command uses \"%s\", which sentence %d quotes.",
					       value->valuestring, json_int(step, "sentence", 0));

		if (strstr(json_text(step, "name"), value->valuestring) &&
		    !json_list_has(json_get(draft, "notes"), note))
			json_append(draft, "notes", cJSON_CreateString(note));
	}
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
			note_unused(writer->draft, step);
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

/* The steps that pass are taken. Returns 1 if all did, 0 if not, or -1. */
static int ask_for_revision(struct writer *writer, struct error *err)
{
	AUTO_JSON cJSON *reply = NULL;
	AUTO_JSON cJSON *version = NULL;
	int ruling = next_version(writer, NULL, &reply, &version, err);

	if (ruling <= 0)
		return ruling;
	JSON_EACH (revised, json_get(version, "steps")) {
		if (!json_get(revised, "offered") || !json_get(revised, "sentence"))
			continue;
		json_set(revised, "commands", NULL);
		json_set_bool(revised, "unfinished", false);
		if (vet_new_addresses(revised, err) < 0)
			return talk_refuse(writer->talk, err);
	}
	int sent_back = vet_version(writer->talk, version, 0, err);
	if (sent_back < 0)
		return -1;
	cJSON *step = json_first(json_get(writer->draft, "steps"));
	JSON_EACH (revised, json_get(version, "steps")) {
		if (json_get(revised, "proposed"))
			json_set(step, "commands", json_copy(json_get(revised, "proposed")));
		step = step->next;
	}
	return sent_back == 0;
}

int writer_revise(struct writer *writer, const char *trouble, struct error *err)
{
	int64_t turns = settings_number(writer->talk->model.settings, SETTING_TURNS);
	int ruling = 0;

	talk_forget_refusals(writer->talk);
	buf_format(&writer->talk->feedback, "The whole script was then run from clean:\n%s",
		   trouble);
	for (int64_t turn = 0; ruling == 0 && turn < turns; turn++)
		ruling = ask_for_revision(writer, err);
	if (ruling == 0)
		return error_set(err, EXIT_FAILED, "no revision was acceptable");
	return ruling < 0 ? -1 : 0;
}
