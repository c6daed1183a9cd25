/* `json:` checks: a jq filter, in a child with no environment and limits on time and memory. */
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

#include "core/base/descriptor.h"
#include "core/base/file.h"
#include "core/base/interrupt.h"
#include "core/base/platform.h"
#include "core/base/spawn.h"
#include "run/outside/failure.h"
#include "run/outside/jq_filter.h"
#include "run/outside/json_source.h"

enum {
	MAX_MEMORY_MIB = 512,
	LEAST_MS = 2000, /* a check's last poll starts with no time left */
};

static void limit_memory(void)
{
	platform_limit_growth((size_t)MAX_MEMORY_MIB << 20);
	setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
}

static _Noreturn void be_the_child(const char *filter, const struct buf *body, int out)
{
	struct buf text = {0};

	platform_die_with_parent(SIGKILL);
	dup2(out, STDOUT_FILENO);
	dup2(open("/dev/null", O_RDWR), STDIN_FILENO);
	dup2(STDIN_FILENO, STDERR_FILENO);
	platform_close_from(STDERR_FILENO + 1);
	environ = (char *[]){NULL};
	limit_memory();
	int outcome = (int)jq_filter_run(filter, body, &text);
	_exit(fd_write_all(STDOUT_FILENO, text.data, text.length) < 0 ? EXIT_OUTSIDE : outcome);
}

/* False at the deadline or on an interrupt. */
static bool read_to_end(int fd, int64_t deadline, struct buf *text)
{
	struct pollfd sources[] = {{fd, POLLIN, 0}, {interrupt_fd(), POLLIN, 0}};

	for (;;) {
		int ready = poll(sources, COUNT_OF(sources), clock_left(deadline));

		if (ready < 0 && errno == EINTR)
			continue;
		if (ready <= 0 || sources[1].revents)
			return false;
		if (buf_read(text, fd) <= 0)
			return true;
	}
}

static int run_in_child(const struct outside *outside, const char *filter, const struct buf *body,
			struct buf *text, struct error *err)
{
	int64_t least = clock_ms() + LEAST_MS;
	int ends[2];

	if (fd_pipe(ends) < 0)
		return error_system(err, EXIT_OUTSIDE, "cannot start jq");
	AUTO_CLOSE int output = ends[0];
	pid_t pid = fork();
	if (pid == 0)
		be_the_child(filter, body, ends[1]);
	close(ends[1]);
	if (pid < 0)
		return error_system(err, EXIT_OUTSIDE, "cannot start jq");
	bool ended =
		read_to_end(output, outside->deadline > least ? outside->deadline : least, text);
	if (!ended)
		kill(pid, SIGKILL);
	int outcome = spawn_wait(pid);
	if (!ended)
		return outside_found(outside, err, "a jq filter that did not finish in time");
	if (outcome == FILTER_MALFORMED)
		return outside_wrong(outside, err, "E003", "the filter is not jq: %s",
				     buf_text(text));
	if (outcome == FILTER_NO_VALUE)
		return outside_found(outside, err, "%s", buf_text(text));
	if (outcome != FILTER_VALUE)
		return outside_found(outside, err,
				     "a jq filter that crashed, or needed more than %d MiB",
				     MAX_MEMORY_MIB);
	return 0;
}

char *outside_json(const struct outside *outside, const char *filter, const struct buf *body,
		   struct error *err)
{
	AUTO_FREE char *expanded = json_source_expand(outside->variables, filter, err);
	AUTO_BUF struct buf text = {0};

	if (!expanded || run_in_child(outside, expanded, body, &text, err) < 0)
		return NULL;
	return buf_detach(&text);
}
