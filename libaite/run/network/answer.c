#include "run/network/answer.h"

#include <strings.h>

#include "run/network/route.h"

static const char *header_of(const cJSON *request, const char *name)
{
	return cJSON_GetStringValue(cJSON_GetObjectItem(json_get(request, "headers"), name));
}

static const char *planned_method(const cJSON *request)
{
	return json_is(request, "method", "OPTIONS")
		       ? header_of(request, "Access-Control-Request-Method")
		       : NULL;
}

bool request_is_preflight(const cJSON *request)
{
	return planned_method(request) != NULL;
}

static bool has_header(const cJSON *headers, const char *name)
{
	JSON_EACH (header, headers) {
		if (strcasecmp(json_text(header, "name"), name) == 0)
			return true;
	}
	return false;
}

void headers_add(cJSON *headers, const char *name, const char *value)
{
	if (value && !has_header(headers, name))
		cJSON_AddItemToArray(headers, json_build("{name:%s, value:%s}", name, value));
}

cJSON *mocks_match(const cJSON *mocks, const cJSON *request)
{
	const char *planned = planned_method(request);
	const char *method = planned ? planned : json_text(request, "method");
	cJSON *newest = NULL;

	JSON_EACH (mock, mocks) {
		if (!json_bool(mock, "removed") &&
		    json_int(mock, "answered", 0) < json_int(mock, "times", INT32_MAX) &&
		    route_matches(json_text(mock, "method"), json_text(mock, "path"), method,
				  json_text(request, "url")))
			newest = mock;
	}
	return newest;
}

static void allow_origin(const cJSON *request, cJSON *headers)
{
	const char *origin = header_of(request, "Origin");
	AUTO_BUF struct buf names = {0};

	JSON_EACH (header, headers)
		buf_format(&names, "%s%s", names.length ? ", " : "", json_text(header, "name"));
	headers_add(headers, "Access-Control-Allow-Origin", origin ? origin : "*");
	headers_add(headers, "Access-Control-Allow-Credentials", "true");
	headers_add(headers, "Access-Control-Expose-Headers", names.data);
}

static cJSON *preflight_answer(const cJSON *request)
{
	cJSON *headers = cJSON_CreateArray();

	allow_origin(request, headers);
	headers_add(headers, "Access-Control-Allow-Methods", planned_method(request));
	headers_add(headers, "Access-Control-Allow-Headers",
		    header_of(request, "Access-Control-Request-Headers"));
	headers_add(headers, "Access-Control-Max-Age", "0");
	return json_build("{status:204, headers:%J}", headers);
}

cJSON *mock_answer(const cJSON *mock, const cJSON *request, bool is_page)
{
	const char *type = json_string(mock, "type");
	bool is_limited = json_get(mock, "times") != NULL;

	if (!mock || json_bool(mock, "passes"))
		return NULL;
	if (request_is_preflight(request))
		return preflight_answer(request);
	if (json_bool(mock, "fail"))
		return json_build("{fail:true, limited:%b}", is_limited);
	cJSON *headers = json_copy(json_get(mock, "headers"));
	if (!type)
		type = is_page ? "text/html; charset=utf-8" : "text/plain; charset=utf-8";
	headers_add(headers, "Content-Type", type);
	allow_origin(request, headers);
	return json_build("{status:%d, headers:%J, body:%s, limited:%b}",
			  json_int(mock, "status", 200), headers, json_text(mock, "body"),
			  is_limited);
}

cJSON *mocks_judge(const cJSON *rules, const cJSON *request, bool is_page)
{
	if (json_bool(rules, "offline") && text_starts(json_text(request, "url"), "http"))
		return json_build("{fail:true, offline:true}");
	return mock_answer(mocks_match(json_get(rules, "mocks"), request), request, is_page);
}

bool mocks_have_answered(const cJSON *mocks)
{
	JSON_EACH (mock, mocks) {
		if (json_get(mock, "answered") && !json_bool(mock, "passes"))
			return true;
	}
	return false;
}

bool mocks_have_set_cookies(const cJSON *mocks)
{
	JSON_EACH (mock, mocks) {
		if (json_get(mock, "answered") &&
		    has_header(json_get(mock, "headers"), "Set-Cookie"))
			return true;
	}
	return false;
}
