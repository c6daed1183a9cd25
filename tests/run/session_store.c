#include <limits.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#include "check.h"
#include "core/base/file.h"
#include "core/base/spawn.h"
#include "run/session/session.h"

static struct error err;

static bool opens(const char *name)
{
	struct session session;
	int outcome = session_open(&session, name, 0, &err);

	session_close(&session);
	return outcome == 0;
}

static void test_missing_and_misnamed(void)
{
	struct session session;

	CHECK(!opens("qian") && strstr(err.text, "aite session new qian"));
	CHECK(!opens("../qian") && err.exit == EXIT_INVALID);
	CHECK(!opens("") && !opens("a b") && !opens("-x"));
	CHECK(session_open_to_sign_in(&session, "qian", 0, &err) == 0);
	AUTO_FREE char *folder = xstrdup(session.folder);
	session_close(&session);
	CHECK(!file_exists(folder));
}

static char *test_saving(void)
{
	AUTO_JSON cJSON *cookies = json_build(
		"[{name:'old', expires:%d}, {name:'visit', expires:%d, session:%b, size:%d}]", 1000,
		-1, true, 5);
	AUTO_JSON cJSON *credentials = json_build("[{signCount:%d}]", 7);
	struct session session;
	struct stat info;

	CHECK(session_open_to_sign_in(&session, "qian", 0, &err) == 0);
	CHECK(session_save(&session, cookies, credentials, &err) == 0);
	CHECK(session_save(&session, NULL, NULL, &err) == 0);
	CHECK(!opens("qian") && strstr(err.text, "in use"));
	chmod(session.folder, 0755);
	session_close(&session);

	CHECK(session_open(&session, "qian", 0, &err) == 0);
	CHECK(stat(session.folder, &info) == 0 && (info.st_mode & 0777) == 0700);
	AUTO_JSON cJSON *restored = session_cookies(&session);
	CHECK_NEW_TEXT(json_print(restored), "[{\"name\":\"visit\"}]");
	CHECK(json_int(json_first(session_credentials(&session)), "signCount", 0) == 7);
	char *folder = xstrdup(session.folder);
	session_close(&session);
	return folder;
}

static void hold(const char *lock, const char *host, pid_t pid)
{
	AUTO_FREE char *owner = xformat("%s-%d", host, pid);

	CHECK(symlink(owner, lock) == 0);
}

static void test_singleton(const char *folder)
{
	AUTO_FREE char *lock = path_join(folder, "profile/SingletonLock");
	const char *const argv[] = {"sh", "-c", "kill -STOP $$", "--user-data-dir", NULL};
	pid_t chrome = spawn_start(&(struct spawn){.argv = argv, .death_signal = SIGKILL}, &err);
	char host[HOST_NAME_MAX + 1] = "";
	struct stat info;

	gethostname(host, sizeof(host) - 1);
	hold(lock, "another-host", chrome);
	CHECK(opens("qian"));
	hold(lock, host, getpid()); /* a process id that has been reused */
	CHECK(opens("qian"));
	hold(lock, host, chrome);
	CHECK(!opens("qian") && strstr(err.text, "another Chrome"));
	CHECK(lstat(lock, &info) == 0);
	kill(chrome, SIGKILL);
	spawn_wait(chrome);
	CHECK(opens("qian"));
}

static void test_newer_format(const char *folder)
{
	AUTO_FREE char *path = path_join(folder, "session.json");
	AUTO_JSON cJSON *newer = json_build("{version:%d}", SESSION_VERSION + 1);

	file_write_json(path, newer, 0600, &err);
	CHECK(!opens("qian") && strstr(err.text, "newer aite") && file_exists(path));
	AUTO_JSON cJSON *listed = session_list(&err);
	CHECK(json_string(json_first(listed), "problem"));
	CHECK(session_remove("qian", 0, &err) == 0 && !file_exists(folder));
}

int main(void)
{
	AUTO_FREE char *data = folder_make_temporary("aite-unit-", &err);

	setenv("XDG_DATA_HOME", data, 1);
	test_missing_and_misnamed();
	AUTO_FREE char *folder = test_saving();
	test_singleton(folder);
	test_newer_format(folder);
	folder_remove(data);
	return check_finish();
}
