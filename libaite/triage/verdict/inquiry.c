#include "triage/verdict/inquiry.h"

enum {
	MAX_REASON_BYTES = 400
};

void because(struct inquiry *inquiry, const char *format, ...)
{
	AUTO_BUF struct buf sentence = {0};
	va_list args;

	va_start(args, format);
	buf_vformat(&sentence, format, args);
	va_end(args);
	AUTO_FREE char *shortened = text_shorten(buf_text(&sentence), MAX_REASON_BYTES);
	json_append(inquiry->suggestion, "because", cJSON_CreateString(shortened));
}

const cJSON *inquiry_request(const struct inquiry *inquiry, const char *weight)
{
	JSON_EACH (request, json_get(inquiry->changes, "requests")) {
		if (json_is(request, "weight", weight))
			return request;
	}
	return NULL;
}
