#include "core/settings/serving.h"

#include <poll.h>
#include <signal.h>

#include "core/base/interrupt.h"
#include "core/base/spawn.h"

enum {
	POLL_MS = 100
};

/* Under a pipeline, programs read AITE_SETTINGS and pass over the other variables. */
static char *settings_with_url(const char *url, const struct settings *settings)
{
	const char *handed_down = getenv("AITE_SETTINGS");
	AUTO_JSON cJSON *given = json_copy(settings->given);

	if (!handed_down || !*handed_down)
		return NULL;
	json_set_string(given, "base-url", url);
	return settings_export(&(struct settings){.given = given});
}

static int run_command(const char *url, const struct settings *settings, struct error *err)
{
	AUTO_FREE char *variable = xformat("AITE_BASE_URL=%s", url);
	AUTO_FREE char *resolved = settings_with_url(url, settings);
	struct spawn command = {
		.argv = (const char *const *)settings->operands,
		.extra_environment = (const char *const[]){variable, resolved, NULL},
		.death_signal = SIGTERM,
	};
	pid_t pid = spawn_start(&command, err);

	if (pid < 0)
		return -1;
	while (!spawn_ends_by(pid, clock_ms() + POLL_MS)) {
		if (interrupt_pending()) {
			kill(pid, SIGTERM);
			break;
		}
	}
	return spawn_wait(pid);
}

int serving_hold(const char *url, const struct settings *settings, struct error *err)
{
	interrupt_follow_wrapper();
	if (settings->operand_count)
		return run_command(url, settings, err);
	if (printf("%s\n", url) < 0 || fflush(stdout) != 0)
		return error_system(err, EXIT_OUTSIDE, "cannot write the output");
	while (!interrupt_pending())
		poll(&(struct pollfd){.fd = interrupt_fd(), .events = POLLIN}, 1, -1);
	return EXIT_PASSED;
}
