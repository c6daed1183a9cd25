/* Handing what blocks readiness to aite-repair. */
#include "audit/readiness/gate.h"
#include "core/stages/stages.h"
#include "core/stream/status.h"
#include "model/model.h"

static void show_diff(const char *diff)
{
	for (int length; *diff; diff += length + (diff[length] == '\n')) {
		length = (int)strcspn(diff, "\n");
		gate_say("  %.*s", length, diff);
	}
}

static bool record_answer(struct gate *gate, const cJSON *result, const cJSON *answer)
{
	const char *file = json_text(result, "file");

	if (!json_is(answer, "status", "repaired")) {
		gate_object(gate, "cannot converge: %s was not repaired%s: %s", file,
			    model_configured(gate->settings) ? "" : ", and no model is set",
			    json_text(answer, "why"));
		return false;
	}
	json_append(gate->evidence, "repairs",
		    json_build("{file:%s, name:%s, by:%s, diff:%s}", file,
			       json_text(result, "name"), json_text(answer, "by"),
			       json_text(answer, "diff")));
	gate_say("repaired %s (%s); read the change before you commit it", file,
		 json_text(answer, "by"));
	show_diff(json_text(answer, "diff"));
	return true;
}

static int repair(struct gate *gate, const cJSON *result, struct error *err)
{
	static const char *const argv[] = {"aite-repair", "--yes", "--json", "-", NULL};
	AUTO_JSON cJSON *input = json_build("[%j]", result);
	AUTO_JSON cJSON *overrides = json_build("{var:%J}", data_set_next(gate));

	json_set_string(overrides, "reset-cmd", settings_text(gate->settings, SETTING_RESET_CMD));
	AUTO_JSON cJSON *answers = stages_filter(gate->settings, overrides, argv, input, err);
	return answers ? record_answer(gate, result, json_first(answers)) : -1;
}

int converge_round(struct gate *gate, struct error *err)
{
	AUTO_JSON cJSON *tried = cJSON_CreateObject();
	int repaired = 0;

	if (!settings_get(gate->settings, SETTING_RESET_CMD)) {
		gate_object(gate,
			    "cannot converge: a repair reruns the test, and there is no reset "
			    "command%s; give --reset-cmd (`true` if the app needs none)",
			    model_configured(gate->settings) ? "" : " and no model");
		return 0;
	}
	/* One repair a file in each round: it may move the lines that other results name. */
	JSON_EACH (result, gate->results) {
		if (!status_is(result, STATUS_FAILED) || json_get(tried, json_text(result, "file")))
			continue;
		json_set_bool(tried, json_text(result, "file"), true);
		int outcome = repair(gate, result, err);
		if (outcome < 0)
			return -1;
		repaired += outcome;
	}
	if (!json_first(tried))
		gate_object(gate, "cannot converge: no step failed, so there is none to repair");
	return repaired;
}
