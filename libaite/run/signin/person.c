/* A person signs in, in a visible Chrome. */
#include <poll.h>
#include <unistd.h>

#include "browser/context.h"
#include "browser/operations.h"
#include "core/base/interrupt.h"
#include "core/settings/program.h"
#include "run/signin/signin.h"
#include "run/visitors/session.h"

enum {
	/* Cookies cannot be read once the window has been closed, so they are read all along. */
	LOOK_EVERY_MS = 250
};

struct sitting {
	struct browser *browser;
	char *context;
	cJSON *cookies;
	char *url;
};

/* False once the person has closed the window. */
static bool look(struct sitting *sitting)
{
	const struct tab *oldest = NULL;
	cJSON *cookies = NULL;

	for (const struct tab *tab = sitting->browser->tabs; tab; tab = tab->next)
		oldest = tab->gone ? oldest : tab;
	if (!oldest || context_cookies(sitting->browser, "", &cookies) != ANSWERED)
		return false;
	cJSON_Delete(sitting->cookies);
	sitting->cookies = cookies;
	if (text_starts(oldest->main->url, "http"))
		replace_string(&sitting->url, oldest->main->url);
	return true;
}

static int wait_for_person(struct sitting *sitting, struct error *err)
{
	struct pollfd keyboard = {.fd = STDIN_FILENO, .events = POLLIN};
	AUTO_BUF struct buf typed = {0};

	while (!strchr(buf_text(&typed), '\n') && look(sitting)) {
		int64_t until = clock_ms() + LOOK_EVERY_MS;

		while (clock_left(until) && poll(&keyboard, 1, 0) == 0 &&
		       browser_pump_beside(sitting->browser, STDIN_FILENO, until) != LOST)
			continue;
		if (poll(&keyboard, 1, 0) > 0 && buf_read(&typed, STDIN_FILENO) <= 0)
			return error_set(
				err, EXIT_INVALID,
				"the input ended before Enter; with nobody at the keyboard, "
				"sign in with --script FILE");
	}
	look(sitting);
	if (interrupt_pending())
		return error_set(err, EXIT_OUTSIDE, "interrupted; nothing was saved");
	if (!sitting->url)
		return error_set(err, EXIT_FAILED, "no page was opened; nothing was saved");
	return 0;
}

static int sit(struct sitting *sitting, struct session *session, const char *url, struct error *err)
{
	struct browser *browser = sitting->browser;
	const struct tab *tab = session_restore(browser, session);

	if (!tab)
		return error_set(err, EXIT_OUTSIDE, "%s", browser->trouble);
	sitting->context = xstrdup(tab->context);
	if (url) {
		browser->can->navigate(browser, tab, url, NULL);
		/* A blank tab leaves the keyboard in the address bar. */
		browser->can->show_tab(browser, tab);
	}
	program_say("aite-session", "sign in in the Chrome window, then press Enter here");
	if (wait_for_person(sitting, err) < 0)
		return -1;
	return session_save(session, sitting->cookies,
			    json_get(browser->credentials, sitting->context), err);
}

char *signin_by_person(const struct settings *settings, const char *name, const char *url,
		       struct error *err)
{
	AUTO_JSON cJSON *given = json_copy(settings->given);
	struct settings headed = {.given = given, .defaults = settings->defaults};
	struct sitting sitting = {0};
	struct session session;
	int outcome = -1;

	json_set_bool(given, "headed", true);
	json_set_bool(given, "headless", false);
	if (session_open_to_sign_in(&session, name, clock_ms() + SESSION_WAIT_MS, err) == 0 &&
	    !(sitting.browser = browser_start(&headed, NULL, session.profile, err)))
		error_prefix(err, "signing in with no --script needs a visible Chrome");
	if (sitting.browser) {
		sitting.browser->hands_off = true;
		sitting.browser->passkeys = settings_flag(settings, SETTING_PASSKEY);
		outcome = sit(&sitting, &session, url, err);
	}
	browser_close(sitting.browser);
	session_close(&session);
	cJSON_Delete(sitting.cookies);
	free(sitting.context);
	if (outcome < 0)
		replace_string(&sitting.url, NULL);
	return sitting.url;
}
