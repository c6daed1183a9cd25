#include "triage/report/formats.h"

#include <unistd.h>

#include "core/base/file.h"
#include "triage/report/html.h"

/* A file that is written under another name, and takes its own when it is whole. */
struct draft {
	FILE *out;
	char *path;
	char *temporary;
};

/* Whether or not this fails, draft_finish() must follow. */
static int draft_start(struct draft *draft, const char *folder, const char *name, struct error *err)
{
	AUTO_FREE char *unique = text_random(8);

	draft->path = path_join(folder, name);
	draft->temporary = xformat("%s/.%s.%s.tmp", folder, name, unique);
	draft->out = fopen(draft->temporary, "we");
	return draft->out ? 0 : error_system(err, EXIT_OUTSIDE, "cannot write '%s'", draft->path);
}

static int draft_finish(struct draft *draft, int outcome, struct error *err)
{
	bool is_whole = draft->out && !ferror(draft->out);

	if (draft->out && fclose(draft->out) != 0)
		is_whole = false;
	if (outcome == 0 && (!is_whole || rename(draft->temporary, draft->path) < 0))
		outcome = error_system(err, EXIT_OUTSIDE, "cannot write '%s'", draft->path);
	unlink(draft->temporary);
	free(draft->temporary);
	free(draft->path);
	return outcome;
}

static int write_file(const struct report *report, const char *name,
		      void (*write_format)(FILE *out, const struct report *report),
		      struct error *err)
{
	struct draft draft;
	int outcome = draft_start(&draft, report->folder, name, err);

	if (outcome == 0)
		write_format(draft.out, report);
	return draft_finish(&draft, outcome, err);
}

int formats_write_page(const struct report *report, struct error *err)
{
	struct draft draft;
	int outcome = draft_start(&draft, report->folder, "report.html", err);

	if (outcome == 0)
		outcome = html_write(draft.out, report, false, err);
	return draft_finish(&draft, outcome, err);
}

/* run.json comes last: once it is there, so is the rest. */
int formats_write(const struct report *report, struct error *err)
{
	if (write_file(report, "junit.xml", junit_write, err) < 0 ||
	    write_file(report, "results.tap", tap_write, err) < 0 ||
	    formats_write_page(report, err) < 0)
		return -1;
	return write_file(report, "run.json", run_json_write, err);
}
