#include "run/suite/app.h"

#include <poll.h>
#include <signal.h>
#include <sys/param.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/base/descriptor.h"
#include "core/base/file.h"
#include "core/base/interrupt.h"
#include "core/base/platform.h"
#include "core/base/spawn.h"
#include "core/web/http_client.h"

enum {
	POLL_MS = 50,
	ASK_MS = 5000,
	GRACE_MS = 4000,
	SHOWN_BYTES = 64 * 1024,
	QUOTED_BYTES = 600,
};

/* Those that left the app's process group have been adopted by now. */
static void signal_all(pid_t group, int number)
{
	kill(-group, number);
	platform_signal_children(number);
}

static bool has_children(void)
{
	pid_t ended = 1;

	while (ended > 0)
		ended = waitpid(-1, NULL, WNOHANG);
	return ended == 0;
}

static void end_family(pid_t group)
{
	int64_t patience = clock_ms() + GRACE_MS;

	signal_all(group, SIGTERM);
	while (has_children() && clock_left(patience + GRACE_MS) > 0) {
		poll(NULL, 0, POLL_MS / 5);
		if (clock_left(patience) == 0)
			signal_all(group, SIGKILL);
	}
}

/* A process of its own, so that the app ends even when aite is killed outright. */
static void keep(const char *command, int lifeline, int log)
{
	struct spawn shell = {.argv = (const char *[]){"/bin/sh", "-c", command, NULL},
			      .fds = {-1, log, log},
			      .fd_count = 3,
			      .own_session = true};
	struct pollfd parent = {STDIN_FILENO, POLLIN, 0};

	setsid();
	platform_adopt_orphans();
	unsetenv("AITE_SETTINGS");
	pid_t pid = spawn_start(&shell, &(struct error){0});
	dup2(lifeline, STDIN_FILENO);
	platform_close_from(STDOUT_FILENO);
	while (pid > 0 && !spawn_ends_by(pid, 0) && poll(&parent, 1, POLL_MS) <= 0)
		continue;
	if (pid > 0)
		end_family(pid);
	_exit(0);
}

static int launch(struct app *app, const char *command, struct error *err)
{
	int log = file_open_temporary(err);
	int ends[2];

	if (log < 0)
		return error_prefix(err, "cannot keep the app's output");
	app->log = log;
	if (fd_pipe(ends) < 0 || (app->keeper = fork()) < 0) {
		app->keeper = 0;
		return error_system(err, EXIT_OUTSIDE, "cannot start the app");
	}
	if (app->keeper == 0)
		keep(command, ends[0], app->log);
	close(ends[0]);
	app->lifeline = ends[1];
	return 0;
}

/* A gateway's 502, 503 or 504 says that the app behind it is not up yet. */
static bool answers(const char *url, const struct gateway *gateway, struct error *err)
{
	struct http_call call = {.url = url,
				 .proxy = gateway->proxy,
				 .insecure = true,
				 .deadline = clock_ms() + ASK_MS};
	AUTO_ANSWER struct http_answer answer = {0};

	if (http_send(&call, &answer, err) < 0)
		return false;
	error_set(err, EXIT_OUTSIDE, "status %d", answer.status);
	return answer.status < 502 || answer.status > 504;
}

static char *output_tail(const struct app *app, off_t most)
{
	off_t size = lseek(app->log, 0, SEEK_CUR);
	size_t length = (size_t)MIN(MAX(size, 0), most);
	AUTO_FREE char *bytes = xcalloc(length + 1, 1);
	ssize_t got = pread(app->log, bytes, length, size - (off_t)length);
	/* A cut line could hold part of a secret, which is past masking. */
	size_t cut = size > most ? strcspn(bytes, "\n") : 0;

	return text_from_bytes(bytes + cut, got > (ssize_t)cut ? (size_t)got - cut : 0);
}

char *app_output(const struct app *app, const struct mask *mask)
{
	AUTO_FREE char *tail = app->keeper ? output_tail(app, SHOWN_BYTES) : NULL;

	return tail ? mask_text(mask, tail) : NULL;
}

static int fail_start(const struct app *app, struct error *err, const char *what)
{
	AUTO_FREE char *tail = output_tail(app, QUOTED_BYTES);
	AUTO_FREE char *words = text_collapse(tail);

	return error_set(err, EXIT_OUTSIDE, "the --serve command %s%s%s", what,
			 *words ? "; it printed: " : "", words);
}

int app_start(struct app *app, const struct settings *settings, const struct gateway *gateway,
	      struct error *err)
{
	const char *command = settings_text(settings, SETTING_SERVE);
	const char *url = settings_text(settings, SETTING_BASE_URL);
	int64_t deadline = clock_ms() + settings_number(settings, SETTING_SERVE_TIMEOUT);
	AUTO_FREE char *origin = command && url ? http_origin(url) : NULL;
	struct error silence = {0};

	if (command && !origin)
		return error_set(err, EXIT_INVALID,
				 "--serve needs --base-url, to know when the app is up");
	if (!command || answers(url, gateway, &silence))
		return 0;
	if (launch(app, command, err) < 0)
		return -1;
	while (!answers(url, gateway, &silence)) {
		if (spawn_ends_by(app->keeper, clock_ms() + POLL_MS))
			return fail_start(app, err, "exited before the base URL answered");
		if (interrupt_pending())
			return error_set(err, EXIT_OUTSIDE, "interrupted");
		if (clock_left(deadline) == 0)
			return fail_start(
				app, err,
				"did not make the base URL answer within --serve-timeout");
	}
	return 0;
}

void app_stop(struct app *app)
{
	if (!app->keeper)
		return;
	close(app->lifeline);
	spawn_wait(app->keeper);
	close(app->log);
	*app = (struct app){0};
}
