/* Writes a run's repairs into its scripts, with a person's approval. */
#include "core/results/runs.h"
#include "core/settings/program.h"
#include "repair/accept/offers.h"
#include "repair/accept/review.h"

static const char NAME[] = "aite-accept";

static void sum_up(const struct review *review, const char *folder)
{
	if (review->changed)
		program_say(NAME, "changed %d line%s; the next green run updates the locks",
			    review->changed, review->changed == 1 ? "" : "s");
	else if (review->declined)
		program_say(NAME, "changed nothing; --yes approves without asking");
	else if (!review->problems)
		program_say(NAME, "%s has no repairs to accept", folder);
}

static int run(const struct settings *settings, struct error *err)
{
	struct review review = {.approval = settings_flag(settings, SETTING_DRY_RUN) ? APPROVAL_NONE
					    : settings_flag(settings, SETTING_YES)   ? APPROVAL_ALL
										   : APPROVAL_ASK};

	if (settings->operand_count > 1)
		return error_set(err, EXIT_INVALID, "name one run at most");
	AUTO_FREE char *folder =
		runs_find(settings_text(settings, SETTING_RESULTS),
			  settings->operand_count ? settings->operands[0] : NULL, err);
	AUTO_JSON cJSON *offers =
		folder ? offers_from_run(folder, settings_flag(settings, SETTING_PROPOSALS), err)
		       : NULL;
	if (!offers)
		return -1;
	JSON_EACH (offer, offers) {
		if (review_offer(&review, offer, err) < 0)
			return -1;
	}
	sum_up(&review, folder);
	return review.problems ? EXIT_FAILED : EXIT_PASSED;
}

int main(int argc, char **argv)
{
	static const struct program program = {
		.name = NAME,
		.operands = "[RUN]",
		.summary = "Show a run's repairs as a script diff, and apply those you approve.",
		.details =
			"RUN is a run's id or folder; the default is the latest. It asks once for "
			"each element, however many scripts use it. Exits 1 when a repair cannot "
			"be written.",
		.run = run,
	};

	return program_main(&program, argc, argv);
}
