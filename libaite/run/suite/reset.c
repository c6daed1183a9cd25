#include "run/suite/reset.h"

#include <unistd.h>

#include "core/base/spawn.h"

int reset_app(const struct settings *settings, struct error *err)
{
	const char *command = settings_text(settings, SETTING_RESET_CMD);

	if (!command)
		return 0;
	pid_t pid = spawn_start(
		&(struct spawn){
			.argv = (const char *[]){"sh", "-c", command, NULL},
			.fds = {-1, STDERR_FILENO, STDERR_FILENO},
			.fd_count = 3,
		},
		err);
	int status = pid < 0 ? -1 : spawn_wait(pid);
	if (status > 0)
		return error_set(err, EXIT_OUTSIDE, "the reset command exited with %d", status);
	return status;
}

static bool uses_runid(const cJSON *value)
{
	if (cJSON_IsString(value))
		return !text_equals(value->string, "source") &&
		       strstr(value->valuestring, "{{runid}}");
	for (const cJSON *child = value->child; child; child = child->next) {
		if (uses_runid(child))
			return true;
	}
	return false;
}

bool starts_afresh(const struct settings *settings, const cJSON *test)
{
	return settings_text(settings, SETTING_RESET_CMD) || uses_runid(test);
}
