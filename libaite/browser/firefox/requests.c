#include "browser/firefox/requests.h"

cJSON *bidi_headers(const cJSON *owner)
{
	cJSON *headers = cJSON_CreateObject();

	JSON_EACH (header, json_get(owner, "headers"))
		json_set_string(headers, json_text(header, "name"),
				json_text(json_get(header, "value"), "value"));
	return headers;
}

cJSON *bidi_request(const cJSON *event)
{
	const cJSON *request = json_get(event, "request");
	const char *url = json_text(request, "url");
	AUTO_FREE char *bare_url = xstrndup(url, strcspn(url, "#"));

	return json_build("{method:%s, url:%s, headers:%J}", json_text(request, "method"), bare_url,
			  bidi_headers(request));
}

enum request_kind bidi_request_kind(const cJSON *event, const cJSON *headers)
{
	static const char *const words[] = {
		[REQUEST_DOCUMENT] = "document iframe frame",
		[REQUEST_SCRIPT] = "script",
		[REQUEST_STYLE] = "style",
		[REQUEST_IMAGE] = "image img",
		[REQUEST_FONT] = "font",
		[REQUEST_MEDIA] = "audio video track",
		[REQUEST_FETCH] = "fetch",
		[REQUEST_XHR] = "xmlhttprequest",
		[REQUEST_BEACON] = "beacon ping",
		[REQUEST_REPORT] = "report",
	};
	const cJSON *request = json_get(event, "request");
	const char *destination = json_text(request, "destination");
	const char *initiator = json_text(request, "initiatorType");

	if (json_string(event, "navigation"))
		return REQUEST_DOCUMENT;
	if (json_is(headers, "Accept", "text/event-stream") && !text_equals(initiator, "fetch"))
		return REQUEST_EVENT_SOURCE;
	if (json_get(headers, "Access-Control-Request-Method") ||
	    json_get(headers, "Sec-WebSocket-Key"))
		return REQUEST_PREFLIGHT;
	for (size_t i = 0; i < COUNT_OF(words); i++) {
		if (words[i] && text_has_word(words[i], *destination ? destination : initiator))
			return (enum request_kind)i;
	}
	return REQUEST_OTHER;
}

const char *bidi_answer(const char *request, const cJSON *answer, cJSON **params)
{
	*params = json_build("{request:%s}", request);
	if (json_bool(answer, "fail"))
		return "network.failRequest";
	JSON_EACH (header, json_get(answer, "headers"))
		json_append(*params, "headers",
			    json_build("{name:%j, value:{type:'string', value:%j}}",
				       json_get(header, "name"), json_get(header, "value")));
	if (!json_get(answer, "status"))
		return "network.continueRequest";
	json_set_number(*params, "statusCode", json_int(answer, "status", 0));
	json_set_string(*params, "reasonPhrase", MOCKED_PHRASE);
	json_set(*params, "body",
		 json_build("{type:'base64', value:%s}", json_text(answer, "body")));
	return "network.provideResponse";
}
