#include "write/editor/findings.h"

#include <sys/param.h>

#include "core/base/file.h"
#include "language/script/edit.h"
#include "language/script/script.h"
#include "language/script/token.h"
#include "write/editor/trail.h"

enum severity {
	SEVERITY_ERROR = 1,
	SEVERITY_WARNING = 2,
};

static const char NO_FILE[] = "untitled.aite";

static void forget_test(const cJSON *test, void *arg)
{
	(void)test;
	(void)arg;
}

cJSON *findings_errors(struct workspace *workspace, const struct document *document, bool strict)
{
	AUTO_SCRIPT struct script script = {workspace_load, forget_test, workspace,
					    .allow_fragment = true, .allow_unnamed = !strict};

	script_parse(&script, document->path ? document->path : NO_FILE, document->text,
		     strlen(document->text));
	return json_steal(&script.errors);
}

static cJSON *diagnostic(const struct document *document, int row, struct span span,
			 enum severity severity, const char *message)
{
	return json_build("{range:%J, severity:%d, source:'aite', message:%s}",
			  document_range(document, row, span), (int)severity, message);
}

static struct span span_between(const struct row *row, const cJSON *columns)
{
	int start = json_int(columns, "column", 1);

	return (struct span){row_at_column(row, start),
			     row_at_column(row, json_int(columns, "end", start))};
}

static cJSON *error_fix(const struct document *document, int row, const cJSON *fix)
{
	if (!fix)
		return NULL;
	struct span wrong = span_between(&document->rows[row], fix);
	const char *right = json_text(fix, "text");
	AUTO_FREE char *title =
		!*right ? xstrdup("Remove the space")
			: xformat("%s %s", wrong.end > wrong.start ? "Change to" : "Add", right);
	return json_build("{title:%s, range:%J, newText:%s, isPreferred:%b}", title,
			  document_range(document, row, wrong), right, true);
}

/* The `run` line that names the file; for a fragment's fragment, the first `run` line. */
static int row_including(const struct document *document, const char *file)
{
	AUTO_FREE char *wanted = path_normal(file);
	int found = -1;

	for (int i = 0; i < document->count; i++) {
		AUTO_FREE char *path =
			document_path_to(document, row_value(&document->rows[i], "run"));

		if (text_equals(path, wanted))
			return i;
		found = path && found < 0 ? i : found;
	}
	return MAX(found, 0);
}

static cJSON *error_finding(const struct document *document, const cJSON *error)
{
	const char *file = json_text(error, "file");
	const char *hint = json_text(error, "hint");
	bool is_here = text_equals(file, document->path ? document->path : NO_FILE);
	int line = json_int(error, "line", 1);
	int row = is_here ? MIN(line, document->count) - 1 : row_including(document, file);
	AUTO_BUF struct buf message = {0};

	if (!is_here)
		buf_format(&message, "%s:%d: ", path_name(file), line);
	buf_format(&message, "%s%s%s", json_text(error, "message"), *hint ? "; " : "", hint);
	const struct row *at = &document->rows[row];
	cJSON *marked = diagnostic(document, row, is_here ? span_between(at, error) : at->line.code,
				   SEVERITY_ERROR, buf_text(&message));
	json_set_string(marked, "code", json_text(error, "code"));
	return json_build("{diagnostic:%J, fix:%J}", marked,
			  error_fix(document, row, is_here ? json_get(error, "fix") : NULL));
}

static cJSON *offer_fix(const struct document *document, int row, const cJSON *offer)
{
	const char *target = json_string(offer, "target");
	bool is_safe = !json_string(offer, "refused");
	struct error unmade;
	AUTO_FREE char *line =
		target && !json_get(offer, "problem")
			? script_retarget_line(document->rows[row].text, target, &unmade)
			: NULL;

	if (!line)
		return NULL;
	AUTO_FREE char *title =
		xformat("Accept this repair%s: %s", is_safe ? "" : ", which was refused", target);
	return json_build("{title:%s, range:%J, newText:%s, isPreferred:%b}", title,
			  document_rows_range(document, row, row), line, is_safe);
}

static void tell_failure(struct buf *message, const cJSON *failure)
{
	buf_add_text(message, json_bool(failure, "flaky") ? "Failed once in the last run"
							  : "Failed in the last run");
	if (json_string(failure, "inside"))
		buf_format(message, ", at %s", json_text(failure, "inside"));
	buf_format(message, ": %s", json_text(failure, "sentence"));
	if (json_string(failure, "remark"))
		buf_format(message, "\n%s", json_text(failure, "remark"));
}

static void tell_offer(struct buf *message, const cJSON *offer)
{
	if (json_string(offer, "refused"))
		buf_format(message, "\nNot repaired to %s: %s", json_text(offer, "to"),
			   json_text(offer, "refused"));
	else
		buf_format(message, "Repaired in the last run (%s): %s is now %s",
			   json_text(offer, "kind"), json_text(offer, "from"),
			   json_text(offer, "to"));
	if (json_string(offer, "problem"))
		buf_format(message, "\nIt cannot be accepted: %s", json_text(offer, "problem"));
}

/* `what` is a command of the trail, or the trail itself. */
static cJSON *run_finding(const struct document *document, int row, const cJSON *trail,
			  const cJSON *what)
{
	const cJSON *failure = json_get(what, "failure");
	const cJSON *offer = json_get(what, "offer");
	AUTO_BUF struct buf message = {0};

	if (!failure && !offer)
		return NULL;
	if (failure)
		tell_failure(&message, failure);
	if (offer)
		tell_offer(&message, offer);
	bool is_red = failure && !json_bool(failure, "flaky");
	cJSON *marked = diagnostic(document, row, document->rows[row].line.code,
				   is_red ? SEVERITY_ERROR : SEVERITY_WARNING, buf_text(&message));
	AUTO_FREE char *report = path_join(json_text(trail, "folder"), "report.html");
	AUTO_FREE char *link = uri_from_path(report);
	json_set_string(marked, "code", failure ? "failed" : "repaired");
	json_set(marked, "codeDescription", json_build("{href:%s}", link));
	return json_build("{diagnostic:%J, fix:%J}", marked, offer_fix(document, row, offer));
}

/* Where a failure that came before any command belongs: on `start`, else on `test`. */
static int header_row(const struct document *document, const struct overlay *overlay,
		      const cJSON *failure)
{
	for (int i = overlay->first; i < overlay->first + overlay->count; i++) {
		const struct row *row = &document->rows[i];

		if (row->kind == ROW_HEADER &&
		    token_word_in(row->line.tokens, json_text(failure, "verb")))
			return i;
	}
	return overlay->first;
}

static void add_run_findings(cJSON *findings, const struct document *document, const cJSON *trail)
{
	struct overlay overlay;

	if (!json_get(trail, "folder") || !trail_overlay(trail, document, &overlay))
		return;
	int header = header_row(document, &overlay, json_get(trail, "failure"));
	cJSON_AddItemToArray(findings, run_finding(document, header, trail, trail));
	for (int i = 0; i < overlay.count; i++)
		cJSON_AddItemToArray(findings, run_finding(document, overlay.first + i, trail,
							   overlay.commands[i]));
	free(overlay.commands);
}

cJSON *findings_of(struct workspace *workspace, const struct buffer *buffer)
{
	AUTO_JSON cJSON *errors = findings_errors(workspace, &buffer->document, true);
	cJSON *findings = cJSON_CreateArray();

	JSON_EACH (error, errors)
		cJSON_AddItemToArray(findings, error_finding(&buffer->document, error));
	JSON_EACH (trail, buffer->last_run.trails)
		add_run_findings(findings, &buffer->document, trail);
	return findings;
}
