#include "write/live/telling.h"

#include "core/results/result.h"

enum {
	LONGEST_LINE = 1000,
	LONGEST_NEWS = 200,
	MOST_TOLD = 5, /* of each kind */
};

void tell_line(struct buf *out, const char *format, ...)
{
	AUTO_BUF struct buf line = {0};
	va_list args;

	va_start(args, format);
	buf_vformat(&line, format, args);
	va_end(args);
	AUTO_FREE char *shortened = text_shorten(buf_text(&line), LONGEST_LINE);
	AUTO_FREE char *printable = text_printable(shortened);
	buf_format(out, "%s\n", printable);
}

void tell_lines(struct buf *out, const char *text)
{
	for (int length; *text; text += length + (text[length] == '\n')) {
		length = (int)strcspn(text, "\n");
		tell_line(out, "%.*s", length - (length && text[length - 1] == '\r'), text);
	}
}

static void tell_effect(struct buf *out, const cJSON *effect)
{
	if (json_is(effect, "kind", "navigation"))
		tell_line(out, "       went to %s", json_text(effect, "url"));
	else if (json_is(effect, "kind", "write") && json_get(effect, "status"))
		tell_line(out, "       sent %s %s, answered %d", json_text(effect, "method"),
			  json_text(effect, "url"), json_int(effect, "status", 0));
	else if (json_is(effect, "kind", "write"))
		tell_line(out, "       sent %s %s", json_text(effect, "method"),
			  json_text(effect, "url"));
	else if (json_is(effect, "kind", "dialog"))
		tell_line(out, "       opened a dialog: %s", json_text(effect, "text"));
	else if (json_is(effect, "kind", "download"))
		tell_line(out, "       downloaded %s", json_text(effect, "name"));
	else if (json_is(effect, "kind", "tab"))
		tell_line(out, "       opened a tab; `switchTab new` goes to it");
}

void tell_failure(struct buf *out, const cJSON *failure)
{
	AUTO_FREE char *sentence = failure_sentence(failure);
	const char *remark = failure_remark(failure);

	tell_line(out, "FAILED %s", json_text(failure, "source"));
	tell_line(out, "       %s: %s", json_text(failure, "reason"), sentence);
	if (remark && !text_equals(remark, sentence))
		tell_line(out, "       %s", remark);
	JSON_EACH (near, json_get(failure, "near")) {
		if (reason_is(failure, REASON_AMBIGUOUS))
			tell_line(out, "       match: %s",
				  json_text(near,
					    json_get(near, "target") ? "target" : "description"));
		else
			tell_line(out, "       near: %s", json_text(near, "description"));
	}
}

static void tell_rest(struct buf *out, int count, const char *what)
{
	if (count > MOST_TOLD)
		tell_line(out, "       … and %d more %s", count - MOST_TOLD, what);
}

static void tell_troubles(struct buf *out, const cJSON *troubles)
{
	int writes = 0;
	int errors = 0;

	JSON_EACH (write, json_get(troubles, "writes")) {
		AUTO_FREE char *status = xformat("%d", json_int(write, "status", 0));

		if (writes++ < MOST_TOLD)
			tell_line(out, "       REFUSED %s %s: %s", json_text(write, "method"),
				  json_text(write, "url"),
				  json_get(write, "error") ? json_text(write, "error") : status);
	}
	tell_rest(out, writes, "refused writes");
	JSON_EACH (error, json_get(troubles, "errors")) {
		AUTO_FREE char *text = text_collapse(error->valuestring);

		if (errors++ < MOST_TOLD)
			tell_line(out, "       the page THREW %s", text);
	}
	tell_rest(out, errors, "exceptions");
	const cJSON *logged = json_first(json_get(troubles, "console"));
	AUTO_FREE char *first = logged ? text_collapse(logged->valuestring) : NULL;
	if (first)
		tell_line(out, "       the console said: %s", first);
}

void tell_news(struct buf *out, const cJSON *news, bool is_outlined)
{
	int count = 0;

	JSON_EACH (item, news) {
		bool is_plain = json_is(item, "place", "in-view");
		AUTO_FREE char *text = text_shorten(json_text(item, "text"), LONGEST_NEWS);
		AUTO_BUF struct buf quoted = {0};

		if ((is_plain && is_outlined) || count++ >= MOST_TOLD)
			continue;
		json_quote(&quoted, text);
		tell_line(out, "       new text %s%s", buf_text(&quoted),
			  is_plain ? ""
			  : json_is(item, "place", "gone")
				  ? ", gone again: check it in the same try"
				  : ", outside the window");
	}
	tell_rest(out, count, "new texts");
}

void tell_outcome(struct buf *out, const cJSON *outcome)
{
	JSON_EACH (command, json_get(outcome, "commands")) {
		if (!status_is(command, STATUS_PASSED))
			break;
		tell_line(out, "ok     %s", json_text(command, "source"));
		if (json_string(command, "note"))
			tell_line(out, "       %s", json_text(command, "note"));
		if (json_get(command, "repair"))
			tell_line(out, "       repaired: %s is now %s",
				  json_text(json_get(command, "repair"), "from"),
				  json_text(json_get(command, "repair"), "to"));
		JSON_EACH (effect, json_get(command, "effects"))
			tell_effect(out, effect);
	}
	JSON_EACH (value, json_get(outcome, "captured"))
		tell_line(out, "       {{%s}} is \"%s\"", value->string,
			  cJSON_GetStringValue(value));
	JSON_EACH (shot, json_get(outcome, "shots"))
		tell_line(out, "       picture: %s", json_text(shot, "path"));
	tell_troubles(out, json_get(outcome, "troubles"));
	if (json_get(outcome, "failure"))
		tell_failure(out, json_get(outcome, "failure"));
}
