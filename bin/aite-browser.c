/* Owns one Chrome, its bridge and its profile; and starts, stops and lists those kept open. */
#include <sys/stat.h>

#include "browser/broker/broker.h"
#include "browser/broker/kept.h"
#include "browser/context.h"
#include "core/settings/program.h"
#include "run/network/answer.h"

enum {
	FIRST_CLIENT_FD = 3
};

static int serve(const struct settings *settings, const char *name, struct error *err)
{
	struct stat info;

	if (fstat(FIRST_CLIENT_FD, &info) < 0 || !S_ISSOCK(info.st_mode))
		return error_set(err, EXIT_INVALID, "'serve' is for aite's own use: try 'start'");
	return broker_serve(settings, name, FIRST_CLIENT_FD, mocks_judge, err);
}

/* With a blank tab ready, so that the first run is as quick as the rest. */
static int start(const struct settings *settings, const char *name, struct error *err)
{
	struct browser *browser =
		browser_start(settings, name, settings_text(settings, SETTING_PROFILE_DIR), err);
	struct tab *tab = NULL;
	int code = EXIT_PASSED;

	if (!browser)
		return -1;
	if (context_open(browser, &tab) == ANSWERED)
		browser_leave_memo(browser, json_build("{tab:%s, wipeable:true}", tab->id));
	else
		code = error_set(err, EXIT_OUTSIDE, "%s", browser->trouble);
	browser_close(browser);
	if (code == EXIT_PASSED)
		program_say("aite-browser", "'%s' is open: use it with 'aite run --attach %s'",
			    name, name);
	return code;
}

static int list(struct error *err)
{
	AUTO_JSON cJSON *browsers = kept_list(err);

	JSON_EACH (browser, browsers)
		printf("%s\t%d\t%s\n", json_text(browser, "name"), json_int(browser, "pid", 0),
		       json_text(browser, "started"));
	return browsers ? EXIT_PASSED : -1;
}

static int run(const struct settings *settings, struct error *err)
{
	const char *verb = settings->operands[0];
	const char *given = verb ? settings->operands[1] : NULL;
	const char *name = given ? given : "default";

	if (settings->operand_count > 2)
		return error_set(err, EXIT_INVALID, "unexpected argument '%s'",
				 settings->operands[2]);
	if (text_equals(verb, "serve"))
		return serve(settings, given, err);
	if (text_equals(verb, "start"))
		return start(settings, name, err);
	if (text_equals(verb, "stop"))
		return kept_stop(name, err);
	if (text_equals(verb, "list") && !given)
		return list(err);
	return error_set(err, EXIT_INVALID, "expected 'start [NAME]', 'stop [NAME]' or 'list'");
}

int main(int argc, char **argv)
{
	return program_main(
		&(struct program){
			.name = "aite-browser",
			.operands = "start [NAME] | stop [NAME] | list",
			.summary = "Keep a Chrome open under a name, for runs to attach to.",
			.details = "NAME is 'default' unless given. 'list' prints each browser's "
				   "name, "
				   "process id and start.",
			.run = run,
		},
		argc, argv);
}
