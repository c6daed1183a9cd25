#include "browser/request.h"

#include <strings.h>

static const char *const names[] = {
	[REQUEST_OTHER] = "other",
	[REQUEST_DOCUMENT] = "document",
	[REQUEST_SCRIPT] = "script",
	[REQUEST_STYLE] = "stylesheet",
	[REQUEST_IMAGE] = "image",
	[REQUEST_FONT] = "font",
	[REQUEST_MEDIA] = "media",
	[REQUEST_FETCH] = "fetch",
	[REQUEST_XHR] = "xhr",
	[REQUEST_EVENT_SOURCE] = "eventsource",
	[REQUEST_BEACON] = "ping",
	[REQUEST_PREFETCH] = "prefetch",
	[REQUEST_PREFLIGHT] = "preflight",
	[REQUEST_REPORT] = "cspviolationreport",
};

const char *request_kind_name(enum request_kind kind)
{
	return names[kind];
}

enum request_kind request_kind_named(const char *name)
{
	for (size_t i = 0; i < COUNT_OF(names); i++) {
		if (strcasecmp(names[i], name) == 0)
			return (enum request_kind)i;
	}
	return REQUEST_OTHER;
}
