#include "setup/doctor.h"

#include "browser/broker/installed.h"
#include "browser/context.h"
#include "browser/engine.h"
#include "browser/look.h"
#include "browser/operations.h"
#include "browser/tabs.h"
#include "core/base/file.h"
#include "core/web/folder_server.h"

enum {
	PATIENCE_MS = 20000
};

/* Loads the page that `aite init` ships, and has the agent find its button. */
static enum call_end find_on_sample_page(struct browser *browser, const char *site,
					 struct tab **tab)
{
	AUTO_FREE char *url = xformat("%sfirst.html", site);
	AUTO_JSON cJSON *target = json_build("{forms:[{by:'role', value:'button'}]}");
	AUTO_MATCHES struct matches matches = {0};
	int64_t deadline = clock_ms() + PATIENCE_MS;
	enum call_end outcome = context_open(browser, tab);

	if (outcome == ANSWERED)
		browser->can->navigate(browser, *tab, url, NULL);
	while (outcome == ANSWERED &&
	       !(text_equals((*tab)->main->url, url) && (*tab)->main->loaded))
		outcome = browser_pump(browser, deadline);
	if (outcome != ANSWERED)
		return outcome == LATE ? browser_trouble(browser, LATE, "no page loads") : outcome;
	struct look look = look_begin(browser, *tab, deadline);
	outcome = look_find(&look, target, &matches);
	if (outcome == ANSWERED && matches.count != 1)
		return browser_trouble(browser, GONE,
				       "the agent does not find a sample page's button");
	return outcome;
}

static void describe_injection(const char *refusal)
{
	if (!refusal) {
		doctor_absent("extension",
			      "this browser does not load it; its agent is injected instead");
		return;
	}
	doctor_absent("extension",
		      "Chrome refuses it (%s); its agent is injected instead, and tests run",
		      refusal);
	doctor_advice("to have it loaded, name a Chrome that is neither managed nor a snap in "
		      "AITE_CHROME");
}

static int try_extension(struct browser *browser, const char *site, struct error *err)
{
	int64_t deadline = clock_ms() + PATIENCE_MS;
	struct tab *tab = NULL;

	if (find_on_sample_page(browser, site, &tab) != ANSWERED)
		return error_set(err, EXIT_OUTSIDE, "%s", browser->trouble);
	if (!tab->main->agent_portable) {
		describe_injection(browser->no_extension);
		return 0;
	}
	while (!browser->bridge_up && browser_pump(browser, deadline) == ANSWERED)
		continue;
	if (!browser->bridge_up)
		return error_set(err, EXIT_OUTSIDE, "it is loaded, but does not reach the bridge");
	doctor_good("extension", "loaded, connected, and finding elements");
	return 0;
}

static const char *remedy_for(const struct error *err)
{
	if (strstr(err->text, "opened no tab"))
		return "a managed Chrome's policy may forbid it (DeveloperToolsAvailability): name "
		       "an unmanaged one in AITE_CHROME";
	return "let Chrome reach 127.0.0.1 past any proxy or firewall, and install aite again";
}

static void examine_extension(struct doctor *doctor, struct browser *browser)
{
	AUTO_FREE char *samples = path_installed("share/aite/share/init");
	struct folder_server server = {0};
	struct error err;

	if (folder_server_start(&server, samples, &err) < 0 ||
	    try_extension(browser, server.url, &err) < 0)
		doctor_problem(doctor, "extension", &err, remedy_for(&err));
	folder_server_stop(&server);
}

static void describe_browser(struct browser *browser, const char *engine, const char *program,
			     bool display_works)
{
	AUTO_FREE char *product = browser->can->product(browser);

	doctor_good(engine, "%s (%s)", program, product);
	if (!browser->headless)
		doctor_good("display", "Chrome can show a window");
	else if (display_works)
		doctor_absent("display", "none in use: tests run headless; `aite record` and "
					 "--headed need a desktop or xvfb-run");
}

static void describe_snap(const char *program)
{
	AUTO_FREE char *folder = snap_folder(program);

	if (!folder)
		return;
	doctor_absent("snap", "this Chrome is a snap, so its profile and downloads are kept in %s",
		      folder);
	doctor_advice("for sessions, set XDG_DATA_HOME to that folder; keep files to upload in "
		      "your home folder, and not hidden");
}

static void describe_failed_start(struct doctor *doctor, const struct error *err)
{
	if (strstr(err->text, "sandbox cannot start"))
		doctor_problem(doctor, "sandbox", err,
			       "on Ubuntu, use Google's own Chrome package, or name a setuid "
			       "chrome-sandbox in CHROME_DEVEL_SANDBOX; in a container, set "
			       "AITE_NO_SANDBOX=1");
	else if (strstr(err->text, "Chrome's policy"))
		doctor_problem(doctor, "policy", err,
			       "ask whoever manages this Chrome, or name Chromium or Chrome for "
			       "Testing in AITE_CHROME");
	else
		doctor_problem(
			doctor, "chrome", err,
			"install Chromium, Chrome or Edge, or name a working one in AITE_CHROME");
}

static struct browser *start_headless(const struct settings *settings)
{
	AUTO_JSON cJSON *given = json_copy(settings->given);
	struct settings headless = {.given = given, .defaults = settings->defaults};
	struct error same_again;

	json_set_bool(given, "headless", true);
	json_set_bool(given, "headed", false);
	return browser_start(&headless, NULL, NULL, &same_again);
}

static void examine_program(struct doctor *doctor, const char *program)
{
	struct error err;
	struct browser *browser = browser_start(doctor->settings, NULL, NULL, &err);
	bool as_set = browser != NULL;

	/* If it starts with no window, the display is at fault. */
	if (!browser && (browser = start_headless(doctor->settings)))
		doctor_problem(doctor, "display", &err,
			       "set DISPLAY to a running display, or set AITE_HEADLESS=1");
	if (!browser) {
		describe_failed_start(doctor, &err);
		return;
	}
	describe_browser(browser, engine_name(doctor->settings), program, as_set);
	examine_extension(doctor, browser);
	browser_close(browser);
}

void examine_browser(struct doctor *doctor)
{
	struct error err;
	AUTO_FREE char *program = engine_program(doctor->settings, &err);

	if (!program) {
		describe_failed_start(doctor, &err);
		return;
	}
	describe_snap(program);
	examine_program(doctor, program);
}
