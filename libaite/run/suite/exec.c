#include "run/suite/exec.h"

#include <sys/param.h>
#include <unistd.h>

#include "core/base/file.h"
#include "core/base/interrupt.h"
#include "core/stream/audit.h"
#include "run/secrets.h"
#include "run/suite/app.h"
#include "run/suite/jobs.h"
#include "run/suite/run.h"

struct exec {
	cJSON *run;
	bool opened;
	char *split; /* how aite-select divided the suite between shards */
	struct jobs jobs;
	struct audit input;
	struct audit output;
	int held; /* a file of the records that were read ahead for their secrets, or -1 */
	bool holding;
	struct gateway gateway;
	struct app app;
	bool app_tried;
};

enum {
	/* A writer that is silent for so long may be waiting for results. */
	LULL_MS = 300
};

static int emit(cJSON *record, void *arg, struct error *err)
{
	AUTO_JSON cJSON *owned = record;
	struct exec *exec = arg;

	audit_note(&exec->output, owned);
	return record_write(STDOUT_FILENO, owned, err);
}

static int open_run(struct exec *exec, const char *shard, struct error *err)
{
	if (exec->opened)
		return 0;
	cJSON *opening = record_new("run");
	exec->opened = true;
	json_merge(opening, exec->run);
	json_set(opening, "root", NULL);
	json_set_string(opening, "shard", shard);
	return emit(opening, exec, err);
}

static int start_app(struct exec *exec, struct error *err)
{
	struct stage *stage = &exec->jobs.stage;
	bool tried = exec->app_tried;

	exec->app_tried = true;
	if (tried || app_start(&exec->app, stage->settings, &exec->gateway, err) == 0)
		return 0;
	AUTO_FREE char *masked = mask_text(&stage->secrets, err->text);
	return error_set(err, err->exit, "%s", masked);
}

static int take(struct exec *exec, const cJSON *record, struct error *err)
{
	bool opens = record_is(record, "parse");

	audit_note(&exec->input, record);
	if (open_run(exec, opens ? json_string(record, "shard") : NULL, err) < 0)
		return -1;
	if (record_is(record, "test"))
		return start_app(exec, err) < 0 ? -1 : jobs_submit(&exec->jobs, record, err);
	if (record_is(record, "parsed"))
		replace_string(&exec->split, json_string(record, "split"));
	if (opens || record_is(record, "parsed"))
		return 0;
	return record_write(STDOUT_FILENO, record, err);
}

static int take_held(struct exec *exec, struct error *err)
{
	AUTO_CLOSE int held = exec->held;
	struct record_reader reader = {.fd = held};
	int outcome = held >= 0;

	exec->held = -1;
	exec->holding = false;
	lseek(held, 0, SEEK_SET);
	while (outcome > 0 && !interrupt_pending()) {
		AUTO_JSON cJSON *record = NULL;

		if ((outcome = record_read(&reader, &record, err)) > 0)
			outcome = take(exec, record, err) < 0 ? -1 : 1;
	}
	record_reader_release(&reader);
	return MIN(outcome, 0);
}

/* On disk, so that memory does not grow with the suite. */
static int hold(struct exec *exec, const cJSON *record, struct error *err)
{
	if (exec->held < 0 && (exec->held = file_open_temporary(err)) < 0)
		return -1;
	if (record_write(exec->held, record, err) == 0)
		return 0;
	close_indirect(&exec->held);
	return error_prefix(err, "cannot keep the list of tests under TMPDIR");
}

/* From `parse` to `parsed`, tests wait until the secrets of all of them are known. */
static int receive(struct exec *exec, const cJSON *record, struct error *err)
{
	if (!exec->holding) {
		exec->holding = record_is(record, "parse");
		return take(exec, record, err);
	}
	if (hold(exec, record, err) < 0)
		return -1;
	if (record_is(record, "test"))
		secrets_foresee(&exec->jobs.stage, record);
	return record_is(record, "parsed") ? take_held(exec, err) : 0;
}

static int await_input(struct exec *exec, struct error *err)
{
	struct pollfd input = {STDIN_FILENO, POLLIN, 0};

	if (exec->held >= 0 && poll(&input, 1, LULL_MS) <= 0 && take_held(exec, err) < 0)
		return -1;
	return jobs_wait(&exec->jobs, STDIN_FILENO, err);
}

static int take_all(struct exec *exec, struct error *err)
{
	struct record_reader reader = {.fd = STDIN_FILENO};
	struct error later = {0};
	int outcome = 1;

	while (outcome > 0 && !interrupt_pending()) {
		AUTO_JSON cJSON *record = NULL;

		if (!record_buffered(&reader) && await_input(exec, err) < 0)
			outcome = -1;
		else if ((outcome = record_read(&reader, &record, err)) > 0)
			outcome = receive(exec, record, err) < 0 ? -1 : 1;
	}
	if (take_held(exec, outcome < 0 ? &later : err) < 0)
		outcome = -1;
	record_reader_release(&reader);
	/* Whatever went wrong, results that are under way are not lost. */
	if (jobs_wait(&exec->jobs, -1, outcome < 0 ? &later : err) < 0 || outcome < 0)
		return -1;
	if (interrupt_pending())
		return error_set(err, EXIT_OUTSIDE, "interrupted");
	return audit_check_whole(&exec->input, err);
}

static int tell_of_app(struct exec *exec, struct error *err)
{
	AUTO_FREE char *output = app_output(&exec->app, &exec->jobs.stage.secrets);

	if (!output)
		return 0;
	cJSON *record = record_new("served");
	json_set_string(record, "run", json_text(exec->run, "run"));
	json_set_string(record, "output", output);
	return emit(record, exec, err);
}

static int close_run(struct exec *exec, struct error *err)
{
	cJSON *end = record_new("end");

	json_set_string(end, "run", json_text(exec->run, "run"));
	json_set_number(end, "passed", exec->output.passed);
	json_set_number(end, "failed", exec->output.failed);
	json_set_number(end, "skipped", exec->output.skipped);
	json_set(end, "unchanged", exec->input.unchanged ? cJSON_CreateTrue() : NULL);
	json_set(end, "none_failed", exec->input.none_failed ? cJSON_CreateTrue() : NULL);
	json_set_string(end, "split", exec->split);
	return emit(end, exec, err);
}

static int check_settings(const struct settings *settings, struct error *err)
{
	bool attaches = settings_text(settings, SETTING_ATTACH) != NULL;

	if (settings_text(settings, SETTING_TRUST) &&
	    !file_exists(settings_text(settings, SETTING_TRUST)))
		return error_set(err, EXIT_INVALID, "--trust: there is no file '%s'",
				 settings_text(settings, SETTING_TRUST));
	if (settings_flag(settings, SETTING_RESUME) && !attaches)
		return error_set(err, EXIT_INVALID, "--resume needs --attach");
	if (settings_number(settings, SETTING_JOBS) > 1 &&
	    (attaches || settings_flag(settings, SETTING_KEEP_OPEN)))
		return error_set(err, EXIT_INVALID,
				 "--attach and --keep-open use one browser, so --jobs must be 1");
	return 0;
}

int exec_stream(const struct settings *settings, struct error *err)
{
	struct exec exec = {.held = -1};

	interrupt_follow_wrapper();
	interrupt_follow_reader();
	if (check_settings(settings, err) < 0 || !(exec.run = run_begin(settings, err)))
		return -1;
	jobs_begin(&exec.jobs, settings, exec.run, emit, &exec);
	int code = gateway_open(&exec.gateway, settings, &exec.jobs.stage.secrets, err);
	if (code == 0)
		code = take_all(&exec, err);
	if (tell_of_app(&exec, code < 0 ? &(struct error){0} : err) < 0)
		code = -1;
	if (code == 0 && (open_run(&exec, NULL, err) < 0 || close_run(&exec, err) < 0))
		code = -1;
	if (code == 0)
		code = (int)MAX(audit_exit_code(&exec.output), exec.input.worst_error);
	jobs_release(&exec.jobs);
	app_stop(&exec.app);
	gateway_release(&exec.gateway);
	audit_release(&exec.input);
	audit_release(&exec.output);
	cJSON_Delete(exec.run);
	free(exec.split);
	return code;
}
