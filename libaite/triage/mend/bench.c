#include "triage/mend/bench.h"

const char *bench_obstacle(const struct bench *bench)
{
	return bench->wrote && !bench->starts_afresh
		       ? "the test has written to the app, and has neither --reset-cmd nor "
			 "{{runid}} to start afresh"
		       : NULL;
}

cJSON *bench_run(struct bench *bench, const cJSON *test, const cJSON *overrides, struct error *err)
{
	AUTO_JSON cJSON *result = bench->run(test, overrides, bench->arg, err);
	const cJSON *failure = json_get(result, "failure");

	bench->wrote |= json_bool(result, "wrote");
	if (!json_is(failure, "verb", "start"))
		return json_steal(&result);
	error_set(err, EXIT_OUTSIDE, "%s", json_text(failure, "message"));
	return NULL;
}

void bench_note(struct bench *bench, const char *tried, const char *outcome, const char *format,
		...)
{
	AUTO_BUF struct buf says = {0};
	va_list args;

	va_start(args, format);
	buf_vformat(&says, format, args);
	va_end(args);
	cJSON_AddItemToArray(bench->trials, json_build("{tried:%s, outcome:%s, says:%s}", tried,
						       outcome, buf_text(&says)));
}
