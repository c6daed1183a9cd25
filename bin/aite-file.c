/* result → issues, in whichever tracker is set up; with none, failures on stderr. */
#include <unistd.h>

#include "core/results/result.h"
#include "core/settings/program.h"
#include "core/stream/filter.h"
#include "triage/tracker/filer.h"

static int tell(cJSON *record, void *arg, struct error *err)
{
	(void)arg;
	if (record_is(record, "result") && result_outcome(record) == OUTCOME_FAILED) {
		AUTO_FREE char *place = failure_place(record, result_failure(record));
		AUTO_FREE char *sentence = failure_sentence(result_failure(record));

		program_say("aite-file", "%s: %s: %s (no tracker is set up)", place,
			    json_text(record, "name"), sentence);
	}
	return record_write(STDOUT_FILENO, record, err);
}

/* With nowhere to file a failure, the exit code has to carry it. */
static int run_without_tracker(struct error *err)
{
	struct audit audit = {0};
	bool whole = filter_each(STDIN_FILENO, &audit, tell, NULL, err) == 0 &&
		     audit_check_ran(&audit, err) == 0;

	audit_release(&audit);
	return whole ? (int)audit_exit_code(&audit) : -1;
}

static int run(const struct settings *settings, struct error *err)
{
	const struct forge *forge;

	if (filer_choose(settings, &forge, err) < 0)
		return -1;
	return forge ? filer_run(forge, settings, err) : run_without_tracker(err);
}

int main(int argc, char **argv)
{
	static const struct program program = {
		.name = "aite-file",
		.summary = "File failures with whichever tracker is set up.",
		.details = "It is aite-gitlab, aite-gitea or aite-github, by which has a project "
			   "set.\n"
			   "With none, it lists the failures on stderr and exits as the run did.",
		.options = "gitlab gitea github",
		.writes_records = true,
		.run = run,
	};

	return program_main(&program, argc, argv);
}
