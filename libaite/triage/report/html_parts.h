/* Private to report.html: the parts of the page. */
#pragma once

#include "triage/report/markup.h"
#include "triage/report/report.h"
#include "triage/verdict/moment.h"

struct page {
	FILE *out;
	const struct report *report;
	bool buttons;
};

/* One run's page at one command. */
struct moment_view {
	const cJSON *trace;
	const cJSON *page; /* may be NULL, as may the next two */
	const cJSON *box;  /* of the command's target */
	const char *shot;
	const char *caption;
	bool is_green;
};

/* A style sheet or a script of the report's, inline. */
int html_asset(FILE *out, const char *name, struct error *err);
/* Up to <body>. Only a script with the nonce runs. */
int html_begin(FILE *out, const char *title, const char *nonce, struct error *err);
/* One test, of any outcome. */
void html_test(const struct page *page, const cJSON *result, bool open);
/* All that a person needs to decide: what went wrong, the picture and the verdict. */
void html_failure(const struct page *page, const cJSON *result, const cJSON *verdict);
void html_failed_lines(FILE *out, const cJSON *result, const cJSON *failure);
void html_changes(FILE *out, const cJSON *result);
/* `verdict` is the stored one, or NULL. */
void html_verdict(const struct page *page, const cJSON *result, const cJSON *verdict);
void html_verdict_badge(FILE *out, const cJSON *result, const cJSON *verdict);

struct moment_view moment_view_at(const cJSON *trace, struct spot spot, const char *caption);
/* Marks the words that `other` lacks. */
void html_moment(const struct page *page, const struct moment_view *view,
		 const struct moment_view *other);
/* The failure beside the same moment of the last green run. False unless both are known. */
bool html_failing_moment(const struct page *page, const cJSON *result);

/* From the report's folder; NULL when the picture is not in it. */
const char *html_picture_address(const struct page *page, const char *path);
/* A link to one of a trace's snapshots, such as "failure". Nothing, when it has none here. */
void html_snapshot_link(const struct page *page, const cJSON *trace, const char *id,
			const char *words);
void html_step_lines(FILE *out, const cJSON *step);
/* A picture that links to `full`. Nothing, when it is not in the report's folder. */
void html_picture(const struct page *page, const char *shown, const char *full,
		  const char *caption);
/* A shell command, with a button that copies it. */
void html_command(FILE *out, const char *label, const char *command);
/* "2031-03-04T05:06:07Z" as people read it. */
void html_time(FILE *out, const char *timestamp);
