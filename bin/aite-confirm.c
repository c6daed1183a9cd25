/* A run's report with three buttons for each failure, or one of those buttons as a command. */
#include "core/settings/program.h"
#include "triage/confirm/page_server.h"

enum {
	MAX_PORT = 65535
};

static int give_verdict(const struct hearing *hearing, const char *word, struct error *err)
{
	AUTO_JSON cJSON *result =
		hearing_find(hearing, settings_text(hearing->settings, SETTING_TEST), err);
	AUTO_JSON cJSON *verdict = result ? hearing_decide(hearing, result, word, err) : NULL;

	if (!verdict)
		return -1;
	if (json_get(verdict, "exit"))
		return error_set(err, json_int(verdict, "exit", EXIT_OUTSIDE), "%s",
				 json_text(verdict, "outcome"));
	AUTO_FREE char *sentence = xformat(
		"%s: %s. %s%s%s", json_text(result, "name"), word, json_text(verdict, "outcome"),
		json_get(verdict, "url") ? " " : "", json_text(verdict, "url"));
	AUTO_FREE char *printable = text_printable(sentence);
	puts(printable);
	return EXIT_PASSED;
}

static int run(const struct settings *settings, struct error *err)
{
	const char *word = settings_text(settings, SETTING_SET);
	int64_t port = settings_number(settings, SETTING_PORT);
	struct hearing hearing;

	if (port > MAX_PORT)
		return error_set(err, EXIT_INVALID, "--port is at most %d", MAX_PORT);
	if (!word && settings_text(settings, SETTING_TEST))
		return error_set(err, EXIT_INVALID, "--test needs --set app, script or flaky");
	int code = hearing_open(&hearing, settings, err);
	if (code == 0)
		code = word ? give_verdict(&hearing, word, err)
			    : page_server_run(&hearing, (int)port, err);
	hearing_release(&hearing);
	return code;
}

int main(int argc, char **argv)
{
	static const struct program program = {
		.name = "aite-confirm",
		.operands = "[RUN]",
		.summary = "Say whether the app or the script is at fault.",
		.details =
			"It serves the report of RUN, a run's folder or id (default: the "
			"newest), with\n"
			"three buttons for each failure. --set does the same without the page:\n"
			"  app     files an issue in GitLab, Gitea or GitHub\n"
			"  script  offers changes to approve on the page, and asks `aite repair`\n"
			"  flaky   reruns the test three times and records its pass rate",
		.run = run,
	};

	return program_main(&program, argc, argv);
}
