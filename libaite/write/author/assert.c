/* `aite assert`: a model writes the checks for a statement, and the page answers them. */
#include "model/prompt.h"
#include "write/author/talk.h"
#include "write/author/verbs.h"
#include "write/live/commands.h"
#include "write/live/draft.h"
#include "write/live/rewrite.h"
#include "write/live/telling.h"
#include "write/live/verbs.h"

enum {
	MOST_TURNS = 4
};

enum verdict {
	HELD,
	DID_NOT_HOLD,
	COULD_NOT_CHECK,
};

static int vet_checks(const struct talk *talk, const cJSON *commands, struct error *err)
{
	const char *statement = talk->licence.wording;
	AUTO_JSON cJSON *earlier = draft_commands(talk->live.state, NULL);

	JSON_EACH (command, commands) {
		if (!text_has_word("verify verifyNot", json_string(command, "verb")))
			return error_set(err, EXIT_FAILED,
					 "only verify and verifyNot may be used, not %s",
					 json_text(command, "verb"));
		if (talk_vet(talk, earlier, command, err) < 0)
			return -1;
		if (vet_expected(&talk->licence, earlier, command, err) < 0)
			return error_prefix(err, "%s", json_text(command, "source"));
	}
	return vet_covers(&talk->licence, statement, statement, NULL, commands, err);
}

/* Returns 1 with the outcome of checks that reached their subject, 0 to ask again, or -1. */
static int take_turn(struct talk *talk, const char *context, cJSON **outcome, struct error *err)
{
	AUTO_JSON cJSON *reply = NULL;
	int turn = talk_turn(talk, "assert", context, &reply, err);

	if (turn <= 0)
		return turn;
	AUTO_JSON cJSON *commands = draft_commands(reply, NULL);
	AUTO_JSON cJSON *values = live_run_values(&talk->live);
	rewrite_with_variables(commands, values);
	if (vet_checks(talk, commands, err) < 0)
		return talk_refuse(talk, err);
	AUTO_JSON cJSON *ran = talk_run(talk, commands, err);
	if (!ran)
		return -1;
	/* Once a check has said no, the model gets no second chance to find one that says yes. */
	if (json_get(ran, "failed") &&
	    !check_said_no(json_get(ran, "failed"), json_get(ran, "failure")))
		return 0;
	*outcome = json_steal(&ran);
	return 1;
}

static cJSON *check(struct talk *talk, const struct settings *settings, const char *statement,
		    struct error *err)
{
	AUTO_BUF struct buf context = {0};
	cJSON *outcome = NULL;
	int turn = 0;

	if (talk_start(talk, settings, "assert", err) < 0 ||
	    model_check_settings(settings, err) < 0 || live_resume(&talk->live, settings, err) < 0)
		return NULL;
	talk_license(talk, statement);
	prompt_add_section(&context, "The statement", statement);
	for (int turns = 0; turn == 0 && turns < MOST_TURNS; turns++)
		turn = take_turn(talk, buf_text(&context), &outcome, err);
	if (turn == 0)
		error_set(err, EXIT_FAILED, "no check found what the statement is about");
	if (outcome && !json_get(outcome, "failed"))
		live_keep(&talk->live, statement, json_get(outcome, "worked"));
	if (outcome && live_store(&talk->live, err) < 0)
		json_free_indirect(&outcome);
	return turn > 0 ? outcome : NULL;
}

int verb_assert(const struct settings *settings, struct error *err)
{
	static const char *const statuses[] = {"held", "did-not-hold", "could-not-check"};
	AUTO_TALK struct talk talk = {0};
	AUTO_BUF struct buf text = {0};
	AUTO_FREE char *statement = verb_operands(
		settings, ' ', "give a statement: aite assert \"the total is 370.00\"", err);
	AUTO_JSON cJSON *outcome = statement ? check(&talk, settings, statement, err) : NULL;
	const cJSON *failure = json_get(outcome, "failure");
	enum verdict verdict = !outcome ? COULD_NOT_CHECK : failure ? DID_NOT_HOLD : HELD;
	AUTO_JSON cJSON *fields =
		json_build("{status:%s, checks:%J, failure:%j, why:%s, usage:%J}",
			   statuses[verdict], commands_lines(json_get(outcome, "worked")), failure,
			   outcome ? NULL : err->text, usage_to_json(&talk.model.usage));

	if (outcome)
		tell_line(&text, verdict == HELD ? "held" : "did not hold");
	else
		tell_line(&text, "could not check: %s", err->text);
	JSON_EACH (line, json_get(fields, "checks"))
		tell_line(&text, "ok     %s", line->valuestring);
	if (failure)
		tell_failure(&text, failure);
	if (verb_print(settings, "asserted", fields, buf_text(&text), err) < 0)
		return COULD_NOT_CHECK;
	return (int)verdict;
}
