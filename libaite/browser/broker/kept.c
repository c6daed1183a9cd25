#include "browser/broker/kept.h"

#include <dirent.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include "core/base/descriptor.h"
#include "core/base/file.h"
#include "core/base/platform.h"

enum {
	NAME_MAX_BYTES = 48,
	STOP_MS = 15000,
};

static char *folder_path(void)
{
	const char *runtime = getenv("XDG_RUNTIME_DIR");

	return runtime && folder_exists(runtime) ? path_join(runtime, "aite")
						 : xformat("/tmp/aite-browsers-%d", (int)geteuid());
}

static int open_folder(struct error *err)
{
	AUTO_FREE char *path = folder_path();
	struct stat info;

	mkdir(path, 0700);
	int folder = open(path, O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
	if (folder < 0)
		return error_system(err, EXIT_OUTSIDE, "cannot open '%s'", path);
	if (fstat(folder, &info) == 0 && info.st_uid == geteuid() && !(info.st_mode & 077))
		return folder;
	close(folder);
	return error_set(err, EXIT_OUTSIDE, "'%s' must be yours alone, with mode 0700", path);
}

static int open_folder_for(const char *name, struct error *err)
{
	static const char allowed[] =
		"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_";

	if (!*name || name[strspn(name, allowed)] || strlen(name) > NAME_MAX_BYTES)
		return error_set(
			err, EXIT_INVALID,
			"'%s' cannot name a browser: use up to %d letters, digits, - and _", name,
			NAME_MAX_BYTES);
	return open_folder(err);
}

char *kept_path(const char *name, const char *ending, struct error *err)
{
	AUTO_CLOSE int checked = open_folder_for(name, err);
	AUTO_FREE char *folder = folder_path();

	return checked < 0 ? NULL : xformat("%s/%s%s", folder, name, ending);
}

static struct sockaddr_un address_of(int folder, const char *name)
{
	struct sockaddr_un address = {.sun_family = AF_UNIX};
	AUTO_FREE char *path = folder_path();
	AUTO_FREE char *way = platform_short_path(folder, path);

	snprintf(address.sun_path, sizeof(address.sun_path), "%s/%s.sock", way, name);
	return address;
}

static int open_lock(int folder, const char *name, int flags)
{
	AUTO_FREE char *file = xformat("%s.lock", name);

	return openat(folder, file, O_RDWR | O_CLOEXEC | flags, 0600);
}

/* The process that holds the lock, or 0. The kernel says who, so it is never a stale number. */
static pid_t holder_of(int lock)
{
	struct flock wanted = {.l_type = F_WRLCK};

	if (lock < 0 || fcntl(lock, F_GETLK, &wanted) < 0 || wanted.l_type == F_UNLCK)
		return 0;
	return wanted.l_pid;
}

int kept_claim(struct kept *kept, const char *name, struct error *err)
{
	AUTO_CLOSE int folder = open_folder_for(name, err);
	AUTO_FREE char *started = clock_timestamp();

	if (folder < 0)
		return -1;
	kept->lock = open_lock(folder, name, O_CREAT);
	if (fcntl(kept->lock, F_SETLK, &(struct flock){.l_type = F_WRLCK}) < 0)
		return error_set(err, EXIT_INVALID, "a browser named '%s' is already open", name);
	kept->name = xstrdup(name);
	struct sockaddr_un address = address_of(folder, name);
	unlink(address.sun_path);
	kept->listener = fd_private(socket(AF_UNIX, SOCK_STREAM, 0));
	if (fd_write_all(kept->lock, started, strlen(started)) < 0 ||
	    bind(kept->listener, (struct sockaddr *)&address, sizeof(address)) < 0 ||
	    chmod(address.sun_path, 0600) < 0 || listen(kept->listener, 16) < 0)
		return error_system(err, EXIT_OUTSIDE, "cannot listen as browser '%s'", name);
	return 0;
}

void kept_release(struct kept *kept)
{
	struct error unopened;
	AUTO_CLOSE int folder = kept->name ? open_folder(&unopened) : -1;

	if (folder >= 0) {
		struct sockaddr_un address = address_of(folder, kept->name);

		unlink(address.sun_path);
	}
	close_indirect(&kept->listener);
	close_indirect(&kept->lock);
	replace_string(&kept->name, NULL);
}

static int not_open(const char *name, struct error *err)
{
	return error_set(err, EXIT_OUTSIDE,
			 "no browser named '%s' is open: start one with 'aite browser start %s'",
			 name, name);
}

int kept_connect(const char *name, struct error *err)
{
	AUTO_CLOSE int folder = open_folder_for(name, err);

	if (folder < 0)
		return -1;
	struct sockaddr_un address = address_of(folder, name);
	int fd = fd_private(socket(AF_UNIX, SOCK_STREAM, 0));
	if (connect(fd, (struct sockaddr *)&address, sizeof(address)) == 0)
		return fd;
	close_indirect(&fd);
	return not_open(name, err);
}

bool kept_is_open(const char *name)
{
	struct error unopened;
	AUTO_CLOSE int folder = open_folder_for(name, &unopened);
	AUTO_CLOSE int lock = folder < 0 ? -1 : open_lock(folder, name, 0);

	return holder_of(lock) != 0;
}

static void list_one(cJSON *list, int folder, const char *file)
{
	if (!text_ends(file, ".lock"))
		return;
	AUTO_FREE char *name = xstrndup(file, strlen(file) - strlen(".lock"));
	AUTO_CLOSE int lock = open_lock(folder, name, 0);
	AUTO_BUF struct buf started = {0};
	pid_t pid = holder_of(lock);

	if (pid && buf_read(&started, lock) >= 0)
		cJSON_AddItemToArray(list, json_build("{name:%s, pid:%d, started:%s}", name, pid,
						      buf_text(&started)));
}

cJSON *kept_list(struct error *err)
{
	AUTO_CLOSE int folder = open_folder(err);
	AUTO_FREE char *path = folder_path();
	struct dirent **entries = NULL;

	if (folder < 0)
		return NULL;
	cJSON *list = cJSON_CreateArray();
	int count = scandir(path, &entries, NULL, alphasort);
	for (int i = 0; i < count; i++) {
		list_one(list, folder, entries[i]->d_name);
		free(entries[i]);
	}
	free(entries);
	return list;
}

int kept_stop(const char *name, struct error *err)
{
	AUTO_CLOSE int folder = open_folder_for(name, err);
	int64_t deadline = clock_ms() + STOP_MS;

	if (folder < 0)
		return -1;
	AUTO_CLOSE int lock = open_lock(folder, name, 0);
	pid_t pid = holder_of(lock);
	if (pid <= 0)
		return error_set(err, EXIT_INVALID, "no browser named '%s' is open", name);
	kill(pid, SIGTERM);
	while (holder_of(lock) == pid && clock_left(deadline) > 0)
		poll(NULL, 0, 10);
	if (holder_of(lock) == pid)
		return error_set(err, EXIT_OUTSIDE, "browser '%s' did not stop", name);
	return 0;
}
