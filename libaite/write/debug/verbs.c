#include "write/debug/verbs.h"

#include <signal.h>
#include <unistd.h>

#include "core/base/descriptor.h"
#include "core/base/file.h"
#include "core/base/spawn.h"
#include "language/script/script.h"
#include "write/debug/holder.h"
#include "write/debug/prompt.h"
#include "write/live/paused.h"
#include "write/live/verbs.h"

/* Returns the file of "FILE:LINE". A file may have such a name itself. */
static char *split_place(const char *place, int *line)
{
	const char *colon = strrchr(place, ':');
	bool has_line = colon && colon[1] && !colon[1 + strspn(colon + 1, "0123456789")] &&
			strlen(colon) < 10 && !file_exists(place);

	*line = has_line ? (int)strtol(colon + 1, NULL, 10) : 0;
	return xstrndup(place, has_line ? (size_t)(colon - place) : strlen(place));
}

static bool parses(const char *file)
{
	AUTO_SCRIPT struct script script = {.allow_unnamed = true};
	int outcome = script_parse_file(&script, file);

	script_print_errors(&script, stderr);
	return outcome == 0;
}

/* Returns a socket to it. One that a person attends ends with their prompt. */
static int start_holder(const struct settings *settings, const char *file, bool attended,
			struct error *err)
{
	AUTO_FREE char *program = path_installed("bin/aite-debug");
	AUTO_FREE char *resolved = settings_export(settings);
	int ends[2];

	if (fd_socket_pair(ends) < 0)
		return error_system(err, EXIT_OUTSIDE, "cannot make a socket");
	struct spawn holder = {.argv = (const char *[]){program, "--", "hold", file, NULL},
			       .extra_environment = (const char *[]){resolved, NULL},
			       .fds = {-1, -1, -1, ends[1]},
			       .fd_count = HOLDER_FIRST_CLIENT_FD + 1,
			       .own_session = true,
			       .death_signal = attended ? SIGTERM : 0};
	if (spawn_start(&holder, err) < 0)
		close_indirect(&ends[0]);
	close(ends[1]);
	return ends[0];
}

static const char *advice_after(const struct settings *settings, const cJSON *answer)
{
	if (json_is(answer, "status", "changed"))
		return "`aite continue --restart` starts it again.\n";
	if (!json_is(answer, "status", "failed") || !paused_is_open(settings))
		return "";
	return "`aite look`, `aite look --html TARGET` and `aite try` work on this page. Mend the\n"
	       "line, and `aite continue`; or `aite close`.\n";
}

/* Takes the request. */
static int go(const struct settings *settings, int socket, cJSON *request, struct error *err)
{
	AUTO_JSON cJSON *answer = paused_ask(settings, socket, request, err);
	int code = answer ? verb_print_answer(settings, answer, err) : -1;

	if (code < 0 || settings_flag(settings, SETTING_JSON))
		return code;
	const char *advice = advice_after(settings, answer);
	const char *browser = settings_text(settings, SETTING_BROWSER);
	fputs(advice, stdout);
	if (*advice && !text_equals(browser, "default"))
		printf("Give each of those `--browser %s`.\n", browser);
	return code;
}

int verb_debug(const struct settings *settings, struct error *err)
{
	bool attended = isatty(STDIN_FILENO) && isatty(STDOUT_FILENO) &&
			!settings_flag(settings, SETTING_JSON);
	int line;

	if (settings->operand_count == 2 && text_equals(settings->operands[0], "hold"))
		return holder_serve(settings, settings->operands[1], err);
	if (settings->operand_count != 1 || text_equals(settings->operands[0], "-") ||
	    folder_exists(settings->operands[0]))
		return error_set(err, EXIT_INVALID,
				 "give one script's file, such as a.aite or a.aite:12");
	AUTO_FREE char *file = split_place(settings->operands[0], &line);
	if (!parses(file))
		return EXIT_INVALID;
	AUTO_CLOSE int socket =
		paused_end(settings, err) < 0 ? -1 : start_holder(settings, file, attended, err);
	cJSON *request = json_build("{ask:'go', to:%d}", line);
	return attended ? prompt_attend(settings, socket, request, err)
			: go(settings, socket, request, err);
}

int verb_step(const struct settings *settings, struct error *err)
{
	bool skips = settings_flag(settings, SETTING_PASS_OVER);
	AUTO_CLOSE int socket = paused_connect(settings, err);

	return go(settings, socket, json_build("{ask:'go', count:%d, skip:%b}", !skips, skips),
		  err);
}

int verb_continue(const struct settings *settings, struct error *err)
{
	AUTO_CLOSE int socket = paused_connect(settings, err);

	return go(settings, socket,
		  json_build("{ask:'go', to:%l, skip:%b, restart:%b}",
			     settings_number(settings, SETTING_TO),
			     settings_flag(settings, SETTING_PASS_OVER),
			     settings_flag(settings, SETTING_RESTART)),
		  err);
}
