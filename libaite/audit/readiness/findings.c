/* What the gate has found, and saying so. */
#include "audit/readiness/gate.h"

void gate_say(const char *format, ...)
{
	AUTO_BUF struct buf message = {0};
	va_list args;

	va_start(args, format);
	buf_vformat(&message, format, args);
	va_end(args);
	AUTO_FREE char *line = text_printable(buf_text(&message));
	puts(line);
	fflush(stdout);
}

void gate_object(struct gate *gate, const char *format, ...)
{
	AUTO_BUF struct buf message = {0};
	va_list args;

	va_start(args, format);
	buf_vformat(&message, format, args);
	va_end(args);
	json_append(gate->evidence, "problems", cJSON_CreateString(buf_text(&message)));
	gate_say("  %s", buf_text(&message));
}

/* The last, since the trials meet the app in the state that it left. */
const cJSON *gate_last_result(const struct gate *gate, const cJSON *test)
{
	const cJSON *last = NULL;

	JSON_EACH (result, gate->results) {
		if (json_is(result, "file", json_text(test, "file")) &&
		    json_same_field(result, test, "name") &&
		    json_int(result, "line", 0) == json_int(test, "line", 0))
			last = result;
	}
	return last;
}
