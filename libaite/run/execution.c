#include "run/execution.h"

#include "run/commands.h"
#include "run/evidence.h"
#include "run/failure.h"
#include "run/gate.h"
#include "run/memory.h"
#include "run/result.h"
#include "run/review.h"
#include "run/secrets.h"
#include "run/session.h"
#include "run/turn.h"
#include "run/visitor.h"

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

static int run_start(struct execution *x)
{
	AUTO_JSON cJSON *entry = cJSON_CreateObject();

	x->entry = entry;
	int outcome = visitors_begin(x);
	if (outcome == 0)
		outcome = memory_begin(x);
	if (outcome == 0 && json_get(x->test, "start"))
		outcome = command_run(x);
	if (outcome == 0)
		session_visitor_save(x);
	if (outcome == 0)
		json_set(x->result, "start_page", evidence_page(x));
	x->entry = NULL;
	return outcome;
}

static int run_commands(struct execution *x, const cJSON *step, cJSON *report)
{
	cJSON *entry = json_first(json_get(report, "commands"));

	x->position = 0;
	JSON_EACH (command, json_get(step, "commands")) {
		x->position++;
		x->written = command;
		x->entry = entry;
		if (command_run(x) < 0)
			return -1;
		session_visitor_save(x);
		entry = entry->next;
	}
	if (step->next)
		return 0;
	return turn_finish(x) < 0 ? -1 : gates_finish(x);
}

/* An intent that nothing carried out is not reported as met. */
static void pass_over_empty_step(struct execution *x, cJSON *report)
{
	AUTO_FREE char *note = xformat("Step %d has no command, so it checks nothing.", x->step);

	status_set(report, STATUS_SKIPPED);
	json_append(x->result, "notes", cJSON_CreateString(note));
}

/* What ran after the blamed command only watched, or never began. */
static void skip_from(cJSON *report, cJSON *command)
{
	while (report) {
		for (; command; command = command->next)
			status_set(command, STATUS_SKIPPED);
		report = report->next;
		if (report)
			status_set(report, STATUS_SKIPPED);
		command = json_first(json_get(report, "commands"));
	}
}

/* Makes an earlier command the failing one, if it is the cause. Returns its step's report. */
static cJSON *blame(struct execution *x, cJSON *report)
{
	bool skips_rest = x->blamed.entry || gates_blame(x);

	if (!x->blamed.entry)
		return report;
	x->step = x->blamed.step;
	x->written = x->blamed.written;
	x->entry = x->blamed.entry;
	report = cJSON_GetArrayItem(json_get(x->result, "steps"), x->step - 1);
	if (skips_rest)
		skip_from(report, x->entry->next);
	status_set(report, STATUS_FAILED);
	return report;
}

static int run_step(struct execution *x, const cJSON *step, cJSON *report)
{
	int64_t started = clock_ms();
	int outcome = run_commands(x, step, report);

	if (outcome == 0) {
		json_set(report, "page", evidence_page(x));
		outcome = fail_on_surprises(x);
	}
	json_set_number(report, "ms", (double)(clock_ms() - started));
	status_set(report, outcome < 0 ? STATUS_FAILED : STATUS_PASSED);
	if (outcome < 0) {
		report = blame(x, report);
		status_set(x->entry, STATUS_FAILED);
		failure_explain(x);
		json_set(report, "page", evidence_page(x));
	} else if (text_equals(settings_text(x->settings, SETTING_SHOTS), "steps")) {
		AUTO_FREE char *name = xformat("step-%d", x->step);
		AUTO_FREE char *shot = evidence_shot(x, name);

		json_set_string(report, "shot", shot);
		json_set_string(x->result, "shot", shot);
	}
	return outcome;
}

static void run_steps(struct execution *x)
{
	cJSON *report = json_first(json_get(x->result, "steps"));

	if (run_start(x) < 0) {
		status_set(report, STATUS_FAILED);
		failure_explain(x);
		return;
	}
	JSON_EACH (step, json_get(x->test, "steps")) {
		x->step++;
		if (run_step(x, step, report) < 0)
			return;
		if (!json_first(json_get(step, "commands")))
			pass_over_empty_step(x, report);
		report = report->next;
	}
	if (text_equals(settings_text(x->settings, SETTING_SHOTS), "end")) {
		AUTO_FREE char *shot = evidence_shot(x, "end");

		json_set_string(x->result, "shot", shot);
	}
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
	};

	seed_variables(&x);
	run_steps(&x);
	json_set_number(x.result, "ms", (double)(clock_ms() - started));
	memory_end(&x);
	result_finish(&x);
	*wrote = x.wrote || x.journal.wrote;
	failure_clear(&x);
	review_release(&x);
	cJSON_Delete(x.matches_before);
	visitors_end(&x);
	journal_release(&x.journal);
	reply_release(&x.reply);
	cJSON_Delete(x.request_values);
	cJSON_Delete(x.pictures);
	cJSON_Delete(x.resumed_request);
	secrets_keep(stage, &x.mask);
	mask_release(&x.mask);
	cJSON_Delete(x.variables.values);
	cJSON_Delete(x.command);
	return x.result;
}
