#include "triage/report/actions.h"

#include <fcntl.h>

#include "core/base/file.h"
#include "core/stream/record.h"
#include "triage/report/details.h"
#include "triage/tracker/markdown.h"

enum {
	MAX_TITLE_BYTES = 200,
	MAX_MESSAGE_BYTES = 4000,
	/* GitHub drops a step's whole summary at 1 MiB, and a step may hold several runs. */
	MAX_SUMMARY_BYTES = 100 * 1000,
};

bool actions_is_here(void)
{
	return text_equals(getenv("GITHUB_ACTIONS"), "true");
}

static void add_escaped(struct buf *out, const char *text, const char *special)
{
	for (; *text; text++) {
		if (strchr(special, *text))
			buf_format(out, "%%%02X", *text);
		else
			buf_add_char(out, *text);
	}
}

static void add_property(struct buf *out, const char *name, const char *value)
{
	AUTO_FREE char *line = text_printable(value);

	buf_add_text(out, name);
	add_escaped(out, line, "%:,");
}

/* GitHub finds a file from the top of the checkout. */
static char *path_in_checkout(const char *file)
{
	const char *workspace = getenv("GITHUB_WORKSPACE");

	return path_relative(workspace && *workspace ? workspace : ".", file);
}

struct annotation {
	const char *level;
	const char *title;
	const char *file; /* may be NULL */
	int line;
	const char *message; /* printable but for its line ends */
};

static void add_annotation(struct buf *out, const struct annotation *annotation)
{
	AUTO_FREE char *title = text_shorten(annotation->title, MAX_TITLE_BYTES);
	AUTO_FREE char *message = text_shorten(annotation->message, MAX_MESSAGE_BYTES);

	buf_format(out, "::%s ", annotation->level);
	if (annotation->file) {
		AUTO_FREE char *path = path_in_checkout(annotation->file);

		add_property(out, "file=", path);
		buf_format(out, ",line=%d,", annotation->line > 0 ? annotation->line : 1);
	}
	add_property(out, "title=", title);
	buf_add_text(out, "::");
	add_escaped(out, message, "%\n");
	buf_add_char(out, '\n');
}

static bool is_notable(const cJSON *result)
{
	return result_outcome(result) < OUTCOME_SKIPPED;
}

static void annotate_result(const cJSON *result, struct buf *out)
{
	const cJSON *failure = result_failure(result);
	AUTO_FREE char *details = details_text(result);
	struct annotation annotation = {
		.level = result_outcome(result) == OUTCOME_FAILED ? "error" : "warning",
		.title = json_text(result, "name"),
		.file = json_string(json_string(failure, "file") ? failure : result, "file"),
		.line = json_int(failure, "line", json_int(result, "line", 0)),
		.message = details,
	};

	add_annotation(out, &annotation);
}

static void annotate_error(const cJSON *error, struct buf *out)
{
	AUTO_FREE char *message = text_printable(json_text(error, "message"));
	struct annotation annotation = {
		.level = "error",
		.title = json_text(error, "code"),
		.file = json_string(error, "file"),
		.line = json_int(error, "line", 0),
		.message = message,
	};

	add_annotation(out, &annotation);
}

void actions_annotate(const cJSON *record, struct buf *out)
{
	if (record_is(record, "error"))
		annotate_error(record, out);
	else if (record_is(record, "result") && is_notable(record))
		annotate_result(record, out);
}

static void summarise_result(const cJSON *result, struct buf *out)
{
	AUTO_FREE char *place = failure_place(result, result_failure(result));
	AUTO_FREE char *details = details_text(result);

	buf_format(out, "**%s**: ", outcome_word(result_outcome(result)));
	markdown_code(out, json_text(result, "name"));
	buf_add_text(out, " at ");
	markdown_code(out, place);
	buf_add_text(out, "\n\n");
	markdown_block(out, details);
}

/* Returns how many were left out for want of room. */
static int summarise_outcome(const struct report *report, enum outcome outcome, struct buf *out)
{
	int left_out = 0;

	for (size_t i = 0; i < report->entry_count; i++) {
		if (report->entries[i].outcome != outcome)
			continue;
		AUTO_JSON cJSON *result =
			out->length < MAX_SUMMARY_BYTES ? report_result(report, i) : NULL;
		if (result)
			summarise_result(result, out);
		else
			left_out++;
	}
	return left_out;
}

static void summarise(const struct report *report, struct buf *out)
{
	AUTO_FREE char *tally = report_tally(report);
	int left_out = 0;

	buf_format(out, "\n### aite %s: %s\n\n", report->exit ? "failed" : "passed", tally);
	JSON_EACH (problem, report->problems) {
		buf_add_text(out, "**error**: ");
		markdown_code(out, problem->valuestring);
		buf_add_text(out, "\n\n");
	}
	for (enum outcome outcome = OUTCOME_FAILED; outcome < OUTCOME_SKIPPED; outcome++)
		left_out += summarise_outcome(report, outcome, out);
	if (left_out)
		buf_format(out, "The report has %d more.\n", left_out);
}

int actions_summarise(const struct report *report, struct error *err)
{
	const char *path = getenv("GITHUB_STEP_SUMMARY");
	AUTO_BUF struct buf text = {0};

	if (!path || !*path)
		return 0;
	summarise(report, &text);
	AUTO_CLOSE int fd = open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0644);
	if (fd < 0 || fd_write_all(fd, text.data, text.length) < 0)
		return error_system(err, EXIT_OUTSIDE, "cannot add the job's summary to '%s'",
				    path);
	return 0;
}
