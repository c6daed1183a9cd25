#include "browser/firefox/host/start.h"

#include <unistd.h>

#include "browser/firefox/host/net.h"
#include "core/base/file.h"
#include "core/base/interrupt.h"
#include "core/base/spawn.h"

enum {
	START_MS = 50000,
	POLL_MS = 20,
};

/* Firefox sets the usual ones for automation by itself. */
static const char PREFERENCES[] =
	/* A mouse, with no screen to report one. */
	"user_pref('ui.primaryPointerCapabilities', 6);\n"
	"user_pref('ui.allPointerCapabilities', 6);\n"
	/* Input is made in the top frame's process, and reaches no frame in another. */
	"user_pref('fission.webContentIsolationStrategy', 0);\n"
	"user_pref('extensions.webextensions.uuids', '{\"net@aite\": \"" NET_EXTENSION_UUID
	"\"}');\n"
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

static int await_port(const struct host *host, const char *notice, struct error *err)
{
	struct pollfd interrupt = {interrupt_fd(), POLLIN, 0};

	for (int64_t deadline = clock_ms() + START_MS; clock_left(deadline) > 0;) {
		AUTO_JSON cJSON *server = file_read_json(notice, 4096, err);

		if (json_int(server, "ws_port", 0))
			return json_int(server, "ws_port", 0);
		if (poll(&interrupt, 1, 0) > 0)
			return error_set(err, EXIT_OUTSIDE, "the browser was stopped");
		if (spawn_ends_by(host->pid, clock_ms() + POLL_MS)) {
			AUTO_FREE char *words = host_last_words(host);

			return error_set(err, EXIT_OUTSIDE, "%s", words);
		}
	}
	return error_set(err, EXIT_OUTSIDE, "Firefox did not start in time");
}

int firefox_start(struct host *host, const char *program, struct error *err)
{
	AUTO_FREE char *profile = path_join(host->profile, "firefox");
	AUTO_FREE char *preferences = path_join(profile, "user.js");
	AUTO_FREE char *notice = path_join(profile, "WebDriverBiDiServer.json");
	AUTO_JSON cJSON *argv = json_build("[%s, '--no-remote', '--profile', %s, "
					   "'--remote-debugging-port=0', 'about:blank', %s]",
					   program, profile, host->headless ? "--headless" : NULL);

	if (folder_make(profile, 0700, err) < 0 ||
	    file_write(preferences, PREFERENCES, strlen(PREFERENCES), 0600, err) < 0)
		return -1;
	unlink(notice);
	return host_launch(host, argv, false, err) < 0 ? -1 : await_port(host, notice, err);
}
