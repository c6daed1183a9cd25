#include "run/suite/jobs.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/param.h>
#include <unistd.h>

#include "core/base/descriptor.h"
#include "core/base/interrupt.h"
#include "core/base/platform.h"
#include "core/base/spawn.h"
#include "run/evidence/result.h"
#include "run/suite/retry.h"

enum {
	/* A Chrome with a real app's page, and some to spare. */
	JOB_BYTES = 1 << 30
};

static int count_jobs(const struct settings *settings)
{
	int asked = (int)settings_number(settings, SETTING_JOBS);

	if (asked)
		return asked;
	if (settings_text(settings, SETTING_ATTACH) || settings_flag(settings, SETTING_KEEP_OPEN))
		return 1;
	return (int)MIN(platform_cores(), platform_memory() / JOB_BYTES);
}

void jobs_begin(struct jobs *jobs, const struct settings *settings, const cJSON *run,
		record_sink *sink, void *arg)
{
	int count = count_jobs(settings);

	*jobs = (struct jobs){
		.stage = {.settings = settings, .run = run}, .sink = sink, .arg = arg};
	if (count < 2)
		return;
	jobs->count = count;
	jobs->workers = xcalloc((size_t)count, sizeof(*jobs->workers));
}

/* A picture that could not be written turns the run red, though its test keeps its result. */
static int run_here(struct stage *stage, const cJSON *test, record_sink *sink, void *arg,
		    struct error *err)
{
	cJSON *result = run_test(stage, test);

	if (stage->disk.exit && sink(record_from_error("aite-exec", &stage->disk), arg, err) < 0) {
		cJSON_Delete(result);
		return -1;
	}
	stage->disk = (struct error){0};
	return sink(result, arg, err);
}

static int send_to_parent(cJSON *record, void *arg, struct error *err)
{
	AUTO_JSON cJSON *owned = record;

	return record_write(*(int *)arg, owned, err);
}

static void work(struct stage *stage, int tests, int results)
{
	struct record_reader reader = {.fd = tests};
	struct error err = {0};

	interrupt_after_fork();
	platform_die_with_parent(SIGTERM);
	for (bool going = true; going && !interrupt_pending();) {
		AUTO_JSON cJSON *test = NULL;

		going = record_read(&reader, &test, &err) > 0 &&
			run_here(stage, test, send_to_parent, &results, &err) == 0;
	}
	stage_release(stage);
	_exit(0);
}

static int start_worker(struct jobs *jobs, struct worker *worker, struct error *err)
{
	int tests[2];
	int results[2];

	if (fd_pipe(tests) < 0 || fd_pipe(results) < 0)
		return error_system(err, EXIT_OUTSIDE, "cannot start a worker");
	pid_t pid = fork();
	if (pid == 0) {
		/* Other workers must see their own pipes close. */
		for (int i = 0; i < jobs->count; i++) {
			if (jobs->workers[i].pid) {
				close(jobs->workers[i].tests);
				close(jobs->workers[i].records.fd);
			}
		}
		close(tests[1]);
		close(results[0]);
		dup2(STDERR_FILENO, STDOUT_FILENO);
		work(&jobs->stage, tests[0], results[1]);
	}
	close(tests[0]);
	close(results[1]);
	*worker = (struct worker){
		.pid = pid > 0 ? pid : 0, .tests = tests[1], .records.fd = results[0]};
	return pid < 0 ? error_system(err, EXIT_OUTSIDE, "cannot start a worker") : 0;
}

static void stop_worker(struct worker *worker)
{
	if (!worker->pid)
		return;
	close_indirect(&worker->tests);
	close_indirect(&worker->records.fd);
	if (worker->test)
		kill(worker->pid, SIGTERM);
	spawn_wait(worker->pid);
	record_reader_release(&worker->records);
	cJSON_Delete(worker->test);
	*worker = (struct worker){0};
}

static int hear_worker(struct jobs *jobs, struct worker *worker, struct error *err)
{
	struct error why = {0};
	cJSON *record = NULL;

	if (record_read(&worker->records, &record, &why) <= 0) {
		error_set(&why, EXIT_OUTSIDE, "the worker that ran this test died");
		record = result_unrun(&jobs->stage, worker->test, &why);
		stop_worker(worker);
	}
	if (record_is(record, "result"))
		json_free_indirect(&worker->test);
	return jobs->sink(record, jobs->arg, err);
}

/* Returns 1 after passing a record on, and 0 when `fd` can be read or no worker is busy. */
static int hear_any(struct jobs *jobs, int fd, struct error *err)
{
	AUTO_FREE struct pollfd *waits = xcalloc((size_t)jobs->count + 1, sizeof(*waits));
	bool busy = false;

	for (int i = 0; i < jobs->count; i++) {
		struct worker *worker = &jobs->workers[i];

		if (worker->test && record_buffered(&worker->records))
			return hear_worker(jobs, worker, err) < 0 ? -1 : 1;
		waits[i] = (struct pollfd){worker->test ? worker->records.fd : -1, POLLIN, 0};
		busy |= worker->test != NULL;
	}
	waits[jobs->count] = (struct pollfd){fd, POLLIN, 0};
	if (!busy)
		return 0;
	poll(waits, (nfds_t)jobs->count + 1, -1);
	for (int i = 0; i < jobs->count; i++) {
		if (waits[i].revents)
			return hear_worker(jobs, &jobs->workers[i], err) < 0 ? -1 : 1;
	}
	return waits[jobs->count].revents ? 0 : 1;
}

int jobs_wait(struct jobs *jobs, int fd, struct error *err)
{
	int heard = 1;

	while (heard > 0)
		heard = hear_any(jobs, fd, err);
	return heard;
}

static struct worker *idle_worker(const struct jobs *jobs)
{
	for (int i = 0; i < jobs->count; i++) {
		if (!jobs->workers[i].test)
			return &jobs->workers[i];
	}
	return NULL;
}

int jobs_submit(struct jobs *jobs, const cJSON *test, struct error *err)
{
	struct worker *worker;
	struct error died;

	if (!jobs->count)
		return run_here(&jobs->stage, test, jobs->sink, jobs->arg, err);
	while (!(worker = idle_worker(jobs))) {
		if (hear_any(jobs, -1, err) < 0)
			return -1;
	}
	if (interrupt_pending())
		return 0;
	if (!worker->pid && start_worker(jobs, worker, err) < 0)
		return -1;
	worker->test = json_copy(test);
	record_write(worker->tests, test, &died); /* reading its answer will say so */
	return 0;
}

void jobs_release(struct jobs *jobs)
{
	/* All at once, so that their Chromes end side by side. */
	for (int i = 0; i < jobs->count; i++) {
		if (jobs->workers[i].pid)
			close_indirect(&jobs->workers[i].tests);
	}
	for (int i = 0; i < jobs->count; i++)
		stop_worker(&jobs->workers[i]);
	free(jobs->workers);
	stage_release(&jobs->stage);
}
