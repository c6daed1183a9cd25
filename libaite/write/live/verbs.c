#include "write/live/verbs.h"

#include <fcntl.h>
#include <unistd.h>

#include "core/base/encoding.h"
#include "core/base/file.h"
#include "core/stream/record.h"
#include "core/stream/status.h"
#include "core/web/http_client.h"
#include "repair/lock/run_values.h"
#include "write/live/commands.h"
#include "write/live/draft.h"
#include "write/live/header.h"
#include "write/live/inspect.h"
#include "write/live/outline.h"
#include "write/live/page.h"
#include "write/live/paused.h"
#include "write/live/rewrite.h"
#include "write/live/telling.h"

enum {
	INPUT_MAX_BYTES = 1024 * 1024
};

int verb_print(const struct settings *settings, const char *type, const cJSON *fields,
	       const char *text, struct error *err)
{
	AUTO_JSON cJSON *record = record_new(type);

	json_merge(record, fields);
	if (settings_flag(settings, SETTING_JSON))
		return record_write(STDOUT_FILENO, record, err);
	fputs(text, stdout);
	return 0;
}

int verb_print_answer(const struct settings *settings, const cJSON *answer, struct error *err)
{
	AUTO_JSON cJSON *fields = json_copy(answer);

	json_set(fields, "text", NULL);
	json_set(fields, "exit", NULL);
	if (verb_print(settings, json_text(answer, "type"), fields, json_text(answer, "text"),
		       err) < 0)
		return -1;
	return json_int(answer, "exit", EXIT_PASSED);
}

int verb_ask_paused(const struct settings *settings, cJSON *request, struct error *err)
{
	AUTO_CLOSE int socket = paused_connect(settings, err);
	AUTO_JSON cJSON *answer = paused_ask(settings, socket, request, err);

	return answer ? verb_print_answer(settings, answer, err) : -1;
}

/* Input may have come on stdin, so the question goes to the terminal itself. */
bool verb_is_approved(const struct settings *settings, const char *question)
{
	bool asks = !settings_flag(settings, SETTING_JSON) && isatty(STDOUT_FILENO);
	char answer[16] = "";

	if (settings_flag(settings, SETTING_YES) || !asks)
		return settings_flag(settings, SETTING_YES);
	AUTO_CLOSE int terminal = open("/dev/tty", O_RDONLY | O_CLOEXEC);
	printf("%s [y/N] ", question);
	fflush(stdout);
	return terminal >= 0 && read(terminal, answer, sizeof(answer)) > 0 &&
	       (*answer == 'y' || *answer == 'Y');
}

char *verb_operands(const struct settings *settings, char separator, const char *usage,
		    struct error *err)
{
	AUTO_BUF struct buf text = {0};

	if (settings->operand_count == 1 && text_equals(settings->operands[0], "-")) {
		if (fd_read_all(STDIN_FILENO, INPUT_MAX_BYTES, &text, err) < 0 ||
		    encoding_to_utf8(&text, err) < 0)
			return NULL;
	} else {
		for (char **operand = settings->operands; *operand; operand++)
			buf_format(&text, "%.*s%s", text.length > 0, &separator, *operand);
	}
	if (buf_text(&text)[strspn(buf_text(&text), " \t\r\n")])
		return buf_detach(&text);
	error_set(err, EXIT_INVALID, "%s", usage);
	return NULL;
}

struct outline_request verb_outline_request(const struct settings *settings)
{
	return (struct outline_request){
		.max_chars = (size_t)settings_number(settings, SETTING_MAX_CHARS),
		.find = settings_text(settings, SETTING_FIND),
		.within = settings_text(settings, SETTING_WITHIN),
		.changed = settings_flag(settings, SETTING_CHANGED) ||
			   settings_flag(settings, SETTING_LOOK),
		.from = (int)settings_number(settings, SETTING_FROM),
	};
}

static int print_outline(struct live *live, const char *type, struct error *err)
{
	struct outline_request request = verb_outline_request(live->settings);
	AUTO_JSON cJSON *page = live_outline(live, &request, err);

	if (!page || live_store(live, err) < 0)
		return -1;
	json_set_string(page, "browser", live->name);
	return verb_print(live->settings, type, page, json_text(page, "outline"), err);
}

static int print_failed_visit(struct live *live, const cJSON *failure, struct error *err)
{
	AUTO_JSON cJSON *fields = json_build("{browser:%s, failure:%j}", live->name, failure);
	AUTO_BUF struct buf text = {0};

	tell_failure(&text, failure);
	if (live_store(live, err) < 0 ||
	    verb_print(live->settings, "opened", fields, buf_text(&text), err) < 0)
		return -1;
	return EXIT_FAILED;
}

int verb_open(const struct settings *settings, struct error *err)
{
	static const char usage[] =
		"give one address that starts with http:// or https://, or a path and --base-url";
	AUTO_LIVE struct live live = {0};
	AUTO_FREE char *lines = verb_operands(settings, '\n', usage, err);

	if (!lines)
		return -1;
	AUTO_FREE char *url = xstrndup(lines, strcspn(lines, "\r\n"));
	AUTO_FREE char *origin = http_origin(url);
	if (!origin && !settings_text(settings, SETTING_BASE_URL))
		return error_set(err, EXIT_INVALID, "%s", usage);
	AUTO_JSON cJSON *header = header_parse(lines + strlen(url), err);
	if (!header || paused_end(settings, err) < 0 ||
	    live_start(&live, settings, settings_text(settings, SETTING_BROWSER), err) < 0)
		return -1;
	json_set(live.state, "header", json_steal(&header));
	live_set_start(&live, url, settings_text(settings, SETTING_SESSION));
	AUTO_JSON cJSON *result = live_visit(&live, err);
	const cJSON *failure = json_get(result, "failure");
	if (result && !failure)
		return print_outline(&live, "opened", err);
	int code = result ? print_failed_visit(&live, failure, err) : -1;
	struct error unclosed;
	if (live.is_new)
		live_close(&live, &unclosed);
	return code;
}

static cJSON *look_at_variables(struct live *live)
{
	cJSON *values = live_run_values(live);
	AUTO_BUF struct buf text = {0};

	json_merge(values, json_get(live->state, "known"));
	json_merge(values, json_get(live->state, "captured"));
	mask_json(&live->mask, values);
	JSON_EACH (value, values)
		tell_line(&text, "{{%s}} is \"%s\"", value->string, cJSON_GetStringValue(value));
	return json_build("{type:'variables', variables:%J, text:%s}", values, buf_text(&text));
}

cJSON *verb_see(struct live *live, const struct settings *settings, struct error *err)
{
	struct outline_request request = verb_outline_request(settings);

	if (settings_flag(settings, SETTING_VARS))
		return look_at_variables(live);
	if (settings_text(settings, SETTING_HTML))
		return live_inspect(live, settings_text(settings, SETTING_HTML), err);
	cJSON *page = live_outline(live, &request, err);
	if (!page)
		return NULL;
	json_set_string(page, "type", "outline");
	json_set_string(page, "browser", live->name);
	json_set_string(page, "text", json_text(page, "outline"));
	return page;
}

int verb_look(const struct settings *settings, struct error *err)
{
	AUTO_LIVE struct live live = {0};

	if (paused_is_open(settings))
		return verb_ask_paused(settings, json_build("{ask:'look'}"), err);
	if (live_resume(&live, settings, err) < 0)
		return -1;
	AUTO_JSON cJSON *seen = verb_see(&live, settings, err);
	return !seen || live_store(&live, err) < 0 ? -1 : verb_print_answer(settings, seen, err);
}

/* A check that the page does not meet is how a bug is handed over. */
static bool is_unmet_check(const cJSON *command, const cJSON *failure)
{
	return text_has_word("verify verifyNot", json_text(command, "verb")) &&
	       !command_included(command) &&
	       json_int(failure, "line", 0) == json_int(command, "line", -1) &&
	       reason_is(failure, REASON_MISMATCH | REASON_NOT_FOUND);
}

/* Shares out what worked among the steps that it came from. `unmet` may be NULL. */
static int keep_worked(struct live *live, const cJSON *steps, const cJSON *worked,
		       const cJSON *unmet)
{
	const cJSON *next = json_first(worked);
	int kept = 0;

	live_drop_failed(live);
	JSON_EACH (step, steps) {
		AUTO_JSON cJSON *commands = cJSON_CreateArray();
		const char *name = json_string(step, "name");

		for (int left = cJSON_GetArraySize(json_get(step, "commands")); left && next;
		     left--) {
			kept += !command_included(next);
			cJSON_AddItemToArray(commands, json_copy(next));
			next = next->next;
		}
		name = name ? name : settings_text(live->settings, SETTING_STEP);
		live_keep(live, name, commands);
		if (cJSON_GetArraySize(commands) == cJSON_GetArraySize(json_get(step, "commands")))
			continue;
		if (unmet)
			live_keep_failed(live, name, unmet);
		break;
	}
	return kept;
}

static cJSON *news_of(struct live *live)
{
	AUTO_JSON cJSON *values = json_build("{runid:%s}", json_text(live->state, "runid"));
	cJSON *news = page_news(live->name);

	JSON_EACH (item, news) {
		AUTO_FREE char *masked = mask_text(&live->mask, json_text(item, "text"));
		AUTO_FREE char *general = run_values_hide(values, masked);

		json_set_string(item, "text", general);
	}
	return news;
}

static cJSON *try_lines(struct live *live, const char *lines, struct error *err)
{
	AUTO_JSON cJSON *draft =
		json_build("{steps:%J}", draft_parse_lines(lines, live->script, err));
	AUTO_JSON cJSON *values = live_run_values(live);
	AUTO_JSON cJSON *commands = draft_commands(draft, NULL);

	if (!json_get(draft, "steps"))
		return NULL;
	rewrite_with_variables(commands, values);
	cJSON_Delete(page_news(live->name));
	cJSON *outcome = live_try(live, commands, err);
	if (!outcome)
		return NULL;
	json_set(outcome, "news", news_of(live));
	AUTO_JSON cJSON *worked = cJSON_DetachItemFromObject(outcome, "worked");
	bool keeps = !settings_flag(live->settings, SETTING_NO_KEEP);
	status_set(outcome, json_get(outcome, "failure") ? STATUS_FAILED : STATUS_PASSED);
	const cJSON *stopper = cJSON_GetArrayItem(commands, cJSON_GetArraySize(worked));
	const cJSON *unmet =
		keeps && is_unmet_check(stopper, json_get(outcome, "failure")) ? stopper : NULL;
	json_set_number(outcome, "kept",
			keeps ? keep_worked(live, json_get(draft, "steps"), worked, unmet) : 0);
	if (unmet)
		json_set_bool(outcome, "unmet", true);
	return outcome;
}

int verb_try(const struct settings *settings, struct error *err)
{
	AUTO_LIVE struct live live = {0};
	AUTO_BUF struct buf text = {0};
	AUTO_FREE char *lines =
		verb_operands(settings, '\n',
			      "give commands, each in quotes: aite try 'click text:\"Send\"'", err);

	if (lines && paused_is_open(settings))
		return verb_ask_paused(settings, json_build("{ask:'try', lines:%s}", lines), err);
	if (!lines || live_resume(&live, settings, err) < 0)
		return -1;
	AUTO_JSON cJSON *outcome = try_lines(&live, lines, err);
	if (!outcome || live_store(&live, err) < 0)
		return -1;
	tell_outcome(&text, outcome);
	tell_news(&text, json_get(outcome, "news"), settings_flag(settings, SETTING_LOOK));
	if (json_get(outcome, "failure"))
		tell_line(
			&text, "kept the %d before it%s", json_int(outcome, "kept", 0),
			json_bool(outcome, "unmet")
				? "; if this is a bug, save now, and the script ends with the check"
				: "");
	if (settings_flag(settings, SETTING_LOOK)) {
		struct outline_request request = verb_outline_request(settings);
		struct error unseen;

		/* What the commands did must be told, even if the page cannot be read. */
		json_set(outcome, "page", live_outline(&live, &request, &unseen));
		if (json_get(outcome, "page"))
			buf_add_text(&text, json_text(json_get(outcome, "page"), "outline"));
		else
			tell_line(&text, "cannot look: %s", unseen.text);
	}
	if (live_store(&live, err) < 0 ||
	    verb_print(settings, "tried", outcome, buf_text(&text), err) < 0)
		return -1;
	return json_get(outcome, "failure") ? EXIT_FAILED : EXIT_PASSED;
}

int verb_close(const struct settings *settings, struct error *err)
{
	AUTO_LIVE struct live live = {0};

	if (paused_is_open(settings))
		return verb_ask_paused(settings, json_build("{ask:'close'}"), err);
	if (live_resume(&live, settings, err) < 0 || live_close(&live, err) < 0)
		return -1;
	AUTO_JSON cJSON *fields = json_build("{browser:%s}", live.name);
	return verb_print(settings, "closed", fields, "", err);
}
