#include "triage/confirm/approve.h"

#include "core/base/file.h"
#include "core/results/store.h"
#include "language/lock/lock.h"
#include "language/script/script.h"
#include "triage/confirm/actions.h"
#include "triage/confirm/outcome.h"
#include "triage/mend/apply.h"
#include "triage/verdict/repair_request.h"
#include "triage/verdict/verdict.h"

/* Changes the verdict, or leaves it alone if a click before this one has done the work. */
typedef int verdict_change(const struct hearing *hearing, const cJSON *result, const char *now,
			   cJSON *verdict, struct error *err);

static void note_pass(const struct hearing *hearing, const cJSON *result, cJSON *verdict,
		      const char *words)
{
	repair_request_withdraw(hearing->results, result);
	json_set_bool(verdict, "passes", true);
	add_outcome(verdict, "The script is changed, and %s.", words);
}

static int rerun(const struct hearing *hearing, const cJSON *result, cJSON *verdict,
		 struct error *err)
{
	AUTO_JSON cJSON *again = action_run_amended(hearing, result, err);

	if (!again)
		return error_prefix(err, "The script is changed, but could not be run");
	if (result_is_green(again)) {
		note_pass(hearing, again, verdict, "the test passes");
		return 0;
	}
	AUTO_FREE char *sentence = failure_sentence(json_get(again, "failure"));
	AUTO_FREE char *place = failure_place(again, json_get(again, "failure"));
	add_outcome(verdict, "The script is changed, and now fails at %s: %s.", place, sentence);
	json_set(again, "verdict", verdict_new("script"));
	return offer_mends(hearing, again, verdict, err);
}

static void clear_outcome(cJSON *verdict)
{
	static const char *const outdated[] = {"outcome", "exit", "passes", "trials"};

	for (size_t i = 0; i < COUNT_OF(outdated); i++)
		json_set(verdict, outdated[i], NULL);
}

/* A green run forgets the old command's entry, which an undo must bring back. */
static cJSON *with_lock_entries(const cJSON *mend, const cJSON *result)
{
	struct error unreadable;
	AUTO_JSON cJSON *lock = lock_read(json_text(result, "file"), &unreadable);
	cJSON *approved = json_copy(mend);

	json_set(approved, "locked",
		 json_copy(json_get(json_get(lock, "tests"), test_written_name(result))));
	return approved;
}

/* The repair request has the latest failure, which after an approval is not the run's own. */
static cJSON *try_vouched(const struct hearing *hearing, const cJSON *result, const cJSON *verdict,
			  const cJSON *mend, struct error *err)
{
	AUTO_JSON cJSON *request = NULL;

	if (store_load(json_text(verdict, "request"), &request, err) < 0)
		return NULL;
	AUTO_JSON cJSON *latest = json_copy(request ? json_get(request, "result") : result);
	json_set(latest, "vouched", json_copy(mend));
	AUTO_JSON cJSON *diagnosis = action_diagnose(hearing, latest, "script", err);
	if (!json_string(diagnosis, "trouble"))
		return json_steal(&diagnosis);
	error_set(err, EXIT_OUTSIDE, "The change could not be tried: %s.",
		  json_text(diagnosis, "trouble"));
	return NULL;
}

/* What the trials have left of an offer takes its place: nothing, or another use of its control. */
static void turn_down(cJSON *verdict, cJSON *chosen, const cJSON *diagnosis)
{
	const cJSON *other = json_first(json_get(diagnosis, "mends"));

	cJSON_Delete(cJSON_DetachItemViaPointer(json_get(verdict, "amendments"), chosen));
	add_outcome(verdict, "The script is not changed. %s",
		    json_text(json_first(json_get(diagnosis, "trials")), "says"));
	if (other)
		json_insert(json_get(verdict, "amendments"), 0, json_copy(other));
}

static int apply(const struct hearing *hearing, const cJSON *result, const cJSON *chosen,
		 cJSON *verdict, struct error *err)
{
	if (mend_apply(chosen, err) < 0)
		return -1;
	bool rests_on_trial =
		json_is(chosen, "proof", "passes") && !json_bool(verdict, "may_rerun");
	json_append(verdict, "approved", with_lock_entries(chosen, result));
	json_set(verdict, "amendments", NULL);
	if (!rests_on_trial)
		return rerun(hearing, result, verdict, err);
	note_pass(hearing, result, verdict,
		  "the test passed with this change in its trial. That wrote to the app, so it is "
		  "not run again");
	return 0;
}

/* A person vouches for a control's words, and a trial for what it does. */
static int apply_if_proved(const struct hearing *hearing, const cJSON *result, cJSON *chosen,
			   cJSON *verdict, struct error *err)
{
	AUTO_JSON cJSON *diagnosis = try_vouched(hearing, result, verdict, chosen, err);
	const cJSON *tried = json_first(json_get(diagnosis, "mends"));

	if (!diagnosis)
		return -1;
	json_set_bool(verdict, "may_rerun", json_bool(diagnosis, "reruns"));
	if (tried && json_bool(tried, "inserts") == json_bool(chosen, "inserts"))
		return apply(hearing, result, tried, verdict, err);
	turn_down(verdict, chosen, diagnosis);
	return 0;
}

static int approve(const struct hearing *hearing, const cJSON *result, const char *now,
		   cJSON *verdict, struct error *err)
{
	cJSON *chosen = json_first(json_get(verdict, "amendments"));

	while (chosen && !json_is(chosen, "now", now))
		chosen = chosen->next;
	if (!chosen)
		return 0;
	clear_outcome(verdict);
	if (json_bool(chosen, "unvouched"))
		return apply_if_proved(hearing, result, chosen, verdict, err);
	return apply(hearing, result, chosen, verdict, err);
}

static void restore_entries(cJSON *lock, const void *entries)
{
	json_merge(json_get(lock, "tests"), entries);
}

static int undo(const struct hearing *hearing, const cJSON *result, const char *now, cJSON *verdict,
		struct error *err)
{
	cJSON *approved = json_get(verdict, "approved");
	cJSON *last = cJSON_GetArrayItem(approved, cJSON_GetArraySize(approved) - 1);
	AUTO_JSON cJSON *entries = cJSON_CreateObject();

	(void)hearing;
	if (!json_is(last, "now", now))
		return 0;
	clear_outcome(verdict);
	if (mend_undo(last, err) < 0)
		return -1;
	json_set(entries, test_written_name(result), cJSON_DetachItemFromObject(last, "locked"));
	json_set(verdict, "amendments",
		 json_build("[%J]", cJSON_DetachItemViaPointer(approved, last)));
	add_outcome(verdict, "The change is undone.");
	return lock_update(json_text(result, "file"), restore_entries, entries, err);
}

/* Approving a mend that --diagnose found is itself the verdict. */
static cJSON *implied_verdict(const struct hearing *hearing, const cJSON *result, struct error *err)
{
	if (!json_first(json_get(json_get(result, "diagnosis"), "mends"))) {
		error_set(err, EXIT_INVALID, "no change is on offer for this failure");
		return NULL;
	}
	AUTO_JSON cJSON *verdict = verdict_new("script");
	json_set_bool(verdict, "done", true);
	return offer_mends(hearing, result, verdict, err) < 0 ? NULL : json_steal(&verdict);
}

static cJSON *change_verdict(const struct hearing *hearing, const cJSON *result, const char *now,
			     verdict_change *change, struct error *err)
{
	AUTO_FREE char *path = verdict_path(hearing->report.folder, result);
	AUTO_CLOSE int lock = store_lock(path, err);
	AUTO_JSON cJSON *verdict = NULL;
	struct error trouble;

	if (lock < 0 || store_load(path, &verdict, err) < 0)
		return NULL;
	verdict = verdict ? verdict : json_copy(json_get(result, "verdict"));
	verdict = verdict ? verdict : implied_verdict(hearing, result, err);
	if (!verdict)
		return NULL;
	if (change(hearing, result, now, verdict, &trouble) < 0)
		note_trouble(verdict, &trouble);
	return outcome_keep(hearing, result, verdict, err) < 0 ? NULL : json_steal(&verdict);
}

cJSON *hearing_approve(const struct hearing *hearing, const cJSON *result, const char *now,
		       struct error *err)
{
	return change_verdict(hearing, result, now, approve, err);
}

cJSON *hearing_undo(const struct hearing *hearing, const cJSON *result, const char *now,
		    struct error *err)
{
	return change_verdict(hearing, result, now, undo, err);
}
