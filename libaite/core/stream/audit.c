#include "core/stream/audit.h"

#include <sys/param.h>

#include "core/stream/record.h"
#include "core/stream/status.h"

enum {
	MAX_SHARDS = 10000
};

static enum exit_code stated_exit(const cJSON *object, enum exit_code usual)
{
	int stated = json_int(object, "exit", 0);

	return stated == EXIT_INVALID || stated == EXIT_OUTSIDE ? (enum exit_code)stated : usual;
}

bool audit_counts_as_failed(const cJSON *result)
{
	if (status_is(result, STATUS_FLAKY))
		return json_get(result, "repeats") != NULL;
	return !status_is(result, STATUS_PASSED | STATUS_SKIPPED);
}

static void note_result(struct audit *audit, const cJSON *result)
{
	if (status_is(result, STATUS_PASSED | STATUS_FLAKY)) {
		audit->passed++;
		if (audit_counts_as_failed(result))
			audit->worst_result = MAX(audit->worst_result, EXIT_FAILED);
	} else if (status_is(result, STATUS_SKIPPED)) {
		audit->skipped++;
	} else {
		enum exit_code usual = status_is(result, STATUS_ERROR) ? EXIT_OUTSIDE : EXIT_FAILED;
		enum exit_code code = stated_exit(json_get(result, "failure"), usual);

		audit->failed++;
		audit->worst_result = MAX(audit->worst_result, code);
	}
}

static void add_count(cJSON **counts, const char *key, int change)
{
	if (!*counts)
		*counts = cJSON_CreateObject();
	int count = json_int(*counts, key, 0) + change;
	json_set(*counts, key, count > 0 ? cJSON_CreateNumber(count) : NULL);
}

static void note_error(struct audit *audit, const cJSON *error)
{
	enum exit_code code = stated_exit(error, EXIT_INVALID);

	audit->worst_error = MAX(audit->worst_error, code);
	if (json_string(error, "program"))
		audit->break_reported = true;
}

void audit_note(struct audit *audit, const cJSON *record)
{
	audit->unchanged |= json_bool(record, "unchanged");
	audit->none_failed |= json_bool(record, "none_failed");
	if (record_is(record, "result")) {
		note_result(audit, record);
	} else if (record_is(record, "error")) {
		note_error(audit, record);
	} else if (record_is(record, "parse")) {
		audit->open_parses++;
	} else if (record_is(record, "parsed")) {
		audit->open_parses -= audit->open_parses > 0;
	} else if (record_is(record, "run")) {
		add_count(&audit->open_runs, json_text(record, "run"), 1);
		if (json_string(record, "shard"))
			add_count(&audit->shards, json_string(record, "shard"), 1);
	} else if (record_is(record, "end")) {
		add_count(&audit->open_runs, json_text(record, "run"), -1);
		if (json_string(record, "split"))
			add_count(&audit->splits, json_string(record, "split"), 1);
		audit->announced_failed += MIN(MAX(json_int(record, "failed", 0), 0), 1000000);
	}
}

static int broken(struct error *err)
{
	err->code = "E009";
	return -1;
}

int audit_check_whole(const struct audit *audit, struct error *err)
{
	const cJSON *open_run = json_first(audit->open_runs);

	if (audit->break_reported)
		return 0;
	if (open_run)
		error_set(err, EXIT_OUTSIDE, "run '%s' is truncated: it has no end record",
			  open_run->string);
	else if (audit->open_parses)
		error_set(err, EXIT_OUTSIDE,
			  "the list of tests is truncated: aite-parse did not finish it");
	else if (audit->announced_failed > audit->failed)
		error_set(err, EXIT_FAILED, "the run counted %d failed, but %d of them arrived",
			  audit->announced_failed, audit->failed);
	else
		return 0;
	return broken(err);
}

int audit_check_shards(const struct audit *audit, struct error *err)
{
	const cJSON *first = json_first(audit->shards);
	const char *slash = first ? strchr(first->string, '/') : NULL;
	long total = slash ? strtol(slash + 1, NULL, 10) : 0;

	for (long index = 1; index <= total && index <= MAX_SHARDS; index++) {
		AUTO_FREE char *shard = xformat("%ld/%ld", index, total);
		int count = json_int(audit->shards, shard, 0);

		if (count != 1) {
			error_set(err, EXIT_OUTSIDE, "shard %s is %s", shard,
				  count ? "there more than once" : "missing");
			return broken(err);
		}
	}
	if (cJSON_GetArraySize(audit->shards) == total && cJSON_GetArraySize(audit->splits) <= 1)
		return 0;
	error_set(err, EXIT_OUTSIDE,
		  "the shards do not all divide the suite the same way, so tests may be left out: "
		  "give each the same N, scripts and recorded times");
	return broken(err);
}

int audit_check_ran(const struct audit *audit, struct error *err)
{
	if (audit->passed + audit->failed > 0 || audit->worst_error || audit->none_failed ||
	    audit->unchanged)
		return 0;
	if (audit->skipped)
		return error_set(err, EXIT_FAILED, "no test ran: all %d were skipped",
				 audit->skipped);
	return error_set(err, EXIT_INVALID, "no test ran");
}

enum exit_code audit_exit_code(const struct audit *audit)
{
	return MAX(audit->worst_result, audit->worst_error);
}

void audit_release(struct audit *audit)
{
	json_free_indirect(&audit->open_runs);
	json_free_indirect(&audit->shards);
	json_free_indirect(&audit->splits);
}
