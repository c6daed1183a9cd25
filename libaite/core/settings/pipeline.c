#include "core/settings/pipeline.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <unistd.h>

#include "core/base/descriptor.h"
#include "core/base/file.h"
#include "core/base/interrupt.h"
#include "core/base/spawn.h"

enum {
	PIPELINE_MAX_BYTES = 1024 * 1024,
	WIND_DOWN_MS = 10000,
};

static char *header_field(const char *script, const char *name)
{
	AUTO_FREE char *label = xformat("\n# %s: ", name);
	const char *line = strstr(script, label);

	if (!line)
		return xstrdup("");
	line += strlen(label);
	return xstrndup(line, strcspn(line, "\r\n"));
}

int pipeline_read(const char *path, struct pipeline *pipeline, struct error *err)
{
	AUTO_BUF struct buf script = {0};

	if (file_read(path, PIPELINE_MAX_BYTES, &script, err) < 0)
		return -1;
	pipeline->usage = header_field(buf_text(&script), "usage");
	pipeline->summary = header_field(buf_text(&script), "summary");
	pipeline->options = header_field(buf_text(&script), "options");
	return 0;
}

void pipeline_release(struct pipeline *pipeline)
{
	free(pipeline->usage);
	free(pipeline->summary);
	free(pipeline->options);
}

/* `running` is held open by every process of the pipeline, and so closes with the last. */
static pid_t start(const char *path, const struct settings *settings, int lifeline, int running,
		   struct error *err)
{
	AUTO_FREE char *program = path_absolute(path);
	AUTO_FREE char *resolved = settings_export(settings);
	AUTO_FREE const char **argv = xcalloc((size_t)settings->operand_count + 2, sizeof(*argv));

	argv[0] = program;
	memcpy(argv + 1, settings->operands, settings->operand_count * sizeof(*argv));
	return spawn_start(
		&(struct spawn){
			.argv = argv,
			.extra_environment = (const char *[]){resolved, "AITE_LIFELINE=3", NULL},
			.fds = {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO, lifeline, running},
			.fd_count = 5,
		},
		err);
}

static void await_end(pid_t pid, int running)
{
	struct pollfd waits[] = {{running, POLLIN, 0}, {interrupt_fd(), POLLIN, 0}};

	/* The timeout is for a program left in the background, which keeps `running` open. */
	while (!waits[0].revents && !interrupt_pending() && !spawn_ends_by(pid, 0))
		poll(waits, COUNT_OF(waits), 200);
}

/* Dies of the same signal, so that a calling shell stops too. */
static int wind_down(int running)
{
	struct pollfd wait = {running, POLLIN, 0};

	poll(&wait, 1, WIND_DOWN_MS);
	if (interrupt_signal()) {
		signal(interrupt_signal(), SIG_DFL);
		raise(interrupt_signal());
	}
	return EXIT_OUTSIDE;
}

int pipeline_run(const char *path, const struct settings *settings, struct error *err)
{
	int lifeline[2];
	int running[2];

	if (fd_pipe(lifeline) < 0 || fd_pipe(running) < 0)
		return error_system(err, EXIT_OUTSIDE, "cannot make a pipe");
	interrupt_follow_wrapper();
	pid_t pid = start(path, settings, lifeline[0], running[1], err);
	close(lifeline[0]);
	close(running[1]);
	if (pid > 0)
		await_end(pid, running[0]);
	close(lifeline[1]);
	int code = -1;
	if (pid > 0)
		code = interrupt_pending() ? wind_down(running[0]) : spawn_wait(pid);
	close(running[0]);
	/* The shell reports a last filter that was killed as 128 + the signal. */
	return code > EXIT_OUTSIDE ? EXIT_OUTSIDE : code;
}
