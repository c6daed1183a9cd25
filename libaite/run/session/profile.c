#include "run/session/profile.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <unistd.h>

#include "core/base/file.h"
#include "core/base/platform.h"
#include "core/base/spawn.h"

enum {
	CLOSING_MS = 2000, /* the Chrome of a run that was just killed may still be closing */
	POLL_US = 50 * 1000,
};

/* Process ids are reused, so the process must also look like one that opens profiles. */
static bool may_be_chrome(long pid, const char *profile)
{
	if (kill((pid_t)pid, 0) < 0 && errno != EPERM)
		return false;
	AUTO_FREE char *words = platform_arguments_of((pid_t)pid);
	return !words || strstr(words, "--user-data-dir") || strstr(words, profile);
}

/* SingletonLock is a link to "HOST-PID". Returns the process id, or 0. */
static long local_holder(const char *profile)
{
	AUTO_FREE char *lock = path_join(profile, "SingletonLock");
	char owner[_POSIX_HOST_NAME_MAX + 32] = "";
	char host[_POSIX_HOST_NAME_MAX + 1] = "";

	if (readlink(lock, owner, sizeof(owner) - 1) < 0 || gethostname(host, sizeof(host) - 1) < 0)
		return 0;
	char *dash = strrchr(owner, '-');
	if (!dash)
		return 0;
	*dash = '\0';
	long pid = strtol(dash + 1, NULL, 10);
	return pid > 0 && text_equals(owner, host) && may_be_chrome(pid, profile) ? pid : 0;
}

int profile_claim(const char *profile, struct error *err)
{
	static const char *const leftovers[] = {"SingletonLock", "SingletonSocket",
						"SingletonCookie"};
	int64_t deadline = clock_ms() + CLOSING_MS;

	for (long pid; (pid = local_holder(profile)); usleep(POLL_US)) {
		if (clock_left(deadline) == 0)
			return error_set(err, EXIT_FAILED,
					 "another Chrome (process %ld) has its profile open; close "
					 "that Chrome and try again",
					 pid);
	}
	for (size_t i = 0; i < COUNT_OF(leftovers); i++) {
		AUTO_FREE char *path = path_join(profile, leftovers[i]);

		folder_remove(path);
	}
	return 0;
}

int profile_copy(const char *profile, const char *copy, struct error *err)
{
	const char *argv[] = {"cp", "-RPp", profile, copy, NULL};
	pid_t pid = spawn_start(
		&(struct spawn){.argv = argv, .fds = {-1, -1, STDERR_FILENO}, .fd_count = 3}, err);

	if (pid < 0)
		return -1;
	return spawn_wait(pid) == 0 ? 0 : error_set(err, EXIT_OUTSIDE, "cannot copy '%s'", profile);
}
