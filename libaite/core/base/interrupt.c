#include "core/base/interrupt.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/base/descriptor.h"
#include "core/base/platform.h"

/* Process-wide, as signals are. */
static volatile sig_atomic_t caught;
static int signalled[2] = {-1, -1};
static int lifeline = -1;
static bool follows_reader;
static int causes = -1;
static int causes_aside = -1;
static int caught_aside;

/* A pipe too full to take the byte is readable already. */
static void ring(void)
{
	ssize_t written = write(signalled[1], "", 1);

	(void)written;
}

static void on_signal(int number)
{
	int saved = errno;

	caught = number;
	ring();
	errno = saved;
}

static void watch_signals_alone(void)
{
	causes = platform_watch_open();
	platform_watch_input(causes, signalled[0]);
}

void interrupt_catch(void)
{
	struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};

	if (causes >= 0)
		return;
	fd_pipe(signalled);
	fcntl(signalled[0], F_SETFL, O_NONBLOCK);
	fcntl(signalled[1], F_SETFL, O_NONBLOCK);
	watch_signals_alone();
	sigaction(SIGINT, &action, NULL);
	sigaction(SIGTERM, &action, NULL);
	/* nohup ignores SIGHUP on purpose. */
	if (signal(SIGHUP, SIG_IGN) != SIG_IGN)
		sigaction(SIGHUP, &action, NULL);
}

void interrupt_follow_wrapper(void)
{
	const char *named = getenv("AITE_LIFELINE");
	int fd = named ? (int)strtol(named, NULL, 10) : -1;
	struct stat info;

	interrupt_catch();
	if (fd > STDERR_FILENO && fstat(fd, &info) == 0 && S_ISFIFO(info.st_mode)) {
		lifeline = fd;
		platform_watch_input(causes, lifeline);
	}
}

void interrupt_follow_reader(void)
{
	struct stat info;

	interrupt_catch();
	follows_reader = fstat(STDOUT_FILENO, &info) == 0 && S_ISFIFO(info.st_mode);
	if (follows_reader)
		platform_watch_reader(causes, STDOUT_FILENO);
}

void interrupt_after_fork(void)
{
	if (causes < 0)
		return;
	close(causes);
	watch_signals_alone();
	if (lifeline >= 0)
		platform_watch_input(causes, lifeline);
	if (follows_reader)
		platform_watch_reader(causes, STDOUT_FILENO);
}

int interrupt_fd(void)
{
	return causes;
}

bool interrupt_pending(void)
{
	struct pollfd wait = {.fd = causes, .events = POLLIN};

	return caught || poll(&wait, 1, 0) > 0;
}

int interrupt_signal(void)
{
	return caught;
}

bool interrupt_set_aside(void)
{
	char rings[64];

	if (!interrupt_pending())
		return false;
	causes_aside = causes;
	caught_aside = caught;
	caught = 0;
	while (read(signalled[0], rings, sizeof(rings)) > 0)
		continue;
	watch_signals_alone();
	return true;
}

void interrupt_restore(void)
{
	close(causes);
	causes = causes_aside;
	caught = caught_aside;
	ring();
}

void interrupt_await(void)
{
	while (!interrupt_pending())
		poll(&(struct pollfd){interrupt_fd(), POLLIN, 0}, 1, -1);
}
