#include "write/live/paused.h"

#include "browser/broker/kept.h"
#include "core/stream/record.h"

char *paused_name(const struct settings *settings)
{
	return xformat("debug-%s", settings_text(settings, SETTING_BROWSER));
}

bool paused_is_open(const struct settings *settings)
{
	AUTO_FREE char *name = paused_name(settings);

	return kept_is_open(name);
}

int paused_end(const struct settings *settings, struct error *err)
{
	AUTO_FREE char *name = paused_name(settings);

	return kept_is_open(name) ? kept_stop(name, err) : 0;
}

int paused_connect(const struct settings *settings, struct error *err)
{
	AUTO_FREE char *name = paused_name(settings);

	if (!kept_is_open(name))
		return error_set(err, EXIT_INVALID,
				 "no test is paused; start with: aite debug FILE");
	return kept_connect(name, err);
}

static cJSON *hear(const struct settings *settings, struct record_reader *reader, struct error *err)
{
	for (;;) {
		AUTO_JSON cJSON *record = NULL;
		int outcome = record_read(reader, &record, err);

		if (outcome == 0)
			error_set(err, EXIT_OUTSIDE, "the paused test has ended");
		if (record_is(record, "error"))
			error_set(err, json_int(record, "exit", EXIT_OUTSIDE), "%s",
				  json_text(record, "message"));
		if (outcome <= 0 || record_is(record, "error"))
			return NULL;
		if (!record_is(record, "said"))
			return json_steal(&record);
		if (!settings_flag(settings, SETTING_JSON))
			fputs(json_text(record, "text"), stdout);
		fflush(stdout);
	}
}

cJSON *paused_ask(const struct settings *settings, int socket, cJSON *request, struct error *err)
{
	AUTO_JSON cJSON *owned = request;
	AUTO_JSON cJSON *record = record_new("ask");
	struct record_reader reader = {.fd = socket};

	json_set(record, "given", json_copy(settings->given));
	json_set(record, "defaults", json_copy(settings->defaults));
	json_merge(record, owned);
	if (socket < 0 || record_write(socket, record, err) < 0)
		return NULL;
	cJSON *answer = hear(settings, &reader, err);
	record_reader_release(&reader);
	return answer;
}
