#include "triage/mend/diagnosis.h"

#include "audit/races/races.h"
#include "core/results/result.h"
#include "language/script/grammar.h"
#include "triage/mend/apply.h"
#include "triage/mend/drafts.h"
#include "triage/mend/proof.h"

/* 1 if it passes, 0 if it fails or may not run, or -1. Sets *green to the result that passed. */
static int try_again(struct bench *bench, const char *tried, const char *how,
		     const cJSON *overrides, cJSON **green, struct error *err)
{
	if (bench_obstacle(bench)) {
		bench_note(bench, tried, "untried", "It was not run %s: %s.", how,
			   bench_obstacle(bench));
		return 0;
	}
	AUTO_JSON cJSON *again = bench_run(bench, bench->test, overrides, err);
	const cJSON *failure = json_get(again, "failure");
	if (!again)
		return -1;
	if (result_is_green(again)) {
		bench_note(bench, tried, "passed", "Run %s, it passes.", how);
		*green = json_steal(&again);
		return 1;
	}
	bench_note(bench, tried, "failed", "Run %s, it fails at %s line.", how,
		   json_same_field(failure, result_failure(bench->result), "line") ? "the same"
										   : "another");
	return 0;
}

static cJSON *run_delayed(const cJSON *test, void *bench, struct error *err)
{
	return bench_run(bench, test, NULL, err);
}

static void note_race(struct bench *bench, const cJSON *race)
{
	AUTO_BUF struct buf lines = {0};

	JSON_EACH (line, json_get(race, "lines"))
		buf_format(&lines, "%s`%s`", lines.length ? " and " : "", line->valuestring);
	if (lines.length)
		bench_note(bench, "delays", "failed",
			   "It is a race: with %s in its header, the test fails every time.",
			   buf_text(&lines));
	else if (json_is(race, "outcome", "none"))
		bench_note(bench, "delays", "passed", "No late answer makes it fail.");
	else
		bench_note(bench, "delays", "failed",
			   "It failed again, and no late answer accounts for that.");
}

/* `requested` is a result whose requests are the ones to delay. */
static int try_delays(struct bench *bench, const cJSON *requested, cJSON *diagnosis,
		      struct error *err)
{
	if (bench_obstacle(bench)) {
		bench_note(bench, "delays", "untried", "No race was looked for: %s.",
			   bench_obstacle(bench));
		return 0;
	}
	cJSON *race =
		races_find(&(struct race_track){bench->test, run_delayed, bench}, requested, err);
	if (!race)
		return -1;
	note_race(bench, race);
	json_set(diagnosis, "race", race);
	return 0;
}

static int try_mends(struct bench *bench, cJSON *diagnosis, struct error *err)
{
	AUTO_JSON cJSON *drafts = mends_draft(bench->result);

	JSON_EACH (draft, drafts) {
		if (!mend_place(bench->test, bench->result, draft))
			return error_set(err, EXIT_INVALID, "the script has changed since the run");
	}
	cJSON *mends = mends_prove(bench, drafts, err);
	if (json_is(json_first(mends), "proof", "passes"))
		json_set_string(diagnosis, "verdict", "script");
	json_set(diagnosis, "mends", mends);
	return mends ? 0 : -1;
}

/* Skipping idle time is aite's own doing, so what it breaks is not the app's fault. */
static int try_real_time(struct bench *bench, cJSON *diagnosis, struct error *err)
{
	AUTO_JSON cJSON *real_time = cJSON_CreateObject();
	AUTO_JSON cJSON *green = NULL;

	if (json_number(bench->result, "skipped_ms", 0) <= 0 || bench_obstacle(bench))
		return 0;
	json_set_bool(real_time, "real-time", true);
	int passes = try_again(bench, "real-time", "with --real-time", real_time, &green, err);
	if (passes > 0)
		json_set_string(diagnosis, "verdict", "environment");
	return passes;
}

static int try_everything(struct bench *bench, cJSON *diagnosis, struct error *err)
{
	AUTO_JSON cJSON *green = NULL;
	int passes = try_again(bench, "again", "again", NULL, &green, err);

	if (passes > 0) {
		json_set_string(diagnosis, "verdict", "flaky");
		return try_delays(bench, green, diagnosis, err);
	}
	if (passes == 0)
		passes = try_real_time(bench, diagnosis, err);
	/* A check that is reworded to fit a broken page would hide the fault. */
	bool is_broken = json_is(json_get(bench->result, "suggestion"), "verdict", "app") &&
			 command_has(result_failure(bench->result), TRAIT_CHECKS);
	return passes || is_broken ? passes : try_mends(bench, diagnosis, err);
}

static int try_for(struct bench *bench, enum suspicion suspicion, cJSON *diagnosis,
		   struct error *err)
{
	if (suspicion == SUSPECT_SCRIPT)
		return try_mends(bench, diagnosis, err);
	if (suspicion == SUSPECT_RACE || result_is_green(bench->result))
		return try_delays(bench, bench->result, diagnosis, err);
	return try_everything(bench, diagnosis, err);
}

cJSON *diagnosis_make(struct bench *bench, enum suspicion suspicion)
{
	cJSON *diagnosis = json_build("{trials:[]}");
	struct error err = {0};

	bench->trials = json_get(diagnosis, "trials");
	/* A person who approves a mend asks for a run, whatever has been written. */
	bench->wrote = json_bool(bench->result, "wrote") && !json_get(bench->result, "vouched");
	if (try_for(bench, suspicion, diagnosis, &err) < 0)
		json_set_string(diagnosis, "trouble", err.text);
	json_set_bool(diagnosis, "reruns", !bench_obstacle(bench));
	return diagnosis;
}

static void add_reason(cJSON *suggestion, const char *lead_in, const char *words)
{
	AUTO_FREE char *reason = xformat("%s%s", lead_in, words);

	json_append(suggestion, "because", cJSON_CreateString(reason));
}

void diagnosis_attach(cJSON *result, cJSON *diagnosis)
{
	const cJSON *old = json_get(result, "suggestion");
	const char *guessed = json_string(old, "verdict") ? json_text(old, "verdict") : "unsure";
	const char *shown = json_string(diagnosis, "verdict");
	bool stands = !shown || text_equals(shown, guessed);
	cJSON *suggestion =
		json_build("{verdict:%s, because:[], cause:%s}", stands ? guessed : shown,
			   stands ? json_string(old, "cause") : NULL);

	JSON_EACH (reason, stands ? json_get(old, "because") : NULL)
		json_append(suggestion, "because", json_copy(reason));
	JSON_EACH (trial, json_get(diagnosis, "trials"))
		add_reason(suggestion, "", json_text(trial, "says"));
	if (json_string(diagnosis, "trouble"))
		add_reason(suggestion,
			   "The trials were cut short: ", json_text(diagnosis, "trouble"));
	json_set(result, "suggestion", suggestion);
	json_set(result, "diagnosis", diagnosis);
}
