#include "triage/confirm/outcome.h"

#include "core/results/store.h"
#include "triage/confirm/actions.h"
#include "triage/report/formats.h"
#include "triage/verdict/repair_request.h"
#include "triage/verdict/verdict.h"

void add_outcome(cJSON *verdict, const char *format, ...)
{
	AUTO_BUF struct buf outcome = {0};
	va_list args;

	if (json_string(verdict, "outcome"))
		buf_format(&outcome, "%s ", json_text(verdict, "outcome"));
	va_start(args, format);
	buf_vformat(&outcome, format, args);
	va_end(args);
	json_set_string(verdict, "outcome", buf_text(&outcome));
}

void note_trouble(cJSON *verdict, const struct error *trouble)
{
	json_set_bool(verdict, "done", false);
	json_set_number(verdict, "exit", trouble->exit);
	add_outcome(verdict, "%s%s", trouble->text, text_ends(trouble->text, ".") ? "" : ".");
}

int outcome_keep(const struct hearing *hearing, const cJSON *result, cJSON *verdict,
		 struct error *err)
{
	AUTO_FREE char *path = verdict_path(hearing->report.folder, result);

	if (store_save(path, verdict, err) < 0)
		return -1;
	return formats_add_verdict(hearing->report.folder, result, verdict, err);
}

/* Neither what has been approved, nor the way back from it, is offered again. */
static bool is_spent(const cJSON *verdict, const cJSON *mend)
{
	JSON_EACH (approved, json_get(verdict, "approved")) {
		if (json_same_field(approved, mend, "file") &&
		    (json_is(approved, "was", json_text(mend, "now")) ||
		     (json_same_field(approved, mend, "was") &&
		      json_same_field(approved, mend, "now") &&
		      abs(json_int(approved, "line", 0) - json_int(mend, "line", 0)) <= 1)))
			return true;
	}
	return false;
}

static void tell_of_offers(const struct hearing *hearing, cJSON *verdict)
{
	const cJSON *best = json_first(json_get(verdict, "amendments"));
	const char *where = hearing->is_on_page ? "" : " on the page of `aite confirm`";

	if (json_is(best, "proof", "passes"))
		add_outcome(verdict, "A proved change is ready to approve%s.", where);
	else if (best)
		add_outcome(verdict,
			    "A change is ready to approve%s. With a model, `aite repair` can look "
			    "for another.",
			    where);
	else
		add_outcome(verdict, "There is no change to offer: edit the script, or let "
				     "`aite repair` ask a model.");
}

int offer_mends(const struct hearing *hearing, const cJSON *result, cJSON *verdict,
		struct error *err)
{
	AUTO_FREE char *path = repair_request_write(hearing->results, result, err);
	const cJSON *known = json_get(result, "diagnosis");

	if (!path)
		return -1;
	json_set_string(verdict, "request", path);
	AUTO_JSON cJSON *diagnosis = json_get(known, "mends")
					     ? json_copy(known)
					     : action_diagnose(hearing, result, "script", err);
	if (!diagnosis)
		return -1;
	if (json_string(diagnosis, "trouble"))
		return error_set(err, EXIT_OUTSIDE, "No change could be tried: %s.",
				 json_text(diagnosis, "trouble"));
	json_set(verdict, "amendments", cJSON_CreateArray());
	JSON_EACH (mend, json_get(diagnosis, "mends")) {
		if (!is_spent(verdict, mend))
			json_append(verdict, "amendments", json_copy(mend));
	}
	json_set(verdict, "trials",
		 json_get(known, "mends") ? NULL : json_copy(json_get(diagnosis, "trials")));
	json_set_bool(verdict, "may_rerun", json_bool(diagnosis, "reruns"));
	tell_of_offers(hearing, verdict);
	return 0;
}
