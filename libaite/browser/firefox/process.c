#include "browser/firefox/process.h"

#include <signal.h>
#include <unistd.h>

#include "browser/firefox/firefox.h"
#include "core/base/file.h"
#include "core/base/spawn.h"

enum {
	START_MS = 50000,
	POLL_MS = 20,
};

static const char *const usual_places[] = {"firefox-esr", "firefox",
					   "/Applications/Firefox.app/Contents/MacOS/firefox"};

/* Firefox sets the usual ones for automation by itself. */
static const char PREFERENCES[] =
	/* A mouse, with no screen to report one. */
	"user_pref('ui.primaryPointerCapabilities', 6);\n"
	"user_pref('ui.allPointerCapabilities', 6);\n"
	/* Input is made in the top frame's process, and reaches no frame in another. */
	"user_pref('fission.webContentIsolationStrategy', 0);\n"
	"user_pref('general.smoothScroll', false);\n"
	"user_pref('dom.min_background_timeout_value', 4);\n"
	"user_pref('dom.timeout.enable_budget_timer_throttling', false);\n"
	"user_pref('dom.navigation.navigationRateLimit.count', 0);\n"
	"user_pref('dom.require_user_interaction_for_beforeunload', true);\n"
	"user_pref('browser.download.alwaysOpenPanel', false);\n"
	"user_pref('browser.newtabpage.enabled', false);\n"
	"user_pref('browser.newtab.preload', false);\n"
	"user_pref('browser.formfill.enable', false);\n"
	"user_pref('browser.chrome.site_icons', false);\n"
	"user_pref('dom.security.https_first', false);\n"
	"user_pref('network.cookie.cookieBehavior', 0);\n"
	"user_pref('network.proxy.allow_hijacking_localhost', true);\n"
	"user_pref('network.proxy.type', 0);\n"
	"user_pref('toolkit.asyncshutdown.crash_timeout', 5000);\n";

char *firefox_find(const struct settings *settings, struct error *err)
{
	const char *named = settings_text(settings, SETTING_FIREFOX);
	char *found = named ? spawn_find(named) : NULL;

	for (size_t i = 0; !named && !found && i < COUNT_OF(usual_places); i++)
		found = spawn_find(usual_places[i]);
	if (!found && named)
		error_set(err, EXIT_OUTSIDE, "cannot run Firefox '%s'", named);
	else if (!found)
		error_set(err, EXIT_OUTSIDE,
			  "no Firefox on PATH: install firefox-esr, or name one with --firefox");
	return found;
}

cJSON *firefox_command(const struct settings *settings, const char *profile, bool headless,
		       struct error *err)
{
	AUTO_FREE char *interpreter = path_installed("bin/aite-browser");
	AUTO_FREE char *own_profile = path_join(profile, "firefox");

	if (settings_text(settings, SETTING_TRUST) || settings_text(settings, SETTING_PROXY)) {
		error_set(err, EXIT_INVALID, "--trust and --proxy do not work with Firefox");
		return NULL;
	}
	AUTO_FREE char *program = firefox_find(settings, err);
	return program ? json_build("[%s, '--', 'interpret', %s, %s, %s, %s]", interpreter, program,
				    own_profile, headless ? "headless" : "headed",
				    settings_flag(settings, SETTING_INSECURE) ? "insecure"
									      : "secure")
		       : NULL;
}

static int await_port(const char *notice, pid_t pid, struct error *err)
{
	for (int64_t deadline = clock_ms() + START_MS; clock_left(deadline) > 0;) {
		AUTO_JSON cJSON *server = file_read_json(notice, 4096, err);

		if (json_int(server, "ws_port", 0))
			return json_int(server, "ws_port", 0);
		if (spawn_ends_by(pid, clock_ms() + POLL_MS))
			return error_set(err, EXIT_OUTSIDE, "Firefox ended as it started");
	}
	return error_set(err, EXIT_OUTSIDE, "Firefox did not start in time");
}

int firefox_start(const char *program, const char *profile, bool headless, pid_t *pid,
		  struct error *err)
{
	AUTO_FREE char *preferences = path_join(profile, "user.js");
	AUTO_FREE char *notice = path_join(profile, "WebDriverBiDiServer.json");
	const char *argv[] = {program,
			      "--no-remote",
			      "--profile",
			      profile,
			      "--remote-debugging-port=0",
			      "about:blank",
			      headless ? "--headless" : NULL,
			      NULL};

	if (folder_make(profile, 0700, err) < 0 ||
	    file_write(preferences, PREFERENCES, strlen(PREFERENCES), 0600, err) < 0)
		return -1;
	unlink(notice);
	*pid = spawn_start(
		&(struct spawn){
			.argv = argv,
			.extra_environment = (const char *[]){"MOZ_CRASHREPORTER_DISABLE=1", NULL},
			.death_signal = SIGKILL,
		},
		err);
	return *pid < 0 ? -1 : await_port(notice, *pid, err);
}
