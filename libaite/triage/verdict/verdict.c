#include "triage/verdict/verdict.h"

#include "core/results/store.h"

cJSON *verdict_new(const char *word)
{
	AUTO_FREE char *now = clock_timestamp();

	return json_build("{verdict:%s, at:%s, by:%s}", word, now, getenv("USER"));
}

char *verdict_path(const char *run_folder, const cJSON *result)
{
	return store_path(run_folder, "verdicts", result);
}

cJSON *verdict_stored(const char *run_folder, const cJSON *result)
{
	AUTO_FREE char *path = verdict_path(run_folder, result);
	cJSON *verdict;
	struct error unreadable;

	store_load(path, &verdict, &unreadable);
	return verdict;
}
