/* A person's clicks and keys → a script. */
#include <sys/stat.h>
#include <unistd.h>

#include "browser/context.h"
#include "core/base/file.h"
#include "core/base/interrupt.h"
#include "core/base/url.h"
#include "core/settings/program.h"
#include "run/session/session.h"
#include "write/record/recorder.h"

/* Found out now, rather than after the person's work. */
static int check_destination(const char *path, struct error *err)
{
	AUTO_FREE char *folder = path_folder(path);
	struct stat status;

	if (lstat(path, &status) == 0)
		return error_set(err, EXIT_INVALID, "'%s' exists, and is never overwritten", path);
	if (folder_make(folder, 0777, err) < 0)
		return -1;
	if (access(folder, W_OK) < 0)
		return error_system(err, EXIT_INVALID, "cannot write in '%s'", folder);
	return 0;
}

static char *first_address(const struct settings *settings, struct error *err)
{
	const char *url = settings->operands[0];
	const char *base = settings_text(settings, SETTING_BASE_URL);

	if (text_starts(url, "http://") || text_starts(url, "https://"))
		return xstrdup(url);
	AUTO_FREE char *origin = url_origin(base ? base : "");
	if (url[0] == '/' && *origin)
		return xformat("%s%s", origin, url);
	error_set(err, EXIT_INVALID,
		  "wanted an http(s):// address, or a /path with --base-url; found '%s'", url);
	return NULL;
}

static int save(const struct settings *settings, const struct recorder *recorder, const char *url,
		struct error *err)
{
	const char *path = settings_text(settings, SETTING_OUT);
	AUTO_FREE char *name = xstrndup(path_name(path), strcspn(path_name(path), "."));
	AUTO_FREE char *script = recording_script(&recorder->recording, *name ? name : "recording",
						  recorder_address(recorder, url),
						  settings_text(settings, SETTING_PROFILE));

	if (!json_first(recorder->recording.entries))
		return error_set(err, EXIT_FAILED, "nothing was done, so nothing was written");
	if (file_create(path, script, strlen(script), 0666, err) < 0) {
		fputs(script, stdout);
		return error_prefix(err, "the script is on stdout instead");
	}
	program_say("aite-record",
		    "wrote %s. It runs as it is; read the checks that are marked as suggested.",
		    path);
	return EXIT_PASSED;
}

static enum call_end open_tab(struct browser *browser, const struct session *session,
			      struct tab **tab)
{
	AUTO_JSON cJSON *cookies = session_cookies(session);
	enum call_end outcome =
		json_first(cookies) ? context_set_cookies(browser, "", cookies) : ANSWERED;

	return outcome ? outcome : context_open_tab(browser, "", tab);
}

/* A site may have renewed its cookies meanwhile, and made the old ones worthless. */
static void keep_session(struct browser *browser, struct session *session)
{
	AUTO_JSON cJSON *cookies = NULL;
	struct error err;

	if (session->name && context_cookies(browser, "", &cookies) == ANSWERED &&
	    session_save(session, cookies, NULL, &err) < 0)
		program_say("aite-record", "%s", err.text);
}

static int record_in(struct browser *browser, const struct settings *settings,
		     struct session *session, const char *url, struct error *err)
{
	struct recorder recorder = {.browser = browser,
				    .base_url = settings_text(settings, SETTING_BASE_URL)};
	struct tab *tab = NULL;

	if (open_tab(browser, session, &tab) != ANSWERED)
		return error_set(err, EXIT_OUTSIDE, "%s", browser->trouble);
	int code = recorder_start(&recorder, tab, url, err);
	if (code == 0) {
		program_say("aite-record", "recording. F8 checks what the pointer is on. Press "
					   "Enter here when you are done.");
		recorder_follow(&recorder, STDIN_FILENO);
		code = save(settings, &recorder, url, err);
		keep_session(browser, session);
	}
	recorder_release(&recorder);
	return code;
}

static int record(const struct settings *settings, struct error *err)
{
	const char *profile = settings_text(settings, SETTING_PROFILE);
	struct session session = {0};
	int code = -1;

	if (settings->operand_count != 1 || !settings_text(settings, SETTING_OUT))
		return error_set(err, EXIT_INVALID, "name one URL, and a new file with --out");
	AUTO_FREE char *url = first_address(settings, err);
	if (!url || check_destination(settings_text(settings, SETTING_OUT), err) < 0)
		return -1;
	interrupt_catch();
	json_set_bool(settings->given, "headless", false);
	json_set_bool(settings->given, "headed", true);
	if (!profile || session_open(&session, profile, clock_ms() + SESSION_WAIT_MS, err) == 0) {
		struct browser *browser = browser_start(settings, NULL, session.profile, err);

		code = browser ? record_in(browser, settings, &session, url, err) : -1;
		browser_close(browser);
	}
	session_close(&session);
	return code;
}

int main(int argc, char **argv)
{
	static const struct program program = {
		.name = "aite-record",
		.operands = "URL --out FILE",
		.summary = "Record what you do in a visible Chrome as a script.",
		.details =
			"It ends at Enter in the terminal, at Ctrl-C, or when the window closes.",
		.run = record,
	};

	return program_main(&program, argc, argv);
}
