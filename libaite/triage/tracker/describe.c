#include "triage/tracker/describe.h"

#include "core/base/url.h"
#include "core/results/result.h"
#include "triage/tracker/markdown.h"

enum {
	MAX_VALUE_BYTES = 600
};

void describe_run(struct buf *out, const cJSON *result, const char *run_url)
{
	AUTO_FREE char *id = url_encode(json_text(result, "run"));

	buf_add_text(out, run_url ? "[run " : "run ");
	markdown_code(out, json_text(result, "run"));
	if (!run_url)
		return;
	buf_add_text(out, "](");
	for (const char *slot; (slot = strstr(run_url, "{run}"));
	     run_url = slot + strlen("{run}")) {
		AUTO_FREE char *piece = xstrndup(run_url, slot - run_url);

		markdown_address(out, piece);
		buf_add_text(out, id);
	}
	markdown_address(out, run_url);
	buf_add_char(out, ')');
}

static void add_row(struct buf *rows, const char *label, const char *value)
{
	AUTO_FREE char *shortened = value ? text_shorten(value, MAX_VALUE_BYTES) : NULL;
	AUTO_FREE char *line = value ? text_printable(shortened) : NULL;

	if (value)
		buf_format(rows, "%s%-8s%s", rows->length ? "\n" : "", label,
			   *line ? line : "(nothing)");
}

static void describe_step(struct buf *out, const cJSON *result, const cJSON *failure)
{
	int number = json_int(failure, "step", 1);
	const char *name = json_string(result_step(result, number), "name");
	AUTO_FREE char *place = failure_place(result, failure);
	AUTO_BUF struct buf rows = {0};

	buf_format(out, "Step %d", number);
	if (name) {
		buf_add_text(out, ", ");
		markdown_code(out, name);
		buf_add_char(out, ',');
	}
	buf_add_text(out, " failed at ");
	markdown_code(out, place);
	buf_add_text(out, ":\n\n");
	add_row(&rows, "command", json_string(failure, "source"));
	add_row(&rows, "wanted", json_string(failure, "expected"));
	add_row(&rows, "found", json_string(failure, "found"));
	add_row(&rows, "reason", json_string(failure, "reason"));
	if (!json_string(failure, "expected") || !json_string(failure, "found"))
		add_row(&rows, "message", json_string(failure, "message"));
	add_row(&rows, "page", json_string(failure, "url"));
	markdown_block(out, buf_text(&rows));
}

static void describe_list(struct buf *out, const cJSON *lines)
{
	AUTO_BUF struct buf text = {0};

	JSON_EACH (line, lines) {
		if (cJSON_IsString(line))
			buf_format(&text, "%s%s", text.length ? "\n" : "", line->valuestring);
	}
	if (text.length)
		markdown_block(out, text.data);
}

static void describe_verdict(struct buf *out, const cJSON *result)
{
	const cJSON *suggestion = json_get(result, "suggestion");

	if (json_is(json_get(result, "verdict"), "verdict", "app"))
		buf_add_text(out, "**A person confirmed that the app is broken.**\n\n");
	if (!json_string(suggestion, "verdict"))
		return;
	buf_add_text(out, "Suggested verdict: ");
	markdown_code(out, json_text(suggestion, "verdict"));
	buf_add_text(out, "\n\n");
	describe_list(out, json_get(suggestion, "because"));
}

static void describe_whereabouts(struct buf *out, const cJSON *result, const char *run_url)
{
	const char *shot = json_string(json_get(result, "failure"), "shot");
	AUTO_FREE char *report = xformat("%s/report.html", json_text(result, "dir"));
	const char *const items[][2] = {{"Commit", json_string(result, "commit")},
					{"Report", json_string(result, "dir") ? report : NULL},
					{"Screenshot", shot}};

	buf_add_text(out, "- Last failed in ");
	describe_run(out, result, run_url);
	for (size_t i = 0; i < COUNT_OF(items); i++) {
		if (!items[i][1])
			continue;
		buf_format(out, "\n- %s: ", items[i][0]);
		markdown_code(out, items[i][1]);
	}
	buf_add_text(out, "\n\n");
}

char *describe_failure(const cJSON *result, const char *run_url)
{
	const cJSON *affected = json_get(result, "affected");
	struct buf out = {0};

	if (affected) {
		buf_format(&out, "### %d tests failed together, as in an outage\n\n",
			   cJSON_GetArraySize(affected));
		describe_list(&out, affected);
		buf_add_text(&out, "The first of them:\n\n");
	}
	buf_add_text(&out, "### ");
	markdown_code(&out, json_text(result, "name"));
	buf_add_text(&out, "\n\n");
	describe_step(&out, result, json_get(result, "failure"));
	describe_verdict(&out, result);
	describe_whereabouts(&out, result, run_url);
	if (json_string(result, "repeat")) {
		buf_add_text(&out, "To repeat it:\n\n");
		markdown_block(&out, json_string(result, "repeat"));
	}
	buf_truncate(&out, out.length - strlen("\n\n"));
	return buf_detach(&out);
}
