/* Running a program to its end, within limits of time and output. */
#include "core/base/spawn.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/param.h>
#include <unistd.h>

#include "core/base/descriptor.h"
#include "core/base/file.h"
#include "core/base/interrupt.h"
#include "core/base/platform.h"

/* A file, so that the child reads it at its own pace, and nothing can block. */
static int input_file(const char *input)
{
	int fd = platform_nameless_file();

	if (fd >= 0 && (fd_write_all(fd, input, strlen(input)) < 0 || lseek(fd, 0, SEEK_SET) < 0))
		close_indirect(&fd);
	return fd;
}

static void drain(struct pollfd *source, struct buf *into)
{
	if (source->revents && buf_read(into, source->fd) <= 0)
		source->fd = -1;
}

static void collect(const int fds[2], struct heeding *heeding, int64_t deadline, size_t limit,
		    struct spawn_output *output)
{
	struct pollfd sources[] = {{fds[0], POLLIN, 0},
				   {fds[1], POLLIN, 0},
				   {interrupt_fd(), POLLIN, 0},
				   {-1, POLLIN, 0}};

	while (sources[0].fd >= 0 || sources[1].fd >= 0) {
		bool watched = heeding && heeding->watch;
		int wait = watched ? MIN(heeding->watch_ms, clock_left(deadline))
				   : clock_left(deadline);

		sources[3].fd = heeding ? heeding->fd : -1;
		if (poll(sources, COUNT_OF(sources), wait) < 0 && errno == EINTR)
			continue;
		drain(&sources[0], &output->out);
		drain(&sources[1], &output->err);
		output->too_long = output->out.length + output->err.length > limit;
		output->timed_out = clock_left(deadline) == 0 || sources[2].revents ||
				    (heeding && sources[3].revents && heeding->hear(heeding));
		if (output->too_long || output->timed_out)
			return;
		if (watched)
			heeding->watch(heeding, output);
	}
}

static pid_t start_piped(struct spawn *child, int *out, int *errors, struct error *err)
{
	int out_pipe[2] = {-1, -1};
	int error_pipe[2] = {-1, -1};
	pid_t pid = -1;

	if (child->fds[0] < 0 || fd_pipe(out_pipe) < 0 || fd_pipe(error_pipe) < 0) {
		error_system(err, EXIT_OUTSIDE, "cannot start '%s'", child->argv[0]);
	} else {
		child->fds[1] = out_pipe[1];
		child->fds[2] = error_pipe[1];
		pid = spawn_start(child, err);
	}
	close_indirect(&out_pipe[1]);
	close_indirect(&error_pipe[1]);
	*out = out_pipe[0];
	*errors = error_pipe[0];
	return pid;
}

int spawn_capture(const struct spawn *spawn, const char *input, int64_t deadline, size_t limit,
		  struct spawn_output *output, struct error *err)
{
	AUTO_CLOSE int in = input_file(input ? input : "");
	AUTO_CLOSE int out = -1;
	AUTO_CLOSE int errors = -1;
	struct spawn child = *spawn;

	*output = (struct spawn_output){0};
	child.fds[0] = in;
	child.fd_count = 3;
	child.own_session = true;
	if (!child.death_signal)
		child.death_signal = SIGKILL;
	pid_t pid = start_piped(&child, &out, &errors, err);
	if (pid < 0)
		return -1;
	collect((int[]){out, errors}, spawn->heeding, deadline, limit, output);
	if (!output->too_long && !output->timed_out)
		output->timed_out = !spawn_ends_by(pid, deadline);
	if (output->too_long || output->timed_out)
		kill(-pid, SIGKILL);
	output->status = spawn_wait(pid);
	return 0;
}

void spawn_output_release(struct spawn_output *output)
{
	buf_release(&output->out);
	buf_release(&output->err);
}
