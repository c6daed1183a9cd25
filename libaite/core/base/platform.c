#include "core/base/platform.h"

#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

#include "core/base/descriptor.h"
#include "core/base/file.h"

static bool is_set(const char *variable)
{
	const char *value = getenv(variable);

	return value && *value;
}

#if defined(__linux__)

#include <sched.h>
#include <sys/epoll.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>

/* Leaves `text` empty when there is no such file. */
static void read_kernel_file(const char *path, struct buf *text)
{
	AUTO_CLOSE int fd = open(path, O_RDONLY | O_CLOEXEC);

	while (fd >= 0 && buf_read(text, fd) > 0)
		continue;
}

void platform_die_with_parent(int signal)
{
	prctl(PR_SET_PDEATHSIG, signal);
}

void platform_adopt_orphans(void)
{
	prctl(PR_SET_CHILD_SUBREAPER, 1);
}

void platform_signal_children(int signal)
{
	AUTO_FREE char *path = xformat("/proc/self/task/%d/children", (int)getpid());
	AUTO_BUF struct buf children = {0};
	char *rest = NULL;

	read_kernel_file(path, &children);
	for (long pid = strtol(buf_text(&children), &rest, 10); pid > 0;
	     pid = strtol(rest, &rest, 10))
		kill((pid_t)pid, signal);
}

int platform_watch_child(pid_t pid)
{
	return (int)syscall(SYS_pidfd_open, pid, 0);
}

char *platform_arguments_of(pid_t pid)
{
	AUTO_FREE char *path = xformat("/proc/%d/cmdline", (int)pid);
	AUTO_BUF struct buf line = {0};

	read_kernel_file(path, &line);
	return line.length ? text_from_bytes(line.data, line.length) : NULL;
}

void platform_limit_growth(size_t bytes)
{
	AUTO_BUF struct buf sizes = {0};

	read_kernel_file("/proc/self/statm", &sizes);
	rlim_t most = strtoull(buf_text(&sizes), NULL, 10) * getpagesize() + bytes;
	setrlimit(RLIMIT_AS, &(struct rlimit){most, most});
}

int platform_watch_open(void)
{
	return epoll_create1(EPOLL_CLOEXEC);
}

void platform_watch_input(int watch, int fd)
{
	epoll_ctl(watch, EPOLL_CTL_ADD, fd, &(struct epoll_event){.events = EPOLLIN});
}

void platform_watch_reader(int watch, int fd)
{
	epoll_ctl(watch, EPOLL_CTL_ADD, fd, &(struct epoll_event){.events = EPOLLERR});
}

void platform_close_from(int first)
{
	closefrom(first);
}

void platform_close_on_exec_from(int first)
{
	close_range(first, ~0U, CLOSE_RANGE_CLOEXEC);
}

int platform_nameless_file(void)
{
	return memfd_create("aite", MFD_CLOEXEC);
}

int platform_exchange(const char *one, const char *other)
{
	return renameat2(AT_FDCWD, one, AT_FDCWD, other, RENAME_EXCHANGE);
}

char *platform_short_path(int fd, const char *path)
{
	(void)path;
	return xformat("/proc/self/fd/%d", fd);
}

struct timespec platform_modified(const struct stat *info)
{
	return info->st_mtim;
}

char *platform_own_path(void)
{
	return realpath("/proc/self/exe", NULL);
}

bool platform_has_display(void)
{
	return is_set("DISPLAY") || is_set("WAYLAND_DISPLAY");
}

/* The number after `label` in a file of the kernel's; `otherwise` if there is none, as in "max". */
static int64_t stated_number(const char *path, const char *label, int64_t otherwise)
{
	AUTO_BUF struct buf text = {0};

	read_kernel_file(path, &text);
	const char *found = strstr(buf_text(&text), label);
	int64_t number = found ? strtoll(found + strlen(label), NULL, 10) : 0;
	return number > 0 ? number : otherwise;
}

int64_t platform_cores(void)
{
	cpu_set_t allowed;
	int64_t cores = sched_getaffinity(0, sizeof(allowed), &allowed) ? 1 : CPU_COUNT(&allowed);
	int64_t period = stated_number("/sys/fs/cgroup/cpu.max", " ", 1);
	int64_t quota = stated_number("/sys/fs/cgroup/cpu.max", "", cores * period);

	return MIN(cores, howmany(quota, period));
}

int64_t platform_memory(void)
{
	int64_t available = stated_number("/proc/meminfo", "MemAvailable:", 0) * 1024;

	return MIN(available, stated_number("/sys/fs/cgroup/memory.max", "", available));
}

#elif defined(__APPLE__)

#include <limits.h>
#include <mach-o/dyld.h>
#include <sys/event.h>

void platform_die_with_parent(int signal)
{
	(void)signal;
}

void platform_adopt_orphans(void)
{
}

void platform_signal_children(int signal)
{
	(void)signal;
}

int platform_watch_child(pid_t pid)
{
	int watch = platform_watch_open();
	struct kevent exit = {
		.ident = pid, .filter = EVFILT_PROC, .flags = EV_ADD, .fflags = NOTE_EXIT};

	if (kevent(watch, &exit, 1, NULL, 0, NULL) < 0)
		close_indirect(&watch);
	return watch;
}

char *platform_arguments_of(pid_t pid)
{
	(void)pid;
	return NULL;
}

void platform_limit_growth(size_t bytes)
{
	(void)bytes;
}

int platform_watch_open(void)
{
	return fd_private(kqueue());
}

void platform_watch_input(int watch, int fd)
{
	struct kevent input = {.ident = fd, .filter = EVFILT_READ, .flags = EV_ADD};

	kevent(watch, &input, 1, NULL, 0, NULL);
}

void platform_watch_reader(int watch, int fd)
{
	(void)watch;
	(void)fd;
}

/* The limit on descriptors can be in the millions. */
static int descriptor_count(void)
{
	int count = getdtablesize();

	return count < OPEN_MAX ? count : OPEN_MAX;
}

void platform_close_from(int first)
{
	for (int fd = descriptor_count() - 1; fd >= first; fd--)
		close(fd);
}

void platform_close_on_exec_from(int first)
{
	for (int fd = descriptor_count() - 1; fd >= first; fd--)
		fd_private(fd);
}

int platform_nameless_file(void)
{
	FILE *file = tmpfile();

	if (!file)
		return -1;
	int fd = fcntl(fileno(file), F_DUPFD_CLOEXEC, 0);
	fclose(file);
	return fd;
}

int platform_exchange(const char *one, const char *other)
{
	return renamex_np(one, other, RENAME_SWAP);
}

char *platform_short_path(int fd, const char *path)
{
	(void)fd;
	return xstrdup(path);
}

struct timespec platform_modified(const struct stat *info)
{
	return info->st_mtimespec;
}

char *platform_own_path(void)
{
	char path[PATH_MAX];
	uint32_t size = sizeof(path);

	return _NSGetExecutablePath(path, &size) == 0 ? realpath(path, NULL) : NULL;
}

/* A Mac always has its desktop, but not for a remote login or a CI job. */
bool platform_has_display(void)
{
	return !is_set("SSH_CONNECTION") && !is_set("CI");
}

int64_t platform_cores(void)
{
	return sysconf(_SC_NPROCESSORS_ONLN);
}

/* macOS keeps next to nothing free, so half of the whole is taken to be available. */
int64_t platform_memory(void)
{
	return sysconf(_SC_PHYS_PAGES) * getpagesize() / 2;
}

#else
#error "aite knows Linux and macOS"
#endif
