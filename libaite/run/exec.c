#include "run/exec.h"

#include <sys/param.h>
#include <unistd.h>

#include "core/base/interrupt.h"
#include "core/stream/audit.h"
#include "run/jobs.h"
#include "run/run.h"

struct exec {
	cJSON *run;
	bool opened;
	struct jobs jobs;
	struct audit input;
	struct audit output;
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

static int take(struct exec *exec, const cJSON *record, struct error *err)
{
	bool opens = record_is(record, "parse");

	audit_note(&exec->input, record);
	if (open_run(exec, opens ? json_string(record, "shard") : NULL, err) < 0)
		return -1;
	if (record_is(record, "test"))
		return jobs_submit(&exec->jobs, record, err);
	if (opens || record_is(record, "parsed"))
		return 0;
	return record_write(STDOUT_FILENO, record, err);
}

static int take_all(struct exec *exec, struct error *err)
{
	struct record_reader reader = {.fd = STDIN_FILENO};
	int outcome = 1;

	while (outcome > 0 && !interrupt_pending()) {
		AUTO_JSON cJSON *record = NULL;

		if (!record_buffered(&reader) && jobs_wait(&exec->jobs, STDIN_FILENO, err) < 0)
			outcome = -1;
		else if ((outcome = record_read(&reader, &record, err)) > 0)
			outcome = take(exec, record, err) < 0 ? -1 : 1;
	}
	record_reader_release(&reader);
	/* Whatever went wrong, results that are under way are not lost. */
	struct error later = {0};
	if (jobs_wait(&exec->jobs, -1, outcome < 0 ? &later : err) < 0 || outcome < 0)
		return -1;
	if (interrupt_pending())
		return error_set(err, EXIT_OUTSIDE, "interrupted");
	return audit_check_whole(&exec->input, err);
}

static int close_run(struct exec *exec, struct error *err)
{
	cJSON *end = record_new("end");

	json_set_string(end, "run", json_text(exec->run, "run"));
	json_set_number(end, "passed", exec->output.passed);
	json_set_number(end, "failed", exec->output.failed);
	json_set_number(end, "skipped", exec->output.skipped);
	return emit(end, exec, err);
}

static int check_settings(const struct settings *settings, struct error *err)
{
	bool attaches = settings_text(settings, SETTING_ATTACH) != NULL;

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
	struct exec exec = {0};

	interrupt_follow_wrapper();
	interrupt_follow_reader();
	if (check_settings(settings, err) < 0 || !(exec.run = run_begin(settings, err)))
		return -1;
	jobs_begin(&exec.jobs, settings, exec.run, emit, &exec);
	int code = take_all(&exec, err);
	if (code == 0 && (open_run(&exec, NULL, err) < 0 || close_run(&exec, err) < 0))
		code = -1;
	if (code == 0)
		code = (int)MAX(audit_exit_code(&exec.output), exec.input.worst_error);
	jobs_release(&exec.jobs);
	audit_release(&exec.input);
	audit_release(&exec.output);
	cJSON_Delete(exec.run);
	return code;
}
