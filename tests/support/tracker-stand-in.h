/*
 * What the trackers' stand-ins share. Each defines answer(), and serves these besides:
 *
 *   GET  /state   {issues, uploads, requests, fired}: `fired` lists the quick actions, mentions
 *                 and references that a tracker would have acted on
 *   POST /fault   {request: "POST /issues", status?, header?, message?, acts?, times?} spoils
 *                 the requests whose method and last segment match: with no status the
 *                 connection drops, and with `acts` the request is carried out first
 */
#pragma once

#include <ctype.h>

#include "core/base/interrupt.h"
#include "core/web/http_server.h"

struct call {
	struct http_request *request;
	cJSON *state;
	const char *project;
	const cJSON *fields;
	int status;
};

/* `path` is still encoded. */
static cJSON *answer(struct call *call, const char *path);

static cJSON *refuse(struct call *call, int status, const char *message)
{
	call->status = status;
	return json_build("{message:%s}", message);
}

static const char *past_code_span(const char *at)
{
	size_t ticks = strspn(at, "`");

	for (const char *end = strchr(at + ticks, '`'); end;
	     end = strchr(end + strspn(end, "`"), '`')) {
		if (strspn(end, "`") == ticks)
			return end + ticks;
	}
	return at + ticks;
}

static bool fires(const char *line)
{
	if (*line == '/' || text_starts(line, ">>>"))
		return true;
	for (const char *at = line; *at; at = *at == '`' ? past_code_span(at) : at + 1) {
		if (strchr("@#!~%&$", *at) && isalnum((unsigned char)at[1]) &&
		    (at == line || at[-1] == ' ' || at[-1] == '('))
			return true;
		if (*at == '<' && !text_starts(line, "<!-- aite:"))
			return true;
	}
	return false;
}

static void notice_what_fires(cJSON *state, const char *text)
{
	AUTO_FREE char *copy = xstrdup(text);
	size_t fence = 0;

	for (char *rest = copy; rest;) {
		const char *line = strsep(&rest, "\r\n");
		size_t indent = strspn(line, " ");
		size_t ticks = indent < 4 ? strspn(line + indent, "`") : 0;

		if (fence && ticks >= fence && !line[indent + ticks])
			fence = 0;
		else if (!fence && ticks >= 3 && !strchr(line + indent + ticks, '`'))
			fence = ticks;
		else if (!fence && fires(line))
			json_append(state, "fired", cJSON_CreateString(line));
	}
}

static const cJSON *fault_for(cJSON *state, const char *name)
{
	JSON_EACH (fault, json_get(state, "faults")) {
		int times = json_int(fault, "times", 1);

		if (times > 0 && json_is(fault, "request", name)) {
			json_set_number(fault, "times", times - 1);
			return fault;
		}
	}
	return NULL;
}

static void spoil(struct http_request *request, const cJSON *fault)
{
	AUTO_JSON cJSON *message = json_build("{message:%s}", json_text(fault, "message"));

	JSON_EACH (header, json_get(fault, "header"))
		http_add_header(request, header->string, header->valuestring);
	if (json_get(fault, "status"))
		http_reply_json(request, json_int(fault, "status", 0), message);
}

static void serve_api(struct http_request *request, cJSON *state, const cJSON *fields)
{
	AUTO_FREE char *path = xstrndup(request->target, strcspn(request->target, "?"));
	AUTO_FREE char *name = xformat("%s %s", request->method, strrchr(path, '/'));
	struct call call = {request, state, NULL, fields, 200};
	const cJSON *fault = fault_for(state, name);
	AUTO_JSON cJSON *reply = NULL;

	json_append(state, "requests", cJSON_CreateString(name));
	if (!fault || json_bool(fault, "acts"))
		reply = answer(&call, path);
	if (fault)
		spoil(request, fault);
	else
		http_reply_json(request, call.status, reply);
}

static void handle(struct http_request *request, void *state)
{
	struct error malformed;
	bool is_json =
		text_starts(json_string(request->headers, "content-type"), "application/json");
	AUTO_JSON cJSON *fields =
		is_json ? json_parse(buf_text(&request->body), request->body.length, &malformed)
			: NULL;

	if (text_equals(request->path, "/fault"))
		json_append(state, "faults", json_copy(fields));
	if (text_has_word("/fault /state", request->path))
		http_reply_json(request, 200, state);
	else
		serve_api(request, state, fields);
}

static int stand_in_main(const char *name)
{
	AUTO_JSON cJSON *state = json_build("{issues:[], uploads:0, requests:[], fired:[]}");
	struct error err;
	struct http_server *server = http_server_open(0, handle, state, &err);

	if (!server) {
		fprintf(stderr, "%s: %s\n", name, err.text);
		return EXIT_OUTSIDE;
	}
	interrupt_catch();
	printf("http://127.0.0.1:%d/\n", http_server_port(server));
	fflush(stdout);
	interrupt_await();
	http_server_close(server);
	return EXIT_PASSED;
}
