#include "triage/tracker/ledger.h"

#include "core/base/file.h"
#include "core/results/store.h"
#include "triage/tracker/markdown.h"

/* Only at the start of a line, where text from a page never stands. */
#define MARK "\n<!-- aite:"

enum {
	LEDGER_VERSION = 1,
	CLOSING_BYTES = 1000, /* one more mark, and the footer */
};

cJSON *ledger_new(const char *key)
{
	return json_build("{key:%s, before:'', after:'', tests:{}}", key);
}

char *ledger_digest(const char *text)
{
	AUTO_FREE char *never_a_name = xformat("/%s", text);

	return path_safe_name(never_a_name);
}

/* Saving an issue in a browser turns its line ends into CRLF. */
static char *with_plain_line_ends(const char *body)
{
	struct buf text = {0};

	buf_add_char(&text, '\n');
	for (; *body; body++) {
		if (*body != '\r')
			buf_add_char(&text, *body);
	}
	return buf_detach(&text);
}

static cJSON *facts_of(const char *mark)
{
	const char *line_end = text_find_or_end(mark + 1, '\n');
	const char *start = memchr(mark, '{', line_end - mark);
	const char *end = start ? text_last_byte(start, '}', line_end - start) : NULL;
	struct error malformed;

	return end ? json_parse(start, end + 1 - start, &malformed) : NULL;
}

static char *between_blank_lines(const char *start, const char *end)
{
	start += strspn(start, "\n");
	while (end > start && end[-1] == '\n')
		end--;
	return xstrndup(start, end > start ? end - start : 0);
}

char *ledger_key(const char *body)
{
	AUTO_FREE char *text = xformat("\n%s", body);
	const char *mark = strstr(text, MARK "issue ");
	AUTO_JSON cJSON *facts = mark ? facts_of(mark) : NULL;

	return json_string(facts, "key") ? xstrdup(json_string(facts, "key")) : NULL;
}

static void read_parts(const char *mark, cJSON *ledger)
{
	cJSON *test = NULL;

	while ((mark = strstr(mark + 1, MARK))) {
		const char *kind = mark + strlen(MARK);
		const char *start = text_find_or_end(kind, '\n');
		const char *next = text_starts(kind, "end") ? NULL : strstr(start, MARK);
		AUTO_FREE char *text =
			between_blank_lines(start, next ? next : strchr(start, '\0'));
		AUTO_JSON cJSON *facts = facts_of(mark);

		if (text_starts(kind, "end")) {
			json_set_string(ledger, "after", text);
			return;
		}
		if (text_starts(kind, "test ") && json_string(facts, "id")) {
			test = json_build("{facts:%j, details:%s}", facts, text);
			json_set(json_get(ledger, "tests"), json_text(facts, "id"), test);
		} else if (test && text_starts(kind, "picture")) {
			json_set_string(test, "picture", text);
		}
	}
}

cJSON *ledger_parse(const char *body, struct error *err)
{
	AUTO_FREE char *text = with_plain_line_ends(body);
	const char *mark = strstr(text, MARK "issue ");
	AUTO_JSON cJSON *facts = mark ? facts_of(mark) : NULL;

	if (!mark || json_int(facts, "version", 0) != LEDGER_VERSION) {
		error_set(err, EXIT_OUTSIDE,
			  "its text is of version %d, from a newer aite; this one reads version %d",
			  json_int(facts, "version", 0), LEDGER_VERSION);
		return NULL;
	}
	cJSON *ledger = ledger_new(json_text(facts, "key"));
	AUTO_FREE char *before = between_blank_lines(text, mark);
	json_set_string(ledger, "before", before);
	read_parts(mark, ledger);
	return ledger;
}

static void print_state(struct buf *out, const cJSON *facts)
{
	int runs = json_int(facts, "runs", 1);

	buf_add_text(out, MARK "state -->\n\n");
	if (json_bool(facts, "dismissed")) {
		buf_add_text(out, "**Withdrawn**: a person found that the app is not at fault.\n");
		return;
	}
	buf_add_text(out,
		     json_bool(facts, "failing") ? "**Failing** since " : "**Passing** since ");
	markdown_code(out, json_text(facts, json_bool(facts, "failing") ? "since" : "at"));
	buf_format(out, ", %s %d failed run%s.\n", json_bool(facts, "failing") ? "in" : "after",
		   runs, runs == 1 ? "" : "s");
}

/* As the text fills up, a test gets only its heading; then only its mark, if it is failing. */
static void print_test(struct buf *out, const cJSON *test, size_t room)
{
	const char *details = json_text(test, "details");
	AUTO_FREE char *facts = json_print(json_get(test, "facts"));
	int shown = (int)(out->length < room / 5 ? strlen(details) : strcspn(details, "\n"));

	if (out->length >= room / 2) {
		if (out->length + CLOSING_BYTES < room &&
		    json_bool(json_get(test, "facts"), "failing"))
			buf_format(out, MARK "test %s -->\n", facts);
		return;
	}
	buf_format(out, MARK "test %s -->\n\n%.*s\n", facts, shown, details);
	if (json_string(test, "picture"))
		buf_format(out, MARK "picture -->\n\n%s\n", json_string(test, "picture"));
	print_state(out, json_get(test, "facts"));
}

char *ledger_print(const cJSON *ledger, size_t most_bytes)
{
	size_t after = strlen(json_text(ledger, "after"));
	size_t room = after < most_bytes ? most_bytes - after : 0;
	AUTO_JSON cJSON *facts =
		json_build("{version:%d, key:%s}", LEDGER_VERSION, json_text(ledger, "key"));
	AUTO_FREE char *printed = json_print(facts);
	AUTO_BUF struct buf out = {0};

	buf_format(&out, "%s\n" MARK "issue %s -->\n", json_text(ledger, "before"), printed);
	JSON_EACH (test, json_get(ledger, "tests"))
		print_test(&out, test, room);
	buf_format(&out,
		   MARK "footer -->\n\n_aite keeps this text up to date, and closes the issue when "
			"the script passes._\n" MARK "end -->\n\n%s",
		   json_text(ledger, "after"));
	return between_blank_lines(out.data, out.data + out.length);
}

bool ledger_is_failing(const cJSON *ledger)
{
	JSON_EACH (test, json_get(ledger, "tests")) {
		if (json_bool(json_get(test, "facts"), "failing"))
			return true;
	}
	return false;
}
