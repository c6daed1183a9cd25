#include "browser/broker/installed.h"

#include "core/base/file.h"
#include "core/base/spawn.h"

#define SNAP_PROGRAMS "/snap/bin/"

enum {
	LAUNCHER_MAX_BYTES = 64 * 1024
};

/* Names on PATH, then what installers leave off it. */
static const char *const chrome_places[] = {
	"chromium",
	"chromium-browser",
	"google-chrome-stable",
	"google-chrome",
	"chrome",
	"/opt/google/chrome/google-chrome",
	"/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
	"~/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
	"/Applications/Chromium.app/Contents/MacOS/Chromium",
	"~/Applications/Chromium.app/Contents/MacOS/Chromium",
	"microsoft-edge-stable",
	"microsoft-edge",
	"/opt/microsoft/msedge/microsoft-edge",
	"/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
	"~/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
	"/snap/bin/chromium",
	NULL,
};
static const char *const firefox_places[] = {"firefox-esr", "firefox",
					     "/Applications/Firefox.app/Contents/MacOS/firefox",
					     "/snap/bin/firefox", NULL};

static const char *home(void)
{
	const char *folder = getenv("HOME");

	return folder && *folder ? folder : "/";
}

static char *find_in(const char *place)
{
	AUTO_FREE char *path =
		text_starts(place, "~/") ? path_join(home(), place + 2) : xstrdup(place);

	return spawn_find(path);
}

static char *find_usual(const char *const *places, bool even_a_snap)
{
	for (; *places; places++) {
		AUTO_FREE char *program = find_in(*places);
		AUTO_FREE char *confined = program ? snap_folder(program) : NULL;

		if (program && (even_a_snap || !confined))
			return xstrdup(program);
	}
	return NULL;
}

static char *find(const char *named, const char *const *places)
{
	char *found = named ? spawn_find(named) : find_usual(places, false);

	return found || named ? found : find_usual(places, true);
}

char *firefox_find(const struct settings *settings, struct error *err)
{
	const char *named = settings_text(settings, SETTING_FIREFOX);
	char *found = find(named, firefox_places);

	if (!found && named)
		error_set(err, EXIT_OUTSIDE, "cannot run Firefox '%s'", named);
	else if (!found)
		error_set(err, EXIT_OUTSIDE,
			  "no Firefox on PATH: install firefox-esr, or name one with --firefox");
	return found;
}

char *chrome_find(const struct settings *settings, struct error *err)
{
	const char *named = settings_text(settings, SETTING_CHROME);
	char *found = find(named, chrome_places);

	if (!found && named)
		error_set(err, EXIT_OUTSIDE, "cannot run Chrome '%s'", named);
	else if (!found)
		error_set(err, EXIT_OUTSIDE,
			  "no Chrome on PATH or in its usual places: install Chrome, Chromium or "
			  "Edge, or name one with --chrome");
	return found;
}

/* Ubuntu's chromium-browser is a script that starts the snap. */
static char *snap_started_by(const char *program)
{
	AUTO_BUF struct buf script = {0};
	struct error too_big;

	if (file_read(program, LAUNCHER_MAX_BYTES, &script, &too_big) < 0)
		return NULL;
	const char *name = strstr(buf_text(&script), "exec " SNAP_PROGRAMS);
	if (!name)
		return NULL;
	name += strlen("exec " SNAP_PROGRAMS);
	return xstrndup(name, strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789-_"));
}

/* A snap's command is a link to `snap` itself, named NAME or NAME.APP. */
static char *snap_name(const char *program)
{
	AUTO_FREE char *target = realpath(program, NULL);
	const char *name = path_name(program);

	if (target && text_equals(path_name(target), "snap"))
		return xstrndup(name, strcspn(name, "."));
	return snap_started_by(program);
}

char *snap_folder(const char *program)
{
	AUTO_FREE char *name = snap_name(program);
	AUTO_FREE char *under_home = name ? xformat("snap/%s/common", name) : NULL;

	return name ? path_join(home(), under_home) : NULL;
}

/* A snap sees its own folder, and the home folder but for what is hidden at its top. */
int snap_check_profile(const char *browser, const char *folder, const char *profile,
		       struct error *err)
{
	AUTO_FREE char *from_home = path_relative(home(), profile);
	AUTO_FREE char *from_own = path_relative(folder, profile);

	if (!text_starts(from_own, "..") || (*from_home != '.' && !text_starts(from_home, "snap/")))
		return 0;
	return error_set(err, EXIT_OUTSIDE,
			 "this %s is a snap, which cannot open the profile '%s': keep it under "
			 "%s (for sessions, set XDG_DATA_HOME to that)",
			 browser, profile, folder);
}
