#include "write/debug/prompt.h"

#include <errno.h>
#include <histedit.h>
#include <locale.h>
#include <signal.h>
#include <sys/socket.h>

#include "core/settings/program.h"
#include "write/editor/complete.h"
#include "write/live/paused.h"
#include "write/live/verbs.h"

enum {
	REMEMBERED_LINES = 1000,
	OUTLINE_CHARS = 8000,
	COMPLETION_CHARS = 100000,
	MOST_LISTED = 40,
};

static const char WORDS[] = "step continue skip restart look html pick vars help quit";
static const char HELP[] =
	"step, s             run the next command\n"
	"continue, c [LINE]  run to that line, the next failure or the end\n"
	"skip                pass over the next command\n"
	"restart [LINE]      start the test again\n"
	"look [WORDS]        outline the page, with a target for each control\n"
	"html TARGET         show the element, or which part of the target fails\n"
	"pick                click an element in the window, to get its target\n"
	"vars                list the variables\n"
	"quit, Ctrl-D        run `finally`, and close the browser\n"
	"Any other line is tried as a command, such as: click text:\"Send\"\n"
	"Going on reads the file again. Tab completes, and Ctrl-C pauses a running test.\n";

struct prompt {
	const struct settings *settings;
	EditLine *editor;
	int code; /* of the last move */
	int line; /* that the test stands at */
	bool must_restart;
};

/* The socket of the request under way, for Ctrl-C. */
static volatile sig_atomic_t asking = -1;

static void ask_to_pause(int signal)
{
	(void)signal;
	if (asking >= 0)
		shutdown(asking, SHUT_WR);
}

/* Takes the request. */
static cJSON *ask(const struct prompt *prompt, int socket, cJSON *request, struct error *err)
{
	asking = socket;
	cJSON *answer = paused_ask(prompt->settings, socket, request, err);
	asking = -1;
	return answer;
}

/* Takes the request. */
static int ask_and_show(struct prompt *prompt, int socket, cJSON *request, struct error *err)
{
	AUTO_JSON cJSON *answer = ask(prompt, socket, request, err);
	int code = answer ? verb_print_answer(prompt->settings, answer, err) : -1;

	prompt->must_restart = json_is(answer, "status", "changed");
	if (json_is(answer, "type", "debugged") && !prompt->must_restart) {
		prompt->code = code;
		prompt->line = json_int(json_get(answer, "next"), "line", 0);
	}
	return code;
}

/* Takes the flags. */
static cJSON *look_request(cJSON *flags)
{
	return json_build("{ask:'look', given:%J, defaults:{max-chars:%d}}", flags, OUTLINE_CHARS);
}

static cJSON *look_quietly(const struct prompt *prompt, cJSON *flags)
{
	struct error unseen;
	AUTO_CLOSE int socket = paused_connect(prompt->settings, &unseen);

	return ask(prompt, socket, look_request(flags), &unseen);
}

static cJSON *candidates(const struct prompt *prompt, const char *typed, size_t *word_length)
{
	AUTO_JSON cJSON *page =
		strchr(typed, ' ')
			? look_quietly(prompt, json_build("{max-chars:%d}", COMPLETION_CHARS))
			: NULL;
	AUTO_JSON cJSON *set = look_quietly(prompt, json_build("{vars:%b}", true));
	AUTO_FREE char *line = text_starts(typed, "html ")
				       ? xformat("hover %s", typed + strlen("html "))
				       : xstrdup(typed);
	AUTO_FREE char *words = xstrdup(strchr(typed, ' ') ? "" : WORDS);
	struct line_context known = {false, true, json_get(set, "variables"),
				     json_get(page, "controls")};
	const char *start;
	AUTO_JSON cJSON *items = complete_line(line, &known, &start);
	cJSON *fitting = cJSON_CreateArray();
	char *rest = NULL;

	for (char *word = strtok_r(words, " ", &rest); word; word = strtok_r(NULL, " ", &rest))
		cJSON_AddItemToArray(items, json_build("{text:%s}", word));
	JSON_EACH (item, items) {
		const char *text = json_text(item, "text");

		if (text_starts(text, start) && !json_list_has(fitting, text))
			cJSON_AddItemToArray(fitting, cJSON_CreateString(text));
	}
	*word_length = strlen(start);
	return fitting;
}

/* What all of them start with, in whole characters. */
static char *common_start(const cJSON *texts)
{
	const char *first = json_first(texts)->valuestring;
	size_t length = strlen(first);

	JSON_EACH (text, texts) {
		while (strncmp(first, text->valuestring, length) != 0 ||
		       (first[length] & 0xC0) == 0x80)
			length--;
	}
	return xstrndup(first, length);
}

static void list(const cJSON *texts)
{
	int shown = 0;

	putchar('\n');
	for (const cJSON *text = json_first(texts); text && shown++ < MOST_LISTED;
	     text = text->next) {
		AUTO_FREE char *line = text_printable(text->valuestring);

		printf("  %s\n", line);
	}
	if (shown > MOST_LISTED)
		puts("  …");
}

static unsigned char complete(EditLine *editor, int key)
{
	const LineInfo *line = el_line(editor);
	AUTO_FREE char *typed = xstrndup(line->buffer, line->cursor - line->buffer);
	struct prompt *prompt;
	size_t length;

	(void)key;
	el_get(editor, EL_CLIENTDATA, &prompt);
	AUTO_JSON cJSON *texts = candidates(prompt, typed, &length);
	if (!json_first(texts))
		return CC_ERROR;
	AUTO_FREE char *common = common_start(texts);
	if (strlen(common) > length)
		el_insertstr(editor, common + length);
	else
		list(texts);
	return CC_REDISPLAY;
}

static char *prompt_text(EditLine *editor)
{
	static char text[32];
	struct prompt *prompt;

	el_get(editor, EL_CLIENTDATA, &prompt);
	if (prompt->must_restart)
		snprintf(text, sizeof(text), "Start it again? [y/N] ");
	else if (prompt->line)
		snprintf(text, sizeof(text), "aite:%d> ", prompt->line);
	else
		snprintf(text, sizeof(text), "aite> ");
	return text;
}

/* NULL for what the prompt answers itself. */
static cJSON *request_for(struct prompt *prompt, const char *line)
{
	AUTO_FREE char *word = xstrndup(line, strcspn(line, " "));
	const char *rest = line + strlen(word) + strspn(line + strlen(word), " ");
	bool is_move = !rest[strspn(rest, "0123456789")] && strlen(rest) < 10;
	int to = (int)strtol(rest, NULL, 10);

	if (prompt->must_restart) {
		prompt->must_restart = false;
		return text_has_word("y Y yes", word)
			       ? json_build("{ask:'go', restart:%b, to:%d}", true, prompt->line)
			       : NULL;
	}
	if (!*rest && text_has_word("s step skip", word))
		return json_build("{ask:'go', count:%d, skip:%b}", !text_equals(word, "skip"),
				  text_equals(word, "skip"));
	if (is_move && text_has_word("c continue restart", word))
		return json_build("{ask:'go', to:%d, restart:%b}", to,
				  text_equals(word, "restart"));
	if (text_has_word("look html", word))
		return look_request(text_equals(word, "html")
					    ? json_build("{html:%s}", rest)
					    : json_build("{find:%s}", *rest ? rest : NULL));
	if (text_equals(word, "vars"))
		return look_request(json_build("{vars:%b}", true));
	if (text_has_word("pick q quit exit", word))
		return json_build("{ask:%s}", text_equals(word, "pick") ? "pick" : "close");
	if (text_has_word("help ?", word))
		fputs(HELP, stdout);
	return !*word || text_has_word("help ?", word) ? NULL
						       : json_build("{ask:'try', lines:%s}", line);
}

/* Ctrl-C gives an empty line, and the end of input `quit`. */
static char *read_line(struct prompt *prompt, History *past)
{
	HistEvent event;
	int length;

	fflush(stdout);
	errno = 0;
	const char *typed = el_gets(prompt->editor, &length);
	if (!typed) {
		bool interrupted = errno == EINTR;

		putchar('\n');
		prompt->must_restart = false;
		return xstrdup(interrupted ? "" : "quit");
	}
	typed += strspn(typed, " \t");
	char *line = xstrndup(typed, strcspn(typed, "\r\n"));
	if (*line && !prompt->must_restart)
		history(past, &event, H_ENTER, line);
	return line;
}

static void converse(struct prompt *prompt, History *past)
{
	puts("Type a command to try it, `continue` to go on, or `help`.");
	while (paused_is_open(prompt->settings)) {
		AUTO_FREE char *line = read_line(prompt, past);
		cJSON *request = request_for(prompt, line);
		struct error err;

		if (!request)
			continue;
		AUTO_CLOSE int socket = paused_connect(prompt->settings, &err);
		if (ask_and_show(prompt, socket, request, &err) < 0)
			program_say("aite-debug", "%s", err.text);
	}
}

/* The history is not saved: a tried line may hold a password. */
int prompt_attend(const struct settings *settings, int socket, cJSON *request, struct error *err)
{
	struct prompt prompt = {.settings = settings};
	HistEvent event;

	sigaction(SIGINT, &(struct sigaction){.sa_handler = ask_to_pause}, NULL);
	if (ask_and_show(&prompt, socket, request, err) < 0)
		return -1;
	if (!paused_is_open(settings))
		return prompt.code;
	setlocale(LC_CTYPE, "");
	History *past = history_init();
	history(past, &event, H_SETSIZE, REMEMBERED_LINES);
	prompt.editor = el_init("aite", stdin, stdout, stderr);
	el_set(prompt.editor, EL_CLIENTDATA, &prompt);
	el_set(prompt.editor, EL_PROMPT, prompt_text);
	el_set(prompt.editor, EL_EDITOR, "emacs");
	el_set(prompt.editor, EL_SIGNAL, 1);
	el_set(prompt.editor, EL_HIST, history, past);
	el_set(prompt.editor, EL_ADDFN, "complete", "Complete the word", complete);
	el_set(prompt.editor, EL_BIND, "^I", "complete", NULL);
	converse(&prompt, past);
	el_end(prompt.editor);
	history_end(past);
	return prompt.code;
}
