#include "write/debug/news.h"

#include "core/results/result.h"
#include "core/stream/record.h"
#include "core/stream/status.h"
#include "write/debug/course.h"
#include "write/live/telling.h"

enum {
	MOST_TROUBLES = 5 /* of each kind: the latest */
};

/* A client that has left is noticed between commands. */
static void say(const struct debugger *debugger, const char *text)
{
	AUTO_JSON cJSON *record = record_new("said");
	struct error gone;

	json_set_string(record, "text", text);
	record_write(debugger->client, record, &gone);
}

void news_line(struct debugger *debugger, const char *format, ...)
{
	AUTO_BUF struct buf words = {0};
	AUTO_BUF struct buf line = {0};
	va_list args;

	va_start(args, format);
	buf_vformat(&words, format, args);
	va_end(args);
	AUTO_FREE char *masked = mask_text(&debugger->x->mask, buf_text(&words));
	tell_line(&line, "%s", masked);
	say(debugger, buf_text(&line));
}

void news_command(struct debugger *debugger, const cJSON *entry)
{
	struct execution *x = debugger->x;
	const char *variable = json_string(entry, "variable");
	AUTO_BUF struct buf text = {0};

	if (!status_is(entry, STATUS_PASSED))
		return;
	cJSON *command = json_copy(entry);
	AUTO_JSON cJSON *outcome = json_build("{commands:[%J], captured:{}}", command);
	if (json_get(entry, "action"))
		json_set(command, "effects",
			 journal_effects(&x->journal, json_int(entry, "action", 0)));
	json_set(command, "action", NULL);
	json_set(command, "variable", NULL);
	if (variable)
		json_set_string(json_get(outcome, "captured"), variable,
				json_text(x->variables.values, variable));
	mask_json(&x->mask, outcome);
	status_set(command, STATUS_PASSED);
	tell_outcome(&text, outcome);
	say(debugger, buf_text(&text));
	json_append(debugger->told, "commands", json_copy(command));
	json_merge(json_get(debugger->told, "captured"), json_get(outcome, "captured"));
}

static bool is_trouble(const cJSON *entry)
{
	return json_get(entry, "text") || json_get(entry, "error") ||
	       json_int(entry, "status", 0) >= 400;
}

/* The latest failed requests, console errors and exceptions. */
static cJSON *troubles_of(const struct journal *journal)
{
	cJSON *troubles = json_build("{requests:[], console:[], errors:[]}");

	JSON_EACH (list, troubles) {
		JSON_EACH (entry, json_get(journal->entries, list->string)) {
			if (is_trouble(entry))
				cJSON_AddItemToArray(list, json_copy(entry));
			if (cJSON_GetArraySize(list) > MOST_TROUBLES)
				cJSON_DeleteItemFromArray(list, 0);
		}
	}
	return troubles;
}

static void tell_troubles(struct buf *out, const cJSON *troubles)
{
	JSON_EACH (request, json_get(troubles, "requests")) {
		AUTO_FREE char *status = xformat("%d", json_int(request, "status", 0));

		tell_line(out, "       at line %d, %s %s: %s", json_int(request, "line", 0),
			  json_text(request, "method"), json_text(request, "url"),
			  json_get(request, "error") ? json_text(request, "error") : status);
	}
	JSON_EACH (message, json_get(troubles, "console")) {
		AUTO_FREE char *text = text_collapse(json_text(message, "text"));

		tell_line(out, "       at line %d, the console said: %s",
			  json_int(message, "line", 0), text);
	}
	JSON_EACH (error, json_get(troubles, "errors")) {
		AUTO_FREE char *text = text_collapse(json_text(error, "text"));

		tell_line(out, "       at line %d, the page threw: %s", json_int(error, "line", 0),
			  text);
	}
}

/* aite's own words and paths are put back after masking: a password may be "pass". */
static void add_failure(struct buf *text, cJSON *answer, const struct execution *x)
{
	cJSON *failure = json_copy(x->failure);
	cJSON *troubles = troubles_of(&x->journal);

	json_set(failure, "page", NULL);
	mask_json(&x->mask, failure);
	mask_json(&x->mask, troubles);
	JSON_EACH (field, x->failure) {
		if (text_has_word("reason verb code shot file", field->string))
			json_set(failure, field->string, json_copy(field));
	}
	tell_failure(text, failure);
	tell_troubles(text, troubles);
	if (json_string(failure, "shot"))
		tell_line(text, "       picture: %s", json_text(failure, "shot"));
	json_set(answer, "failure", failure);
	json_set(answer, "evidence", troubles);
	json_set_number(answer, "exit", json_int(failure, "exit", EXIT_FAILED));
}

cJSON *news_outcome(struct debugger *debugger, const char *type)
{
	const struct execution *x = debugger->x;
	cJSON *answer = json_copy(debugger->told);
	AUTO_BUF struct buf text = {0};

	json_set_string(answer, "type", type);
	json_set(answer, "shots", cJSON_DetachItemFromObject(x->result, "shots"));
	JSON_EACH (shot, json_get(answer, "shots"))
		tell_line(&text, "       picture: %s", json_text(shot, "path"));
	status_set(answer, x->failure ? STATUS_FAILED : STATUS_PASSED);
	if (x->failure)
		add_failure(&text, answer, x);
	json_set_string(answer, "text", buf_text(&text));
	return answer;
}

cJSON *news_stop(struct debugger *debugger)
{
	const cJSON *command = course_station(debugger->test, debugger->next).command;
	const char *file =
		json_string(command, "file") ? json_text(command, "file") : debugger->file;
	AUTO_FREE char *source = mask_text(&debugger->x->mask, json_text(command, "source"));
	cJSON *answer = news_outcome(debugger, "debugged");
	AUTO_BUF struct buf text = {0};

	buf_add_text(&text, json_text(answer, "text"));
	if (!debugger->started)
		tell_line(&text, "Stopped before the first step; going on starts the test again.");
	else if (command)
		tell_line(&text, "Stopped at %s:%d: %s", file, json_int(command, "line", 0),
			  source);
	else
		tell_line(&text, "Stopped after the test's last line.");
	if (debugger->started && command)
		json_set(answer, "next",
			 json_build("{file:%s, line:%j, source:%s}", file,
				    json_get(command, "line"), source));
	if (!debugger->x->failure)
		json_set_string(answer, "status", "paused");
	json_set_string(answer, "test", json_text(debugger->test, "name"));
	json_set_string(answer, "text", buf_text(&text));
	return answer;
}
