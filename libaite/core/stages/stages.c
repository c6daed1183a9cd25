#include "core/stages/stages.h"

#include <signal.h>

#include "core/base/file.h"
#include "core/base/interrupt.h"
#include "core/base/spawn.h"

#include "core/stream/audit.h"
#include "core/stream/record.h"
#include "core/stream/status.h"

static char *print_records(const cJSON *records)
{
	struct buf text = {0};

	JSON_EACH (record, records) {
		AUTO_FREE char *line = json_print(record);

		buf_format(&text, "%s\n", line);
	}
	return buf_detach(&text);
}

static cJSON *parse_records(const char *text, struct error *err)
{
	AUTO_JSON cJSON *records = cJSON_CreateArray();

	for (size_t length; *text; text += length + (text[length] == '\n')) {
		length = strcspn(text, "\n");
		if (!cJSON_AddItemToArray(records, record_parse(text, length, err)))
			return NULL;
	}
	return json_steal(&records);
}

static char *export_settings(const struct settings *settings, const cJSON *overrides)
{
	AUTO_JSON cJSON *given = json_copy(settings->given);

	json_set(given, "reset-cmd", NULL);
	json_set(given, "shard", NULL);
	json_set(given, "repeat", NULL);
	json_set(given, "update-pictures", NULL);
	json_set(given, "keep-open", NULL);
	json_set_number(given, "retries", 0);
	json_merge(given, overrides);
	return settings_export(&(struct settings){.given = given});
}

static void fail_with_output(const char *program, const struct spawn_output *output,
			     struct error *err)
{
	AUTO_JSON cJSON *records = parse_records(buf_text(&output->out), err);
	const char *why = "";

	JSON_EACH (record, records) {
		const cJSON *trouble =
			record_is(record, "error") ? record : json_get(record, "failure");

		if (!*why && (trouble == record || json_get(trouble, "exit")))
			why = json_text(trouble, "message");
	}
	error_set(err, output->status == EXIT_INVALID ? EXIT_INVALID : EXIT_OUTSIDE,
		  "%s exited with %d%s%s", program, output->status, *why ? ": " : "", why);
}

cJSON *stages_filter(const struct settings *settings, const cJSON *overrides,
		     const char *const *argv, const cJSON *records, struct error *err)
{
	AUTO_FREE char *handed_down = export_settings(settings, overrides);
	AUTO_FREE char *input = print_records(records);
	struct spawn filter = {.argv = argv,
			       .extra_environment = (const char *const[]){handed_down, NULL},
			       .death_signal = SIGTERM};
	struct spawn_output output;
	cJSON *written = NULL;

	if (spawn_capture(&filter, input, INT64_MAX, SIZE_MAX, &output, err) < 0)
		return NULL;
	fputs(buf_text(&output.err), stderr);
	if (interrupt_pending())
		error_set(err, EXIT_OUTSIDE, "interrupted");
	else if (output.status > EXIT_FAILED)
		fail_with_output(argv[0], &output, err);
	else
		written = parse_records(buf_text(&output.out), err);
	spawn_output_release(&output);
	return written;
}

/* Takes the records, which are NULL after an earlier stage failed. */
static cJSON *pass_through(const struct settings *settings, const cJSON *overrides,
			   const char *program, cJSON *records, struct error *err)
{
	AUTO_JSON cJSON *input = records;
	const char *const argv[] = {program, NULL};

	return input ? stages_filter(settings, overrides, argv, input, err) : NULL;
}

static int check_stream(const cJSON *records, struct error *err)
{
	struct audit audit = {0};

	JSON_EACH (record, records) {
		const cJSON *trouble =
			status_is(record, STATUS_ERROR) ? json_get(record, "failure") : NULL;

		audit_note(&audit, record);
		if (!trouble && !record_is(record, "error"))
			continue;
		error_set(err, audit_exit_code(&audit), "%s",
			  json_text(trouble ? trouble : record, "message"));
		audit_release(&audit);
		return json_get(record, "file") ? error_prefix(err, "%s", json_text(record, "file"))
						: -1;
	}
	int outcome = audit_check_whole(&audit, err);
	audit_release(&audit);
	return outcome;
}

/* Takes the stream, and returns its records of one type if it is whole and free of errors. */
static cJSON *take_records(cJSON *stream, const char *type, struct error *err)
{
	AUTO_JSON cJSON *records = stream;

	if (!records || check_stream(records, err) < 0)
		return NULL;
	cJSON *taken = cJSON_CreateArray();
	JSON_EACH (record, records) {
		if (record_is(record, type))
			cJSON_AddItemToArray(taken, json_copy(record));
	}
	return taken;
}

cJSON *stages_parse(const struct settings *settings, char *const *files, bool select,
		    struct error *err)
{
	size_t count = 0;

	while (files[count])
		count++;
	AUTO_FREE const char **argv = xcalloc(count + 3, sizeof(*argv));
	argv[0] = "aite-parse";
	argv[1] = "--";
	memcpy(argv + 2, files, count * sizeof(*argv));
	cJSON *stream = stages_filter(settings, NULL, argv, NULL, err);
	if (select)
		stream = pass_through(settings, NULL, "aite-select", stream, err);
	AUTO_JSON cJSON *tests = take_records(stream, "test", err);
	if (tests && !json_first(tests)) {
		error_set(err, EXIT_INVALID, "there is no test in '%s'", files[0]);
		return NULL;
	}
	return json_steal(&tests);
}

static cJSON *take_results(cJSON *stream, const cJSON *tests, struct error *err)
{
	AUTO_JSON cJSON *results = take_records(stream, "result", err);

	if (!results || cJSON_GetArraySize(results) == cJSON_GetArraySize(tests))
		return json_steal(&results);
	error_set(err, EXIT_OUTSIDE, "%d tests gave %d results", cJSON_GetArraySize(tests),
		  cJSON_GetArraySize(results));
	return NULL;
}

/* No aite-lock: a check does not change what it judges. */
cJSON *stages_run(const struct settings *settings, const cJSON *tests, const cJSON *overrides,
		  struct error *err)
{
	static const char *const stages[] = {"aite-exec", "aite-shot", "aite-verdict"};
	AUTO_JSON cJSON *strict = json_build("{strict:%b, json:%b}", true, true);
	cJSON *stream = json_copy(tests);

	json_merge(strict, overrides);
	for (size_t i = 0; i < COUNT_OF(stages); i++)
		stream = pass_through(settings, strict, stages[i], stream, err);
	/* Its verdict on the run is not wanted: the caller judges the results. */
	AUTO_JSON cJSON *reported =
		pass_through(settings, strict, "aite-report", json_copy(stream), err);
	if (!reported)
		json_free_indirect(&stream);
	return take_results(stream, tests, err);
}

cJSON *stages_run_aside(const struct settings *settings, const cJSON *tests, const cJSON *overrides,
			struct error *err)
{
	AUTO_FREE char *scratch = folder_make_temporary("aite-check-", err);

	if (!scratch)
		return NULL;
	AUTO_JSON cJSON *aside = json_build("{results:%s, shots:'failure'}", scratch);
	json_set_bool(aside, "no-lock", true);
	json_merge(aside, overrides);
	cJSON *stream = pass_through(settings, aside, "aite-exec", json_copy(tests), err);
	folder_remove(scratch);
	return take_results(stream, tests, err);
}
