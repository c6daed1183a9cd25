/* --races: whether a test depends on the order in which answers come. */
#include "audit/races/races.h"
#include "audit/readiness/gate.h"
#include "core/stages/stages.h"
#include "run/suite/reset.h"

static cJSON *run_with_fresh_data(const cJSON *test, void *arg, struct error *err)
{
	struct gate *gate = arg;
	AUTO_JSON cJSON *overrides = json_build("{var:%J}", data_set_next(gate));
	AUTO_JSON cJSON *tests = json_build("[%j]", test);
	AUTO_JSON cJSON *results =
		reset_app(gate->settings, err) < 0
			? NULL
			: stages_run_aside(gate->settings, tests, overrides, err);

	return json_copy(json_first(results));
}

static void report(struct gate *gate, const cJSON *finding)
{
	const cJSON *failure = json_get(finding, "failure");
	const char *file = json_text(finding, "file");
	const char *name = json_text(finding, "name");

	if (json_get(finding, "untried"))
		gate_say("  %d more delays were not tried: split the test",
			 json_int(finding, "untried", 0));
	if (json_is(finding, "outcome", "none")) {
		gate_say("  no race in %d runs", json_int(finding, "runs", 0));
		return;
	}
	gate_object(gate, "%s: \"%s\" %s, at line %d: %s", file, name,
		    json_is(finding, "outcome", "found") ? "fails when something is late"
							 : "failed, and no delay accounts for it",
		    json_int(failure, "line", 0), json_text(failure, "message"));
	if (json_get(finding, "lines"))
		gate_say("  To repeat that every time, put this in its header:");
	JSON_EACH (line, json_get(finding, "lines"))
		gate_say("    %s", line->valuestring);
}

int late_answers_check(struct gate *gate, struct error *err)
{
	json_set(gate->evidence, "races", cJSON_CreateArray());
	JSON_EACH (test, gate->tests) {
		gate_say("races: trying \"%s\"", json_text(test, "name"));
		cJSON *finding = races_find(&(struct race_track){test, run_with_fresh_data, gate},
					    gate_last_result(gate, test), err);

		if (!finding)
			return -1;
		json_set_string(finding, "file", json_text(test, "file"));
		json_set_string(finding, "name", json_text(test, "name"));
		json_append(gate->evidence, "races", finding);
		report(gate, finding);
	}
	return 0;
}
