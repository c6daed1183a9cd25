#include "run/execute.h"

#include <math.h>

#include "run/code/measure.h"
#include "run/dispatch.h"
#include "run/evidence/result.h"
#include "run/failure.h"
#include "run/faults/fault.h"
#include "run/network/network.h"
#include "run/recall/hold.h"
#include "run/recall/memory.h"
#include "run/secrets.h"
#include "run/settling/turn.h"
#include "run/steps.h"
#include "run/visitors/visitor.h"

static void seed_variables(struct execution *x)
{
	x->variables.mask = &x->mask;
	x->variables.values = json_build("{runid:%s}", json_text(x->result, "runid"));
	json_merge(x->variables.values, settings_get(x->settings, SETTING_VAR));
	json_merge(x->variables.values, json_get(x->test, "vars"));
	secrets_lend(x->stage, x->test, &x->mask);
}

/* `start` runs as a command that belongs to no step. */
static cJSON *start_command(const cJSON *test)
{
	const cJSON *start = json_get(test, "start");

	return json_build("{verb:'start', line:%j, source:%s, args:[%s], options:{status:%j}}",
			  json_get(start ? start : test, "line"), json_text(start, "source"),
			  json_text(start, "url"), json_get(start, "status"));
}

cJSON *execute_test(struct stage *stage, const cJSON *test, bool *wrote)
{
	AUTO_JSON cJSON *start = start_command(test);
	int64_t started = clock_ms();
	struct execution x = {
		.stage = stage,
		.settings = stage->settings,
		.test = test,
		.result = result_begin(stage, test),
		.written = start,
		.run_command = command_run,
	};

	seed_variables(&x);
	steps_run(&x);
	json_set(x.result, "mocks", mocks_account(&x));
	json_set_number(x.result, "ms", (double)(clock_ms() - started));
	if (x.journal.ledger.skipped >= 1)
		json_set_number(x.result, "skipped_ms", round(x.journal.ledger.skipped));
	journal_close(&x.journal);
	memory_end(&x);
	fault_end(&x);
	result_finish(&x);
	*wrote = x.wrote || hold_let_a_write_out(&x);
	json_set(x.result, "wrote", *wrote ? cJSON_CreateTrue() : NULL);
	json_set(x.result, "code_coverage", measure_finish(&x));
	failure_clear(&x);
	visitors_end(&x);
	turns_release(&x);
	journal_release(&x.journal);
	reply_release(&x.reply);
	cJSON_Delete(x.request_values);
	cJSON_Delete(x.pictures);
	cJSON_Delete(x.mocks);
	cJSON_Delete(x.sent);
	gateway_release(&x.gateway);
	cJSON_Delete(x.resumed_request);
	secrets_keep(stage, &x.mask);
	mask_release(&x.mask);
	cJSON_Delete(x.variables.values);
	cJSON_Delete(x.command);
	return x.result;
}
