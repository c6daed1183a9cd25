#include "run/suite/watch.h"

#include <signal.h>

#include "browser/broker/kept.h"
#include "core/base/file.h"
#include "core/base/interrupt.h"
#include "core/base/spawn.h"
#include "core/settings/child.h"
#include "core/settings/program.h"
#include "core/web/http_client.h"
#include "language/script/bounds.h"
#include "language/script/script.h"
#include "run/suite/app.h"

enum {
	/* Looking works on every file system, a container's shared folder too. */
	LOOK_MS = 200
};

struct watch {
	const struct settings *settings;
	char *browser;
	cJSON *scripts; /* for each, the stamps of the files that it was read from */
};

static int load_and_note(const char *path, struct buf *out, void *stamps, struct error *err)
{
	AUTO_FREE char *stamp = file_stamp(path);

	json_set_string(stamps, path, stamp);
	return file_read(path, SCRIPT_MAX_BYTES, out, err);
}

static bool is_current(const cJSON *stamps)
{
	JSON_EACH (known, stamps) {
		AUTO_FREE char *stamp = file_stamp(known->string);

		if (!text_equals(stamp, known->valuestring))
			return false;
	}
	return stamps != NULL;
}

/* Adds the scripts that are new, or have changed, to `due`. */
static int find_due(struct watch *watch, cJSON *due, struct error *err)
{
	char *usual[] = {(char *)settings_text(watch->settings, SETTING_SCRIPTS), NULL};
	AUTO_JSON cJSON *paths = script_find_all(
		watch->settings->operand_count ? watch->settings->operands : usual, err);

	JSON_EACH (path, paths) {
		if (is_current(json_get(watch->scripts, path->valuestring)))
			continue;
		cJSON *stamps = cJSON_CreateObject();
		AUTO_SCRIPT struct script script = {load_and_note, .arg = stamps};
		script_parse_file(&script, path->valuestring);
		json_set(watch->scripts, path->valuestring, stamps);
		if (!script.is_fragment)
			cJSON_AddItemToArray(due, json_copy(path));
	}
	return paths ? 0 : -1;
}

static int ensure_browser(const struct watch *watch, struct error *err)
{
	AUTO_JSON cJSON *argv = json_build("['aite-browser', '--', 'start', %s]", watch->browser);
	struct child child = {.settings = watch->settings, .argv = argv};

	if (kept_is_open(watch->browser))
		return 0;
	AUTO_FREE char *printed = child_run(&child, err);
	return printed ? 0 : -1;
}

static char *run_settings(const struct watch *watch)
{
	AUTO_JSON cJSON *given = json_copy(watch->settings->given);

	json_set(given, "watch", NULL);
	json_set(given, "keep-open", NULL);
	json_set_number(given, "jobs", 1);
	json_set_string(given, "attach", watch->browser);
	return settings_export(&(struct settings){.given = given});
}

static int run_scripts(const struct watch *watch, const cJSON *due, struct error *err)
{
	AUTO_FREE char *program = path_installed("bin/aite");
	AUTO_FREE char *handed_down = run_settings(watch);
	AUTO_FREE const char **argv = xcalloc((size_t)cJSON_GetArraySize(due) + 4, sizeof(*argv));
	size_t count = 0;

	argv[count++] = program;
	argv[count++] = "run";
	argv[count++] = "--";
	JSON_EACH (path, due)
		argv[count++] = path->valuestring;
	pid_t pid = spawn_start(
		&(struct spawn){.argv = argv,
				.extra_environment = (const char *[]){handed_down, NULL},
				.death_signal = SIGTERM},
		err);
	if (pid < 0)
		return -1;
	while (!interrupt_pending() && !spawn_ends_by(pid, clock_ms() + LOOK_MS))
		continue;
	if (interrupt_pending())
		kill(pid, SIGTERM);
	spawn_wait(pid);
	if (!interrupt_pending())
		program_say("aite-watch", "waiting for a script to be saved; Ctrl-C ends");
	return 0;
}

static int watch_until_interrupted(struct watch *watch, struct error *err)
{
	for (bool first = true; first || http_pause(LOOK_MS); first = false) {
		AUTO_JSON cJSON *due = cJSON_CreateArray();

		/* An editor may take a file away for a moment as it saves. */
		if (find_due(watch, due, err) < 0 && first)
			return -1;
		if (json_first(due) &&
		    (ensure_browser(watch, err) < 0 || run_scripts(watch, due, err) < 0))
			return interrupt_pending() ? 0 : -1;
	}
	return 0;
}

int watch_scripts(const struct settings *settings, struct error *err)
{
	AUTO_FREE char *random = text_random(6);
	AUTO_FREE char *browser = xformat("watch-%s", random);
	AUTO_JSON cJSON *scripts = cJSON_CreateObject();
	struct watch watch = {settings, browser, scripts};
	struct gateway gateway = {0};
	struct mask mask = {0};
	struct app app = {0};

	for (char **operand = settings->operands; *operand; operand++) {
		if (text_equals(*operand, "-"))
			return error_set(err, EXIT_INVALID, "stdin cannot be watched");
	}
	interrupt_follow_wrapper();
	int outcome = gateway_open(&gateway, settings, &mask, err);
	if (outcome == 0)
		outcome = app_start(&app, settings, &gateway, err);
	if (outcome == 0)
		outcome = watch_until_interrupted(&watch, err);
	if (kept_is_open(browser))
		kept_stop(browser, &(struct error){0});
	app_stop(&app);
	gateway_release(&gateway);
	mask_release(&mask);
	return outcome;
}
