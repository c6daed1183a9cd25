#include "core/base/spawn.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/base/descriptor.h"
#include "core/base/file.h"
#include "core/base/platform.h"

static const char harmless_variables[] =
	"PATH HOME USER LOGNAME LANG LANGUAGE TZ TMPDIR TERM DISPLAY XAUTHORITY WAYLAND_DISPLAY "
	"XDG_RUNTIME_DIR XDG_CONFIG_HOME XDG_CACHE_HOME XDG_DATA_HOME XDG_DATA_DIRS "
	"XDG_SESSION_TYPE FONTCONFIG_FILE FONTCONFIG_PATH SSL_CERT_FILE SSL_CERT_DIR "
	"CHROME_DEVEL_SANDBOX "
	"http_proxy https_proxy no_proxy HTTP_PROXY HTTPS_PROXY NO_PROXY";

static void scrub_environment(void)
{
	size_t kept = 0;

	for (char **entry = environ; *entry; entry++) {
		AUTO_FREE char *name = xstrndup(*entry, strcspn(*entry, "="));

		if (text_has_word(harmless_variables, name) || text_starts(name, "LC_"))
			environ[kept++] = *entry;
	}
	environ[kept] = NULL;
}

/* Through high copies first, since a source may have the number of another's destination. */
static void arrange_descriptors(const struct spawn *spawn)
{
	int copies[SPAWN_MAX_FDS];
	int count = spawn->fd_count;

	for (int i = 0; i < count; i++) {
		int fd = spawn->fds[i] >= 0 ? spawn->fds[i] : open("/dev/null", O_RDWR | O_CLOEXEC);

		copies[i] = fcntl(fd, F_DUPFD_CLOEXEC, SPAWN_MAX_FDS);
	}
	for (int i = 0; i < count; i++)
		dup2(copies[i], i);
	platform_close_on_exec_from(count > 3 ? count : 3);
}

/* Returns only if the program cannot be started. */
static void become(const struct spawn *spawn)
{
	signal(SIGPIPE, SIG_DFL);
	if (spawn->own_session)
		setsid();
	if (spawn->death_signal)
		platform_die_with_parent(spawn->death_signal);
	arrange_descriptors(spawn);
	if (spawn->scrub_environment)
		scrub_environment();
	unsetenv("AITE_LIFELINE"); /* its descriptor is not passed on */
	for (const char *const *entry = spawn->extra_environment; entry && *entry; entry++)
		putenv((char *)*entry);
	if (!spawn->folder || chdir(spawn->folder) == 0)
		execvp(spawn->argv[0], (char *const *)spawn->argv);
}

pid_t spawn_start(const struct spawn *spawn, struct error *err)
{
	int report[2];
	int cause = 0;

	if (fd_pipe(report) < 0)
		return error_system(err, EXIT_OUTSIDE, "cannot start '%s'", spawn->argv[0]);
	pid_t pid = fork();
	if (pid == 0) {
		int fd = fcntl(report[1], F_DUPFD_CLOEXEC, SPAWN_MAX_FDS);

		become(spawn);
		fd_write_all(fd, &errno, sizeof(errno));
		_exit(127);
	}
	if (pid < 0)
		cause = errno;
	close(report[1]);
	if (pid > 0 && read(report[0], &cause, sizeof(cause)) > 0)
		spawn_wait(pid);
	close(report[0]);
	errno = cause;
	return cause ? error_system(err, EXIT_OUTSIDE, "cannot start '%s'", spawn->argv[0]) : pid;
}

int spawn_wait(pid_t pid)
{
	int status;

	while (waitpid(pid, &status, 0) < 0) {
		if (errno != EINTR)
			return 127;
	}
	return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

static bool has_ended(pid_t pid)
{
	siginfo_t info = {0};

	return waitid(P_PID, pid, &info, WEXITED | WNOHANG | WNOWAIT) < 0 || info.si_pid != 0;
}

bool spawn_ends_by(pid_t pid, int64_t deadline)
{
	AUTO_CLOSE int fd = platform_watch_child(pid);
	struct pollfd wait = {.fd = fd, .events = POLLIN};

	/* Some sandboxes give no such descriptor; there, look every few milliseconds. */
	while (!has_ended(pid) && clock_left(deadline) > 0)
		poll(&wait, 1, fd < 0 ? 5 : clock_left(deadline));
	return has_ended(pid);
}

char *spawn_find(const char *name)
{
	const char *folders = getenv("PATH");

	if (strchr(name, '/'))
		return access(name, X_OK) == 0 && !folder_exists(name) ? path_absolute(name) : NULL;
	while (folders && *folders) {
		int length = (int)strcspn(folders, ":");
		AUTO_FREE char *path = xformat("%.*s/%s", length, folders, name);
		char *found = spawn_find(path);

		if (found)
			return found;
		folders += length + (folders[length] == ':');
	}
	return NULL;
}
