#include "setup/doctor.h"

#include "browser/broker/chrome.h"
#include "browser/context.h"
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

static int try_extension(struct browser *browser, const char *site, struct error *err)
{
	int64_t deadline = clock_ms() + PATIENCE_MS;
	struct tab *tab = NULL;

	if (find_on_sample_page(browser, site, &tab) != ANSWERED)
		return error_set(err, EXIT_OUTSIDE, "%s", browser->trouble);
	if (!tab->main->agent_portable) {
		doctor_absent("extension",
			      "this Chrome does not load it; its agent is injected instead");
		return 0;
	}
	while (!browser->bridge_up && browser_pump(browser, deadline) == ANSWERED)
		continue;
	if (!browser->bridge_up)
		return error_set(err, EXIT_OUTSIDE, "it is loaded, but does not reach the bridge");
	doctor_good("extension", "loaded, connected, and finding elements");
	return 0;
}

static void examine_extension(struct doctor *doctor, struct browser *browser)
{
	AUTO_FREE char *samples = path_installed("share/aite/share/init");
	struct folder_server server = {0};
	struct error err;

	if (folder_server_start(&server, samples, &err) < 0 ||
	    try_extension(browser, server.url, &err) < 0)
		doctor_problem(doctor, "extension", &err,
			       "let Chrome reach 127.0.0.1 past any proxy or firewall, and install "
			       "aite again");
	folder_server_stop(&server);
}

static void describe_browser(struct browser *browser, const char *program, bool display_works)
{
	AUTO_FREE char *product = browser->can->product(browser);

	doctor_good("chrome", "%s (%s)", program, product);
	if (!browser->headless)
		doctor_good("display", "Chrome can show a window");
	else if (display_works)
		doctor_absent("display", "none in use: tests run headless; `aite record` and "
					 "--headed need a desktop or xvfb-run");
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

void examine_browser(struct doctor *doctor)
{
	struct error err;
	AUTO_FREE char *program = chrome_find(doctor->settings, &err);
	struct browser *browser =
		program ? browser_start(doctor->settings, NULL, NULL, &err) : NULL;
	bool as_set = browser != NULL;

	/* If it starts with no window, the display is at fault. */
	if (program && !browser && (browser = start_headless(doctor->settings)))
		doctor_problem(doctor, "display", &err,
			       "set DISPLAY to a running display, or set AITE_HEADLESS=1");
	if (!browser) {
		doctor_problem(doctor, "chrome", &err,
			       "apt-get install chromium, or name a working Chrome in AITE_CHROME");
		return;
	}
	describe_browser(browser, program, as_set);
	examine_extension(doctor, browser);
	browser_close(browser);
}
