#include "browser/chrome/host/flags.h"

#include <unistd.h>

#include "browser/chrome/host/preferences.h"
#include "core/base/url.h"

static const char *const fixed_flags[] = {
	"--remote-debugging-pipe",
	"--enable-unsafe-extension-debugging",
	"--no-startup-window",
	"--window-size=1280,860",
	/* No question for a person, and no keyring. */
	"--no-first-run",
	"--no-default-browser-check",
	"--disable-search-engine-choice-screen",
	"--disable-hang-monitor",
	"--disable-prompt-on-repost",
	"--hide-crash-restore-bubble",
	"--password-store=basic",
	"--use-mock-keychain",
	/* No calls of Chrome's own. */
	"--disable-background-networking",
	"--disable-component-update",
	"--disable-component-extensions-with-background-pages",
	"--disable-client-side-phishing-detection",
	"--disable-default-apps",
	"--disable-domain-reliability",
	"--disable-field-trial-config",
	"--disable-breakpad",
	"--disable-sync",
	"--metrics-recording-only",
	"--no-pings",
	/* No flag turns these two off. Chrome refuses port 1 before it looks a name up. */
	"--gaia-url=https://nowhere.invalid:1",
	"--component-updater=url-source=https://nowhere.invalid:1",
	/* Every tab runs at full speed, and takes input before its first paint. */
	"--disable-background-timer-throttling",
	"--disable-backgrounding-occluded-windows",
	"--disable-renderer-backgrounding",
	"--disable-ipc-flooding-protection",
	"--disable-popup-blocking",
	"--disable-smooth-scrolling",
	"--allow-pre-commit-input",
	"--force-color-profile=srgb",
	/* Lets the agent ask for an element's name. The second flag keeps Chrome from warning of
	   it. */
	"--enable-blink-features=ComputedAccessibilityInfo",
	"--test-type",
	"--enable-features=NetworkServiceInProcess2",
	/* DeferRendererTasksAfterInput would hold timers, and so each action, for a frame. */
	("--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,PaintHolding,Prerender2,"
	 "RenderDocument,SpareRendererForSitePerProcess,DeferRendererTasksAfterInput,"
	 "Translate,OptimizationHints,MediaRouter,DialMediaRouteProvider,GlobalMediaControls,"
	 "AutofillServerCommunication,NetworkTimeServiceQuerying,HttpsUpgrades,LensOverlay"),
};

static void add_flag(cJSON *flags, const char *flag, const char *value)
{
	AUTO_FREE char *whole = xformat("%s%s", flag, value);

	cJSON_AddItemToArray(flags, cJSON_CreateString(whole));
}

static int add_network_flags(cJSON *flags, const struct host *host, const struct settings *settings,
			     struct error *err)
{
	const char *proxy = settings_text(settings, SETTING_PROXY);
	AUTO_FREE char *proxy_login = proxy ? url_login(proxy) : NULL;
	AUTO_FREE char *proxy_server = proxy ? url_without_login(proxy) : NULL;
	AUTO_BUF struct buf keys = {0};

	if (preferences_trust(host->profile, settings_text(settings, SETTING_TRUST), &keys, err) <
	    0)
		return -1;
	if (keys.length)
		add_flag(flags, "--ignore-certificate-errors-spki-list=", keys.data);
	if (settings_flag(settings, SETTING_INSECURE))
		add_flag(flags, "--ignore-certificate-errors", "");
	/* Other contexts are given the proxy as they are made, which spares the extension's bridge.
	 */
	if (proxy && host->lasting_profile) {
		add_flag(flags, "--proxy-server=", proxy_server);
		add_flag(flags, "--proxy-bypass-list=", "<-loopback>");
	}
	/* A 401 would open a prompt that nobody answers. A person signing in may want it. */
	return preferences_allow_basic(
		host->profile, proxy_login || (!host->headless && host->lasting_profile), err);
}

static void add_screen_flags(cJSON *flags)
{
	add_flag(flags, "--headless", "");
	add_flag(flags, "--mute-audio", "");
	/* Without a screen Chrome reports no mouse, and pages drop their hover styles. */
	add_flag(flags, "--blink-settings=",
		 "primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,"
		 "availablePointerTypes=4");
}

cJSON *chrome_command_line(const struct host *host, const char *program,
			   const struct settings *settings, struct error *err)
{
	AUTO_JSON cJSON *words = json_build("[%s]", program);

	add_flag(words, "--user-data-dir=", host->profile);
	for (size_t i = 0; i < COUNT_OF(fixed_flags); i++)
		add_flag(words, fixed_flags[i], "");
	if (host->headless)
		add_screen_flags(words);
	/* Tests have contexts of their own, so the headless shell need not set a profile up. */
	if (host->headless && !host->lasting_profile)
		add_flag(words, "--incognito", "");
	if (settings_flag(settings, SETTING_NO_SANDBOX) || geteuid() == 0)
		add_flag(words, "--no-sandbox", "");
	return add_network_flags(words, host, settings, err) < 0 ? NULL : json_steal(&words);
}
