#include "run/steps.h"

#include "core/base/interrupt.h"
#include "run/blank.h"
#include "run/dispatch.h"
#include "run/evidence/evidence.h"
#include "run/evidence/inventory.h"
#include "run/evidence/moments.h"
#include "run/failure.h"
#include "run/network/network.h"
#include "run/recall/gate.h"
#include "run/recall/memory.h"
#include "run/settling/turn.h"
#include "run/snapshot/snapshot.h"
#include "run/visitors/session.h"
#include "run/visitors/visitor.h"

static int run_setup(struct execution *x)
{
	const cJSON *start = x->written;

	JSON_EACH (command, json_get(x->test, "setup")) {
		x->written = command;
		if (command_run(x) < 0)
			return -1;
	}
	x->written = start;
	return 0;
}

static int run_start(struct execution *x)
{
	AUTO_JSON cJSON *entry = cJSON_CreateObject();
	struct error err = {0};

	x->entry = entry;
	int outcome = gateway_open(&x->gateway, x->settings, &x->mask, &err) < 0
			      ? fail_with_error(x, &err)
			      : visitors_begin(x);
	if (outcome == 0)
		outcome = turns_begin(x);
	if (outcome == 0)
		outcome = memory_begin(x);
	if (outcome == 0)
		outcome = run_setup(x);
	if (outcome == 0 && json_get(x->test, "start"))
		outcome = command_run(x);
	if (outcome == 0 && x->visited_blank)
		x->browser->can->forget_history(x->browser, x->visitor->tab);
	if (outcome == 0)
		session_visitor_save(x);
	if (outcome == 0)
		json_set(x->result, "start_page",
			 evidence_page(x, json_first(json_get(x->test, "steps"))));
	x->entry = NULL;
	return outcome;
}

int steps_begin(struct execution *x)
{
	return fail_on_unset_environment(x) < 0 ? -1 : run_start(x);
}

int steps_rest(struct execution *x)
{
	if (turn_rest(x) < 0)
		return -1;
	return gate_close(x) < 0 ? -1 : fail_on_surprises(x);
}

int steps_conclude(struct execution *x, bool is_last)
{
	if (turn_finish(x) < 0 || (!x->cleaning_up && gates_finish(x) < 0))
		return -1;
	return !is_last || x->cleaning_up ? 0 : mocks_finish(x);
}

static int run_commands(struct execution *x, const cJSON *step, cJSON *report)
{
	cJSON *entry = json_first(json_get(report, "commands"));

	x->position = 0;
	JSON_EACH (command, json_get(step, "commands")) {
		x->position++;
		x->written = command;
		x->entry = entry;
		snapshot_take_before(x);
		if (command_run(x) < 0)
			return -1;
		snapshot_take_after(x);
		session_visitor_save(x);
		entry = entry->next;
	}
	/* What the test itself did is judged before `finally` can change the page. */
	if (step->next && !json_bool(step->next, "finally"))
		return 0;
	if (steps_conclude(x, !step->next) < 0)
		return -1;
	if (!json_bool(step, "finally"))
		inventory_take_end(x);
	return 0;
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

bool steps_blame(struct execution *x)
{
	bool skips_rest = x->blamed.entry || gates_blame(x);

	if (!x->blamed.entry)
		return false;
	x->step = x->blamed.step;
	x->written = x->blamed.written;
	x->entry = x->blamed.entry;
	return skips_rest;
}

/* Returns the report of the step that has failed. */
static cJSON *blame(struct execution *x, cJSON *report)
{
	bool skips_rest = steps_blame(x);

	if (!x->blamed.entry)
		return report;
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
		json_set(report, "page", evidence_page(x, step->next));
		if (!step->next)
			moment_take_end(x, json_get(report, "page"));
		outcome = fail_on_surprises(x);
	}
	json_set_number(report, "ms", (double)(clock_ms() - started));
	status_set(report, outcome < 0 ? STATUS_FAILED : STATUS_PASSED);
	if (outcome < 0) {
		report = blame(x, report);
		status_set(x->entry, STATUS_FAILED);
		failure_explain(x);
		json_set(report, "page", evidence_page(x, NULL));
	} else if (text_equals(settings_text(x->settings, SETTING_SHOTS), "steps")) {
		AUTO_FREE char *name = xformat("step-%d", x->step);
		AUTO_FREE char *shot = evidence_shot(x, name);

		json_set_string(report, "shot", shot);
		json_set_string(x->result, "shot", shot);
	}
	return outcome;
}

void steps_forgive(struct execution *x)
{
	failure_clear(x);
	turns_forget(x);
	x->blamed = (struct place){0};
	x->journal.overflowed = false;
	x->excused_errors = cJSON_GetArraySize(json_get(x->journal.entries, "errors"));
	json_free_indirect(&x->journal.unannounced);
	json_free_indirect(&x->journal.announced);
	if (x->memory)
		x->memory->open_gate = NULL;
}

static void clean_up(struct execution *x, const cJSON *step, cJSON *report)
{
	cJSON *first_failure = json_steal(&x->failure);
	int64_t started = clock_ms();
	bool interrupted = interrupt_set_aside();

	steps_forgive(x);
	x->cleaning_up = true;
	x->step = cJSON_GetArraySize(json_get(x->test, "steps"));
	int outcome = run_commands(x, step, report);
	json_set_number(report, "ms", (double)(clock_ms() - started));
	status_set(report, outcome < 0 ? STATUS_FAILED : STATUS_PASSED);
	if (outcome < 0) {
		AUTO_FREE char *note =
			xformat("Cleaning up failed too, at line %d: %s.",
				json_int(x->written, "line", 0), json_text(x->failure, "message"));

		json_append(x->result, "notes", cJSON_CreateString(note));
	}
	failure_clear(x);
	x->failure = first_failure;
	if (interrupted)
		interrupt_restore();
}

static cJSON *last_of(const cJSON *list)
{
	return json_first(list) ? json_first(list)->prev : NULL;
}

static int run_until_failure(struct execution *x)
{
	cJSON *report = json_first(json_get(x->result, "steps"));

	if (steps_begin(x) < 0) {
		status_set(x->step ? cJSON_GetArrayItem(json_get(x->result, "steps"), x->step - 1)
				   : report,
			   STATUS_FAILED);
		failure_explain(x);
		return -1;
	}
	JSON_EACH (step, json_get(x->test, "steps")) {
		x->step++;
		x->reached_finally = json_bool(step, "finally") && !interrupt_pending();
		if (run_step(x, step, report) < 0)
			return -1;
		if (!json_first(json_get(step, "commands")))
			pass_over_empty_step(x, report);
		report = report->next;
	}
	return 0;
}

void steps_run(struct execution *x)
{
	const cJSON *last = last_of(json_get(x->test, "steps"));

	if (x->stage->conduct) {
		x->stage->conduct(x);
	} else if (run_until_failure(x) < 0) {
		if (json_bool(last, "finally") && !x->reached_finally && x->visitor &&
		    !x->browser->lost)
			clean_up(x, last, last_of(json_get(x->result, "steps")));
	} else if (text_equals(settings_text(x->settings, SETTING_SHOTS), "end")) {
		AUTO_FREE char *shot = evidence_shot(x, "end");

		json_set_string(x->result, "shot", shot);
	}
}
