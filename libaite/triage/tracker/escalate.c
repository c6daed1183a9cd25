#include "triage/tracker/escalate.h"

#include <time.h>
#include <unistd.h>

#include "core/base/spawn.h"
#include "core/results/result.h"
#include "core/results/store.h"

enum {
	COMMAND_MS = 60 * 1000,
	MAX_OUTPUT_BYTES = 1024 * 1024,
	MAX_SUMMARY_BYTES = 1000,
	/* Tonight's run may start a little earlier than last night's, and still be a day later. */
	SLACK_PERCENT = 5,
};

#define TIMESTAMP "%Y-%m-%dT%H:%M:%S"

static time_t read_time(const char *text)
{
	struct tm utc = {0};

	return strptime(text, TIMESTAMP, &utc) ? timegm(&utc) : time(NULL);
}

static int hold(const struct escalation *escalation, const char *path, cJSON *result,
		struct error *err)
{
	AUTO_FREE char *now = clock_timestamp();
	const char *started = json_string(result, "started") ? json_string(result, "started") : now;
	AUTO_JSON cJSON *state = NULL;
	int found = store_load(path, &state, err);

	if (found == 0)
		state = json_build("{since:%s}", started);
	if (found < 0 || (found == 0 && store_save(path, state, err) < 0))
		return -1;
	int64_t lasted_ms = (read_time(started) - read_time(json_text(state, "since"))) * 1000;
	if (lasted_ms < escalation->wait_ms - escalation->wait_ms / 100 * SLACK_PERCENT) {
		AUTO_FREE char *wait = duration_format(escalation->wait_ms);

		json_set(result, "held",
			 json_build("{since:%s, wait:%s}", json_text(state, "since"), wait));
	}
	return 0;
}

static char *variable(const char *name, const char *value)
{
	AUTO_FREE char *shortened = text_shorten(value, MAX_SUMMARY_BYTES);
	AUTO_FREE char *line = text_printable(shortened);

	return xformat("%s=%s", name, line);
}

/* The command is the user's own text. What a page said reaches it only as data. */
static int hand_over(const char *command, const cJSON *result, struct error *err)
{
	AUTO_FREE char *sentence = failure_sentence(json_get(result, "failure"));
	AUTO_FREE char *name = variable("FAILED_TEST", json_text(result, "name"));
	AUTO_FREE char *file = variable("FAILED_FILE", json_text(result, "file"));
	AUTO_FREE char *why = variable("FAILED_BECAUSE", sentence);
	AUTO_FREE char *record = json_print(result);
	AUTO_FREE char *input = xformat("%s\n", record);
	struct spawn spawn = {.argv = (const char *[]){"/bin/sh", "-c", command, NULL},
			      .extra_environment = (const char *[]){name, file, why, NULL}};
	struct spawn_output output;
	int outcome = 0;

	if (spawn_capture(&spawn, input, clock_ms() + COMMAND_MS, MAX_OUTPUT_BYTES, &output, err) <
	    0)
		return -1;
	AUTO_FREE char *said = text_collapse(buf_text(&output.err));
	if (output.status != 0)
		outcome =
			error_set(err, EXIT_OUTSIDE, "--on-failure %s %d for '%s': %s",
				  output.timed_out ? "ran out of time, with status" : "exited with",
				  output.status, json_text(result, "name"), said);
	spawn_output_release(&output);
	return outcome;
}

int escalate(const struct escalation *escalation, cJSON *result, struct error *err)
{
	AUTO_FREE char *path = store_path(escalation->results, ".failing", result);

	if (result_is_green(result))
		unlink(path);
	if (result_outcome(result) != OUTCOME_FAILED)
		return 0;
	json_set(result, "held", NULL);
	if (escalation->wait_ms > 0 && hold(escalation, path, result, err) < 0)
		return -1;
	if (!escalation->command || json_get(result, "held"))
		return 0;
	return hand_over(escalation->command, result, err);
}
