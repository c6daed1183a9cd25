/*
 * gitlab-stand-in: the part of GitLab's REST API that the filer uses, written from GitLab's
 * documents. It is not GitLab. It prints its URL; the token is "glpat-stand-in"; a project whose
 * name starts with "absent" does not exist, and one that starts with "guest" drops labels. A PUT
 * may set `moved_to_id` or `_links`, as a person's move or "/duplicate" would.
 *
 *   GET  /state   {issues, uploads, requests, fired}: `fired` lists the quick actions, mentions
 *                 and references that GitLab would have acted on
 *   POST /fault   {request: "POST /issues", status?, header?, acts?, times?} spoils the requests
 *                 whose method and last segment match: with no status the connection drops, and
 *                 with `acts` the request is carried out first
 */
#include <ctype.h>

#include "core/base/interrupt.h"
#include "core/base/url.h"
#include "core/web/http_server.h"

#define API "/api/v4/projects/"

struct call {
	struct http_request *request;
	cJSON *state;
	const char *project;
	const cJSON *fields;
	int status;
};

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

static cJSON *refuse(struct call *call, int status, const char *message)
{
	call->status = status;
	return json_build("{message:%s}", message);
}

static cJSON *page_of(struct call *call, const cJSON *items)
{
	const struct http_request *request = call->request;
	long asked = strtol(json_text(request->query, "per_page"), NULL, 10);
	long size = asked > 100 ? 100 : asked > 0 ? asked : 20;
	long page = strtol(json_text(request->query, "page"), NULL, 10);
	cJSON *shown = cJSON_CreateArray();
	long index = 0;

	page = page > 0 ? page : 1;
	JSON_EACH (item, items) {
		if (index++ / size == page - 1)
			cJSON_AddItemToArray(shown, json_copy(item));
	}
	/* Under the server's public name, as behind a proxy. */
	AUTO_FREE char *link = xformat(
		"<https://gitlab.invalid%.*s?labels=%s&page=%ld&per_page=%ld>; rel=\"next\"",
		(int)strcspn(request->target, "?"), request->target,
		json_text(request->query, "labels"), page + 1, size);
	if (index > page * size)
		http_add_header(call->request, "Link", link);
	return shown;
}

static cJSON *list_issues(struct call *call)
{
	const char *label = json_string(call->request->query, "labels");
	const char *state = json_string(call->request->query, "state");
	AUTO_JSON cJSON *chosen = cJSON_CreateArray();

	JSON_EACH (issue, json_get(call->state, "issues")) {
		if (json_is(issue, "project", call->project) &&
		    (!label || json_list_has(json_get(issue, "labels"), label)) &&
		    (!state || text_equals(state, "all") || json_is(issue, "state", state)))
			cJSON_AddItemToArray(chosen, json_copy(issue));
	}
	return page_of(call, chosen);
}

static cJSON *create_issue(struct call *call)
{
	const char *title = json_text(call->fields, "title");
	int iid = 1;

	if (!*title || strlen(title) > 255 ||
	    strlen(json_text(call->fields, "description")) > 1 << 20)
		return refuse(call, 400, "the title or description is missing or too long");
	JSON_EACH (issue, json_get(call->state, "issues"))
		iid += json_is(issue, "project", call->project);
	AUTO_FREE char *url = xformat("https://gitlab.invalid/%s/-/issues/%d", call->project, iid);
	cJSON *issue = json_build(
		"{id:%d, iid:%d, project:%s, title:%s, description:%s, state:'opened', "
		"labels:[%s], "
		"confidential:%b, web_url:%s, notes:[]}",
		iid + 9000, iid, call->project, title, json_text(call->fields, "description"),
		text_starts(call->project, "guest") ? NULL : json_string(call->fields, "labels"),
		json_bool(call->fields, "confidential"), url);
	json_append(call->state, "issues", issue);
	call->status = 201;
	return json_copy(issue);
}

static cJSON *update_issue(struct call *call, cJSON *issue)
{
	const char *event = json_string(call->fields, "state_event");

	if (event && !text_has_word("close reopen", event))
		return refuse(call, 400, "state_event does not have a valid value");
	if (event)
		json_set_string(issue, "state", text_equals(event, "close") ? "closed" : "opened");
	if (json_string(call->fields, "description"))
		json_set_string(issue, "description", json_string(call->fields, "description"));
	JSON_EACH (field, call->fields) {
		if (text_has_word("moved_to_id _links", field->string))
			json_set(issue, field->string, json_copy(field));
	}
	return json_copy(issue);
}

static cJSON *take_upload(struct call *call)
{
	const struct buf *body = &call->request->body;

	if (!strstr(buf_text(body), "name=\"file\"") ||
	    !memmem(body->data, body->length, "\x89PNG", 4))
		return refuse(call, 400, "file is missing");
	int count = json_int(call->state, "uploads", 0) + 1;
	AUTO_FREE char *url = xformat("/uploads/%032d/shot.png", count);
	AUTO_FREE char *markdown = xformat("![shot](%s)", url);
	json_set_number(call->state, "uploads", count);
	call->status = 201;
	return json_build("{id:%d, alt:'shot', url:%s, markdown:%s}", count, url, markdown);
}

static cJSON *act_on_issue(struct call *call, const char *method, const char *route)
{
	char *rest;
	long iid = strtol(route, &rest, 10);

	JSON_EACH (issue, json_get(call->state, "issues")) {
		if (!json_is(issue, "project", call->project) || json_int(issue, "iid", 0) != iid)
			continue;
		if (!*rest && text_equals(method, "PUT"))
			return update_issue(call, issue);
		if (text_equals(rest, "/notes") && text_equals(method, "GET"))
			return page_of(call, json_get(issue, "notes"));
		if (text_equals(rest, "/notes") && text_equals(method, "POST")) {
			json_append(issue, "notes", json_copy(call->fields));
			call->status = 201;
			return json_copy(call->fields);
		}
	}
	return refuse(call, 404, "404 Not found");
}

static cJSON *act(struct call *call, const char *route)
{
	const char *method = call->request->method;

	if (!json_is(call->request->headers, "private-token", "glpat-stand-in"))
		return refuse(call, 401, json_text(call->request->headers, "private-token"));
	if (!call->project || text_starts(call->project, "absent"))
		return refuse(call, 404, "404 Project Not Found");
	JSON_EACH (field, call->fields) {
		if (cJSON_IsString(field))
			notice_what_fires(call->state, field->valuestring);
	}
	if (text_equals(route, "/issues"))
		return text_equals(method, "POST") ? create_issue(call) : list_issues(call);
	if (text_equals(route, "/uploads") && text_equals(method, "POST"))
		return take_upload(call);
	if (text_starts(route, "/issues/"))
		return act_on_issue(call, method, route + strlen("/issues/"));
	return refuse(call, 404, "404 Not found");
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
	AUTO_JSON cJSON *message = json_build("{message:'spoilt'}");

	JSON_EACH (header, json_get(fault, "header"))
		http_add_header(request, header->string, header->valuestring);
	if (json_get(fault, "status"))
		http_reply_json(request, json_int(fault, "status", 0), message);
	else
		http_hang_up(request);
}

static void serve_api(struct http_request *request, cJSON *state, const cJSON *fields)
{
	AUTO_FREE char *path = xstrndup(request->target, strcspn(request->target, "?"));
	const char *id = text_starts(path, API) ? path + strlen(API) : "absent";
	AUTO_FREE char *project = url_decode(id, strcspn(id, "/"));
	AUTO_FREE char *name = xformat("%s %s", request->method, strrchr(path, '/'));
	struct call call = {request, state, project, fields, 200};
	const cJSON *fault = fault_for(state, name);
	AUTO_JSON cJSON *reply = NULL;

	json_append(state, "requests", cJSON_CreateString(name));
	if (!fault || json_bool(fault, "acts"))
		reply = act(&call, id + strcspn(id, "/"));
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

int main(void)
{
	AUTO_JSON cJSON *state = json_build("{issues:[], uploads:0, requests:[], fired:[]}");
	struct error err;
	struct http_server *server = http_server_open(0, handle, state, &err);

	if (!server) {
		fprintf(stderr, "gitlab-stand-in: %s\n", err.text);
		return EXIT_OUTSIDE;
	}
	interrupt_catch();
	http_server_stop_on(server, interrupt_fd());
	printf("http://127.0.0.1:%d/\n", http_server_port(server));
	fflush(stdout);
	http_server_run(server);
	http_server_close(server);
	return EXIT_PASSED;
}
