#include "core/base/interrupt.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/base/base.h"

/* Process-wide, as signals are. */
static volatile sig_atomic_t caught;
static int signalled = -1;
static int causes = -1;
static int causes_aside = -1;
static int caught_aside;

static void on_signal(int number)
{
	int saved = errno;

	caught = number;
	eventfd_write(signalled, 1); // NOLINT(bugprone-signal-handler): it is one write(2)
	errno = saved;
}

static void add_cause(int fd, uint32_t events)
{
	struct epoll_event event = {.events = events};

	epoll_ctl(causes, EPOLL_CTL_ADD, fd, &event);
}

void interrupt_catch(void)
{
	struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};

	if (causes >= 0)
		return;
	causes = epoll_create1(EPOLL_CLOEXEC);
	signalled = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
	add_cause(signalled, EPOLLIN);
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
	if (fd > STDERR_FILENO && fstat(fd, &info) == 0 && S_ISFIFO(info.st_mode))
		add_cause(fd, EPOLLIN);
}

void interrupt_follow_reader(void)
{
	struct stat info;

	interrupt_catch();
	if (fstat(STDOUT_FILENO, &info) == 0 && S_ISFIFO(info.st_mode))
		add_cause(STDOUT_FILENO, EPOLLERR);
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
	eventfd_t count;

	if (!interrupt_pending())
		return false;
	causes_aside = causes;
	caught_aside = caught;
	caught = 0;
	eventfd_read(signalled, &count);
	causes = epoll_create1(EPOLL_CLOEXEC);
	add_cause(signalled, EPOLLIN);
	return true;
}

void interrupt_restore(void)
{
	close(causes);
	causes = causes_aside;
	caught = caught_aside;
	eventfd_write(signalled, 1);
}
