#include "browser/broker/host.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "browser/broker/installed.h"
#include "core/base/descriptor.h"
#include "core/base/file.h"
#include "core/base/platform.h"
#include "core/base/spawn.h"

enum {
	CLOSE_MS = 8000,
	REAP_MS = 2000,
	REAP_PAUSE_NS = 500 * 1000,
	/* Chrome puts a Unix socket 45 bytes below TMPDIR, and such a path ends at 108. */
	LONGEST_TMPDIR = 60,
};

static char *make_folder(const char *snap, struct error *err)
{
	const char *tmpdir = getenv("TMPDIR");

	/* A snap has a /tmp of its own, where we would not find its downloads. */
	if (snap)
		return folder_make(snap, 0700, err) < 0 ? NULL
							: folder_make_unique(snap, "aite", err);
	if (tmpdir && strlen(tmpdir) + strlen("/aite-XXXXXX") > LONGEST_TMPDIR)
		unsetenv("TMPDIR");
	return folder_make_temporary("aite", err);
}

int host_start(struct host *host, const char *program, const struct settings *settings,
	       struct error *err)
{
	const char *lasting = settings_text(settings, SETTING_PROFILE_DIR);
	AUTO_FREE char *snap = snap_folder(program);

	if (settings_flag(settings, SETTING_HEADED) && !platform_has_display())
		return error_set(err, EXIT_OUTSIDE, "cannot show %s: there is no display",
				 host->can->name);
	if (snap && lasting && snap_check_profile(host->can->name, snap, lasting, err) < 0)
		return -1;
	host->snap = snap != NULL;
	host->lasting_profile = lasting != NULL;
	host->headless = settings_flag(settings, SETTING_HEADLESS) || !platform_has_display();
	host->folder = make_folder(snap, err);
	if (!host->folder)
		return -1;
	host->profile = lasting ? path_absolute(lasting) : path_join(host->folder, "profile");
	return host->can->start(host, program, settings, err);
}

int host_launch(struct host *host, const cJSON *argv, bool piped, struct error *err)
{
	AUTO_FREE const char **words =
		xcalloc((size_t)cJSON_GetArraySize(argv) + 1, sizeof(*words));
	AUTO_FREE char *log_path = path_join(host->folder, "browser.log");
	AUTO_FREE char *tmpdir = xformat("TMPDIR=%s", host->snap ? "/tmp" : host->folder);
	AUTO_FREE char *crash_reports = xformat("BREAKPAD_DUMP_LOCATION=%s", host->folder);
	AUTO_CLOSE int log = open(log_path, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
	int commands[2] = {-1, -1};
	int replies[2] = {-1, -1};
	size_t count = 0;

	JSON_EACH (word, argv)
		words[count++] = word->valuestring;
	if (piped && (fd_pipe(commands) < 0 || fd_pipe(replies) < 0))
		return error_system(err, EXIT_OUTSIDE, "cannot make a pipe");
	/* A browser's helpers outlive it by a moment; adopted, they can be waited for. */
	platform_adopt_orphans();
	host->pid = spawn_start(
		&(struct spawn){
			.argv = words,
			.scrub_environment = true,
			.extra_environment = (const char *[]){tmpdir, crash_reports,
							      "MOZ_CRASHREPORTER_DISABLE=1", NULL},
			.fds = {-1, log, log, commands[0], replies[1]},
			.fd_count = piped ? 5 : 3,
			.own_session = true,
			.death_signal = piped ? 0 : SIGKILL, /* a pipe ends it by closing */
		},
		err);
	close_indirect(&commands[0]);
	close_indirect(&replies[1]);
	channel_open(&host->pipe, replies[0], commands[1], '\0');
	return host->pid < 0 ? -1 : 0;
}

void host_command(struct host *host, cJSON *command)
{
	AUTO_FREE char *text = json_print(command);

	cJSON_Delete(command);
	channel_queue(&host->pipe, 0, text);
}

char *host_last_words(const struct host *host)
{
	AUTO_FREE char *path = path_join(host->folder, "browser.log");
	AUTO_BUF struct buf log = {0};
	struct error unread;

	if (!host->is_ready)
		file_read(path, 1 << 20, &log, &unread);
	const char *cause = host->can->blame ? host->can->blame(buf_text(&log)) : NULL;
	if (cause)
		return xstrdup(cause);
	const char *line = strstr(buf_text(&log), "FATAL");
	if (!line) {
		while (log.length && log.data[log.length - 1] == '\n')
			buf_truncate(&log, log.length - 1);
		line = strrchr(buf_text(&log), '\n');
		line = line ? line + 1 : buf_text(&log);
	}
	AUTO_FREE char *words = text_from_bytes(line, strcspn(line, "\n"));
	return xformat("%s ended%s%.300s", host->can->name, *words ? ": " : "", words);
}

static void reap_children(void)
{
	int64_t deadline = clock_ms() + REAP_MS;

	for (pid_t pid = 0; pid >= 0 && clock_left(deadline) > 0;) {
		pid = waitpid(-1, NULL, WNOHANG);
		if (pid == 0)
			nanosleep(&(struct timespec){.tv_nsec = REAP_PAUSE_NS}, NULL);
	}
}

void host_stop(struct host *host)
{
	/* Only a profile that will be used again is worth an orderly close. */
	if (host->pid > 0 && host->lasting_profile) {
		host->can->ask_to_close(host);
		channel_flush(&host->pipe);
		spawn_ends_by(host->pid, clock_ms() + CLOSE_MS);
	}
	if (host->pid > 0) {
		kill(-host->pid, SIGKILL);
		/* While its memory is freed. What it was just writing is removed afterwards. */
		folder_remove(host->folder);
		reap_children();
	}
	channel_close(&host->pipe);
	channel_close(&host->relay);
	if (host->own)
		host->can->release(host);
	if (host->folder)
		folder_remove(host->folder);
	free(host->folder);
	free(host->profile);
	cJSON_Delete(host->loan);
	cJSON_Delete(host->net_rules);
}
