#include "triage/report/groups.h"

#include "core/stream/status.h"

enum {
	MAX_CAUSE_BYTES = 200
};

static const struct {
	enum reason reason;
	const char *text;
} headings[] = {
	{REASON_MISMATCH, "A check found something else"},
	{REASON_NOT_FOUND, "A target is not on the page"},
	{REASON_AMBIGUOUS, "A target matches several elements"},
	{REASON_DRIFTED, "A target has changed"},
	{REASON_COVERED, "A control is covered"},
	{REASON_DISABLED, "A control stays disabled"},
	{REASON_NO_EFFECT, "An action had no effect"},
	{REASON_DIALOG, "A dialog was not as announced"},
	{REASON_NAVIGATION, "A page did not load"},
	{REASON_TIMEOUT, "Time ran out"},
	{REASON_SESSION, "A session is missing or has expired"},
	{REASON_CRASHED, "Chrome stopped"},
};

static const char *heading_of(const cJSON *result)
{
	for (size_t i = 0; i < COUNT_OF(headings); i++) {
		if (reason_is(json_get(result, "failure"), headings[i].reason) &&
		    !status_is(result, STATUS_ERROR))
			return headings[i].text;
	}
	return "A test could not be run";
}

static struct grouped_failure describe(const struct report *report, size_t entry)
{
	AUTO_JSON cJSON *result = report_result(report, entry);
	const char *named = json_string(json_get(result, "suggestion"), "cause");
	AUTO_FREE char *sentence = failure_sentence(json_get(result, "failure"));
	AUTO_FREE char *cause =
		named ? xstrdup(named) : xformat("%s: %s", heading_of(result), sentence);
	char *shortened = text_shorten(cause, MAX_CAUSE_BYTES);

	return (struct grouped_failure){entry, shortened,
					xstrdup(named ? shortened : heading_of(result)), 1};
}

static int by_cause(const void *left, const void *right)
{
	const struct grouped_failure *a = left;
	const struct grouped_failure *b = right;

	return strcmp(a->cause, b->cause);
}

static int by_group(const void *left, const void *right)
{
	const struct grouped_failure *a = left;
	const struct grouped_failure *b = right;
	int order = a->peers != b->peers ? b->peers - a->peers : strcmp(a->heading, b->heading);

	return order ? order : (a->entry > b->entry) - (a->entry < b->entry);
}

static void count_peers(struct groups *groups)
{
	struct grouped_failure *failures = groups->failures;

	qsort(failures, groups->count, sizeof(*failures), by_group);
	for (size_t first = 0, end = 0; first < groups->count; first = end) {
		while (end < groups->count &&
		       text_equals(failures[end].heading, failures[first].heading))
			end++;
		for (size_t i = first; i < end; i++)
			failures[i].peers = (int)(end - first);
	}
}

void groups_make(const struct report *report, struct groups *groups)
{
	struct grouped_failure *failures = xcalloc(report->entry_count + 1, sizeof(*failures));

	*groups = (struct groups){.failures = failures};
	for (size_t i = 0; i < report->entry_count; i++) {
		if (report->entries[i].outcome == OUTCOME_FAILED)
			failures[groups->count++] = describe(report, i);
	}
	qsort(failures, groups->count, sizeof(*failures), by_cause);
	for (size_t i = 1; i < groups->count; i++) {
		if (text_equals(failures[i - 1].cause, failures[i].cause)) {
			replace_string(&failures[i - 1].heading, failures[i].cause);
			replace_string(&failures[i].heading, failures[i].cause);
		}
	}
	count_peers(groups);
	qsort(failures, groups->count, sizeof(*failures), by_group);
}

void groups_release(struct groups *groups)
{
	for (size_t i = 0; i < groups->count; i++) {
		free(groups->failures[i].cause);
		free(groups->failures[i].heading);
	}
	free(groups->failures);
}
