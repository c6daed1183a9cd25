/* Saying what the gate finds. */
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
