#include "run/network/route.h"

#include <fnmatch.h>
#include <strings.h>

#include "core/base/url.h"
#include "core/web/http_client.h"

static bool text_fits(const char *pattern, const char *text)
{
	AUTO_BUF struct buf stars_only = {0};

	for (; *pattern; pattern++)
		buf_format(&stars_only, "%s%c", strchr("?[\\", *pattern) ? "\\" : "", *pattern);
	return fnmatch(buf_text(&stars_only), text, 0) == 0;
}

static bool segment_fits(const char *pattern, const char *path)
{
	AUTO_FREE char *wanted = url_decode(pattern, strcspn(pattern, "/"));
	AUTO_FREE char *segment = url_decode(path, strcspn(path, "/"));

	return wanted && segment && (*segment || !*wanted) && text_fits(wanted, segment);
}

static const char *after_segment(const char *path)
{
	const char *slash = strchr(path, '/');

	return slash ? slash + 1 : NULL;
}

/* NULL has no segments left. A mismatch goes back to the last **, which takes one more. */
static bool path_fits(const char *pattern, const char *path)
{
	const char *retry_pattern = NULL;
	const char *retry_path = NULL;

	while (pattern || path) {
		if (pattern && (text_equals(pattern, "**") || text_starts(pattern, "**/"))) {
			pattern = retry_pattern = after_segment(pattern);
			retry_path = path;
		} else if (pattern && path && segment_fits(pattern, path)) {
			pattern = after_segment(pattern);
			path = after_segment(path);
		} else if (retry_path) {
			pattern = retry_pattern;
			path = retry_path = after_segment(retry_path);
		} else {
			return false;
		}
	}
	return true;
}

static bool take_parameter(cJSON *given, const cJSON *wanted)
{
	JSON_EACH (parameter, given) {
		if (text_equals(parameter->string, wanted->string) &&
		    text_fits(wanted->valuestring, parameter->valuestring)) {
			cJSON_Delete(cJSON_DetachItemViaPointer(given, parameter));
			return true;
		}
	}
	return false;
}

/* The same parameters, in any order. */
static bool query_fits(const char *pattern, const char *url)
{
	const char *query = url + strcspn(url, "?#");
	AUTO_FREE char *own =
		*query == '?' ? xstrndup(query + 1, strcspn(query + 1, "#")) : xstrdup("");
	AUTO_JSON cJSON *wanted = url_query_parse(pattern);
	AUTO_JSON cJSON *given = url_query_parse(own);

	JSON_EACH (parameter, wanted) {
		if (!take_parameter(given, parameter))
			return false;
	}
	return !json_first(given);
}

static bool origin_fits(const char *pattern, const char *url)
{
	AUTO_FREE char *wanted = url_origin(pattern);
	AUTO_FREE char *spelt = url_origin(url);
	AUTO_FREE char *wanted_whole = http_origin(wanted);
	AUTO_FREE char *whole = http_origin(url);

	return text_fits(wanted, spelt) || text_equals(wanted_whole, whole);
}

bool route_matches(const char *method, const char *pattern, const char *asked_method,
		   const char *url)
{
	const char *query = strchr(pattern, '?');
	AUTO_FREE char *address = xstrndup(pattern, strcspn(pattern, "?#"));
	bool has_origin = *address != '/' && strstr(address, "://");
	const char *wanted = has_origin ? url_after_origin(address) : address;
	AUTO_FREE char *path = url_path(url);

	if (strcasecmp(method, "ANY") != 0 && strcasecmp(method, asked_method) != 0)
		return false;
	if ((has_origin && !origin_fits(address, url)) || (query && !query_fits(query + 1, url)))
		return false;
	return path_fits(wanted + (*wanted == '/'), path + (*path == '/'));
}
