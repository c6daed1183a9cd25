#include "triage/report/details.h"

#include "core/results/result.h"
#include "triage/report/history.h"

enum {
	MAX_LINE_BYTES = 1000,
	MAX_CLUE_BYTES = 200,
	MAX_NEAR_MISSES = 5,
};

PRINTF_LIKE(3, 4) static void add(cJSON *lines, const char *role, const char *format, ...)
{
	AUTO_BUF struct buf line = {0};
	va_list args;

	va_start(args, format);
	buf_vformat(&line, format, args);
	va_end(args);
	AUTO_FREE char *shortened = text_shorten(buf_text(&line), MAX_LINE_BYTES);
	AUTO_FREE char *text = text_printable(shortened);
	cJSON_AddItemToArray(lines, json_build("{text:%s, role:%s}", text, role));
}

static void add_candidates(cJSON *lines, const cJSON *failure)
{
	const cJSON *proposal = json_get(failure, "proposal");
	bool are_matches = reason_is(failure, REASON_AMBIGUOUS);
	const char *label = are_matches ? "match" : "near miss";
	int count = 0;

	JSON_EACH (miss, json_get(failure, "near")) {
		if (count++ >= MAX_NEAR_MISSES)
			continue;
		add(lines, "aside", "  %s: %s", label, json_text(miss, "description"));
		if (are_matches && json_string(miss, "target"))
			add(lines, "aside", "    write: %s", json_text(miss, "target"));
	}
	if (count > MAX_NEAR_MISSES)
		add(lines, "aside", "  and %d more", count - MAX_NEAR_MISSES);
	if (proposal)
		add(lines, "notice", "  not repaired to %s: %s", json_text(proposal, "to"),
		    json_text(proposal, "refused"));
}

static void add_failure(cJSON *lines, const cJSON *result, const cJSON *failure)
{
	const cJSON *step = result_step(result, json_int(failure, "step", 0));
	const char *message = failure_remark(failure);
	AUTO_FREE char *sentence = failure_sentence(failure);
	AUTO_FREE char *place = failure_place(result, failure);

	if (step)
		add(lines, "step", "step %d: %s", json_int(failure, "step", 0),
		    json_text(step, "name"));
	add(lines, "finding", "  %s", sentence);
	if (message && !text_equals(message, sentence))
		add(lines, "aside", "  %s", message);
	add(lines, "aside", "  %s: %s (%s)", place, json_text(failure, "source"),
	    json_text(failure, json_string(failure, "code") ? "code" : "reason"));
	JSON_EACH (caller, json_get(failure, "via"))
		add(lines, "aside", "  run from %s:%d", json_text(caller, "file"),
		    json_int(caller, "line", 0));
	add_candidates(lines, failure);
	JSON_EACH (violation, json_get(failure, "violations"))
		add(lines, "aside", "  violation: %s on %s", json_text(violation, "rule"),
		    json_text(violation, "element"));
	JSON_EACH (picture, json_get(failure, "compared"))
		add(lines, "aside", "  %s: %s", json_text(picture, "name"),
		    json_text(picture, "path"));
}

static void add_last_message(cJSON *lines, const cJSON *messages, int step, const char *lead)
{
	const cJSON *last = NULL;

	JSON_EACH (message, messages) {
		if (json_int(message, "step", 0) == step)
			last = message;
	}
	AUTO_FREE char *collapsed = text_collapse(json_text(last, "text"));
	AUTO_FREE char *text = text_shorten(collapsed, MAX_CLUE_BYTES);
	if (last)
		add(lines, "aside", "  at line %d, %s: %s", json_int(last, "line", 0), lead, text);
}

/* Frameworks catch a handler's exception, and write it to the console. */
static void add_clues(cJSON *lines, const cJSON *result, const cJSON *failure)
{
	const cJSON *evidence = json_get(result, "evidence");
	int step = json_int(failure, "step", 0);

	add_last_message(lines, json_get(evidence, "errors"), step, "the page threw");
	add_last_message(lines, json_get(evidence, "console"), step, "the console said");
	JSON_EACH (mock, json_get(result, "mocks")) {
		if (!json_int(mock, "answered", 0) && !json_is(failure, "verb", "mock"))
			add(lines, "notice", "  the mock at line %d has answered nothing",
			    json_int(mock, "line", 0));
	}
}

static void add_earlier(cJSON *lines, const cJSON *result)
{
	int attempt = 0;

	JSON_EACH (failure, json_get(result, "earlier")) {
		AUTO_FREE char *sentence = failure_sentence(failure);
		AUTO_FREE char *place = failure_place(result, failure);

		add(lines, "notice", "attempt %d failed at %s: %s", ++attempt, place, sentence);
	}
}

static void add_command(cJSON *lines, const cJSON *result, const cJSON *command)
{
	const cJSON *repair = json_get(command, "repair");

	if (!repair && !json_string(command, "note"))
		return;
	AUTO_FREE char *place = failure_place(result, command);
	if (repair)
		add(lines, "notice", "%s: repaired (%s): %s → %s", place, json_text(repair, "kind"),
		    json_text(repair, "from"), json_text(repair, "to"));
	else
		add(lines, "aside", "%s: %s", place, json_text(command, "note"));
}

static void add_next_moves(cJSON *lines, const cJSON *result, const cJSON *failure)
{
	const cJSON *suggestion = json_get(result, "suggestion");
	const char *picture = failure_picture(failure);

	if (suggestion)
		add(lines, "notice", "suggestion: %s", json_text(suggestion, "verdict"));
	JSON_EACH (reason, json_get(suggestion, "because")) {
		if (cJSON_IsString(reason))
			add(lines, "aside", "  %s", reason->valuestring);
	}
	if (json_get(result, "verdict"))
		add(lines, "notice", "verdict: %s",
		    json_text(json_get(result, "verdict"), "verdict"));
	if (picture)
		add(lines, "aside", "picture: %s", picture);
	if (json_string(result, "repeat"))
		add(lines, "aside", "repeat: %s", json_text(result, "repeat"));
}

cJSON *details_list(const cJSON *result)
{
	const cJSON *failure = json_get(result, "failure");
	cJSON *lines = cJSON_CreateArray();
	AUTO_FREE char *history = history_sentence(result);

	if (failure) {
		add_failure(lines, result, failure);
		add_clues(lines, result, failure);
	}
	if (json_string(result, "skip"))
		add(lines, "notice", "skipped: %s", json_text(result, "skip"));
	add_earlier(lines, result);
	JSON_EACH (step, json_get(result, "steps")) {
		JSON_EACH (command, json_get(step, "commands"))
			add_command(lines, result, command);
	}
	JSON_EACH (note, json_get(result, "notes")) {
		if (cJSON_IsString(note))
			add(lines, "notice", "%s", note->valuestring);
	}
	if (history && (failure || json_get(result, "earlier")))
		add(lines, "aside", "%s", history);
	if (failure)
		add_next_moves(lines, result, failure);
	return lines;
}

char *details_text(const cJSON *result)
{
	AUTO_JSON cJSON *lines = details_list(result);
	struct buf text = {0};

	JSON_EACH (line, lines)
		buf_format(&text, "%s\n", json_text(line, "text"));
	return buf_detach(&text);
}
