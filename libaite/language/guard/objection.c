#include "language/guard/objection.h"

#include "language/guard/guard.h"

void objection_add(cJSON *objections, const cJSON *test, const cJSON *place, const char *format,
		   ...)
{
	const char *name = json_text(test, "name");
	AUTO_BUF struct buf message = {0};
	va_list args;

	va_start(args, format);
	buf_vformat(&message, format, args);
	va_end(args);
	cJSON_AddItemToArray(objections,
			     json_build("{file:%s, line:%d, test:%s, message:%s}",
					json_text(json_get(place, "file") ? place : test, "file"),
					json_int(place, "line", 1), *name ? name : NULL,
					buf_text(&message)));
}

char *guard_objection_text(const cJSON *objection)
{
	AUTO_BUF struct buf text = {0};

	buf_format(&text, "%s:%d: ", json_text(objection, "file"), json_int(objection, "line", 1));
	if (json_string(objection, "test"))
		buf_format(&text, "in \"%s\": ", json_text(objection, "test"));
	buf_add_text(&text, json_text(objection, "message"));
	return text_printable(buf_text(&text));
}
