/* The repair ranker alone: one `located` record for each `locate` record. */
#include <math.h>
#include <unistd.h>

#include "core/settings/program.h"
#include "core/stream/filter.h"
#include "repair/locate/rank.h"

static int check_question(const struct question *question, struct error *err)
{
	if (!cJSON_IsObject(question->target) || !cJSON_IsArray(question->candidates))
		return error_set(err, EXIT_INVALID,
				 "a locate record needs a target object and a candidates array");
	JSON_EACH (candidate, question->candidates) {
		if (!cJSON_IsObject(candidate))
			return error_set(err, EXIT_INVALID, "each candidate must be an object");
	}
	return 0;
}

static int answer(cJSON *record, void *arg, struct error *err)
{
	const struct question question = {
		.target = json_get(record, "target"),
		.candidates = json_get(record, "candidates"),
		.lookalikes = json_get(record, "lookalikes"),
		.misses = json_get(record, "misses"),
	};
	struct ranking ranking;

	(void)arg;
	if (!record_is(record, "locate"))
		return record_write(STDOUT_FILENO, record, err);
	if (check_question(&question, err) < 0)
		return -1;
	rank(&question, &ranking);
	AUTO_JSON cJSON *located = record_new("located");
	json_set_string(located, "outcome", located_name(ranking.outcome));
	if (ranking.best) {
		json_set_number(located, "index", ranking.index);
		json_set_number(located, "score", round(ranking.score * 1000) / 1000);
	}
	if (ranking.refused) {
		json_set_string(located, "rule", ranking.rule);
		json_set_string(located, "refused", ranking.refused);
	}
	ranking_release(&ranking);
	return record_write(STDOUT_FILENO, located, err);
}

static int run(const struct settings *settings, struct error *err)
{
	struct audit audit = {0};
	int outcome = filter_each(STDIN_FILENO, &audit, answer, NULL, err);

	(void)settings;
	audit_release(&audit);
	return outcome < 0 ? -1 : (int)audit.worst_error;
}

int main(int argc, char **argv)
{
	static const struct program program = {
		.name = "aite-locate",
		.summary =
			"Rank a page's elements against the description of one that has changed.",
		.details = "Answers each `locate` record on stdin with one `located` record.",
		.writes_records = true,
		.run = run,
	};

	return program_main(&program, argc, argv);
}
