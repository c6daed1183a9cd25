#include "browser/broker/chrome.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "browser/broker/installed.h"
#include "browser/broker/preferences.h"
#include "browser/engine.h"
#include "browser/firefox/firefox.h"
#include "core/base/descriptor.h"
#include "core/base/file.h"
#include "core/base/platform.h"
#include "core/base/spawn.h"
#include "core/base/url.h"

enum {
	CLOSE_MS = 8000,
	REAP_MS = 2000,
	REAP_PAUSE_NS = 500 * 1000,
	/* Chrome puts a Unix socket 45 bytes below TMPDIR, and such a path ends at 108. */
	LONGEST_TMPDIR = 60,
};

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

static int launch(struct chrome *chrome, const char *const *argv, struct error *err)
{
	AUTO_FREE char *log_path = path_join(chrome->folder, "chrome.log");
	AUTO_FREE char *tmpdir = xformat("TMPDIR=%s", chrome->snap ? "/tmp" : chrome->folder);
	AUTO_FREE char *crash_reports = xformat("BREAKPAD_DUMP_LOCATION=%s", chrome->folder);
	AUTO_CLOSE int log = open(log_path, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
	int commands[2];
	int replies[2];

	if (fd_pipe(commands) < 0 || fd_pipe(replies) < 0)
		return error_system(err, EXIT_OUTSIDE, "cannot make a pipe");
	/* Chrome's helpers outlive it by a moment; adopted, they can be waited for. */
	platform_adopt_orphans();
	chrome->pid = spawn_start(
		&(struct spawn){
			.argv = argv,
			.scrub_environment = true,
			.extra_environment = (const char *[]){tmpdir, crash_reports, NULL},
			.fds = {-1, log, log, commands[0], replies[1]},
			.fd_count = 5,
			.own_session = true,
		},
		err);
	close(commands[0]);
	close(replies[1]);
	channel_open(&chrome->pipe, replies[0], commands[1], '\0');
	return chrome->pid < 0 ? -1 : 0;
}

static void add_flag(cJSON *flags, const char *flag, const char *value)
{
	AUTO_FREE char *whole = xformat("%s%s", flag, value);

	cJSON_AddItemToArray(flags, cJSON_CreateString(whole));
}

static int add_network_flags(cJSON *flags, const struct chrome *chrome, const char *profile,
			     const struct settings *settings, struct error *err)
{
	const char *proxy = settings_text(settings, SETTING_PROXY);
	AUTO_FREE char *proxy_login = proxy ? url_login(proxy) : NULL;
	AUTO_FREE char *proxy_server = proxy ? url_without_login(proxy) : NULL;
	AUTO_BUF struct buf keys = {0};

	if (preferences_trust(profile, settings_text(settings, SETTING_TRUST), &keys, err) < 0)
		return -1;
	if (keys.length)
		add_flag(flags, "--ignore-certificate-errors-spki-list=", keys.data);
	if (settings_flag(settings, SETTING_INSECURE))
		add_flag(flags, "--ignore-certificate-errors", "");
	/* Other contexts are given the proxy as they are made, which spares the extension's bridge.
	 */
	if (proxy && chrome->lasting_profile) {
		add_flag(flags, "--proxy-server=", proxy_server);
		add_flag(flags, "--proxy-bypass-list=", "<-loopback>");
	}
	/* A 401 would open a prompt that nobody answers. A person signing in may want it. */
	return preferences_allow_basic(
		profile, proxy_login || (!chrome->headless && chrome->lasting_profile), err);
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

static int launch_with(struct chrome *chrome, const cJSON *words, struct error *err)
{
	AUTO_FREE const char **argv = xcalloc((size_t)cJSON_GetArraySize(words) + 1, sizeof(*argv));
	size_t count = 0;

	JSON_EACH (word, words)
		argv[count++] = word->valuestring;
	return launch(chrome, argv, err);
}

static int start_firefox(struct chrome *chrome, const struct settings *settings, struct error *err)
{
	const char *lasting = settings_text(settings, SETTING_PROFILE_DIR);

	chrome->folder = make_folder(NULL, err);
	if (!chrome->folder)
		return -1;
	chrome->headless = settings_flag(settings, SETTING_HEADLESS) || !platform_has_display();
	AUTO_FREE char *profile = path_absolute(lasting ? lasting : chrome->folder);
	AUTO_JSON cJSON *words = firefox_command(settings, profile, chrome->headless, err);
	return words ? launch_with(chrome, words, err) : -1;
}

int chrome_start(struct chrome *chrome, const struct settings *settings, struct error *err)
{
	const char *lasting = settings_text(settings, SETTING_PROFILE_DIR);

	*chrome = (struct chrome){.lasting_profile = lasting != NULL};
	channel_open(&chrome->pipe, -1, -1, '\0');
	if (settings_flag(settings, SETTING_HEADED) && !platform_has_display())
		return error_set(err, EXIT_OUTSIDE, "cannot show Chrome: there is no display");
	if (!engine_is_primary(settings))
		return start_firefox(chrome, settings, err);
	AUTO_FREE char *program = chrome_find(settings, err);
	AUTO_FREE char *snap = program ? snap_folder(program) : NULL;
	if (!program || (snap && lasting && snap_check_profile(snap, lasting, err) < 0))
		return -1;
	chrome->snap = snap != NULL;
	chrome->folder = make_folder(snap, err);
	if (!chrome->folder)
		return -1;
	AUTO_FREE char *profile =
		lasting ? path_absolute(lasting) : path_join(chrome->folder, "profile");
	AUTO_JSON cJSON *words = json_build("[%s]", program);
	chrome->headless = settings_flag(settings, SETTING_HEADLESS) || !platform_has_display();
	add_flag(words, "--user-data-dir=", profile);
	for (size_t i = 0; i < COUNT_OF(fixed_flags); i++)
		add_flag(words, fixed_flags[i], "");
	if (chrome->headless)
		add_screen_flags(words);
	/* Tests have contexts of their own, so the headless shell need not set a profile up. */
	if (chrome->headless && !lasting)
		add_flag(words, "--incognito", "");
	if (settings_flag(settings, SETTING_NO_SANDBOX) || geteuid() == 0)
		add_flag(words, "--no-sandbox", "");
	if (add_network_flags(words, chrome, profile, settings, err) < 0)
		return -1;
	return launch_with(chrome, words, err);
}

static bool blames_sandbox(const char *log)
{
	return strcasestr(log, "usable sandbox") || strstr(log, "SUID sandbox") ||
	       strstr(log, "namespace");
}

char *chrome_last_words(const struct chrome *chrome)
{
	AUTO_FREE char *path = path_join(chrome->folder, "chrome.log");
	AUTO_BUF struct buf log = {0};
	struct error unread;

	file_read(path, 1 << 20, &log, &unread);
	if (blames_sandbox(buf_text(&log)))
		return xstrdup("Chrome's sandbox cannot start here: allow user namespaces, or "
			       "pass --no-sandbox");
	if (strstr(buf_text(&log), "remote debugging is disallowed"))
		return xstrdup("this Chrome's policy forbids driving it (RemoteDebuggingAllowed): "
			       "name an unmanaged one with --chrome");
	if (strstr(buf_text(&log), "Headless mode is disallowed"))
		return xstrdup("this Chrome's policy wants a window (HeadlessMode): give it a "
			       "display, or name an unmanaged one with --chrome");
	const char *line = strstr(buf_text(&log), "FATAL");
	if (!line) {
		while (log.length && log.data[log.length - 1] == '\n')
			buf_truncate(&log, log.length - 1);
		line = strrchr(buf_text(&log), '\n');
		line = line ? line + 1 : buf_text(&log);
	}
	AUTO_FREE char *words = text_from_bytes(line, strcspn(line, "\n"));
	return xformat("Chrome ended%s%.300s", *words ? ": " : "", words);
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

void chrome_stop(struct chrome *chrome)
{
	/* Only a profile that will be used again is worth an orderly close. */
	if (chrome->pid > 0 && chrome->lasting_profile) {
		channel_queue(&chrome->pipe, 0, "{\"id\":0,\"method\":\"Browser.close\"}");
		channel_flush(&chrome->pipe);
		spawn_ends_by(chrome->pid, clock_ms() + CLOSE_MS);
	}
	if (chrome->pid > 0) {
		kill(-chrome->pid, SIGKILL);
		/* While Chrome's memory is freed. What it was just writing is removed afterwards.
		 */
		folder_remove(chrome->folder);
		reap_children();
	}
	channel_close(&chrome->pipe);
	if (chrome->folder)
		folder_remove(chrome->folder);
	replace_string(&chrome->folder, NULL);
	chrome->pid = 0;
}
