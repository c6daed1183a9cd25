/*
 * gitlab-stand-in: the part of GitLab's REST API that the filer uses, written from GitLab's
 * documents. It is not GitLab. It prints its URL; the token is "glpat-stand-in"; a project whose
 * name starts with "absent" does not exist, and one that starts with "guest" drops labels. A PUT
 * may set `moved_to_id` or `_links`, as a person's move or "/duplicate" would.
 */
#include "core/base/url.h"
#include "tracker-stand-in.h"

#define API "/api/v4/projects/"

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

static cJSON *answer(struct call *call, const char *path)
{
	const char *id = text_starts(path, API) ? path + strlen(API) : "absent";
	AUTO_FREE char *project = url_decode(id, strcspn(id, "/"));
	struct call within = *call;

	within.project = project;
	cJSON *reply = act(&within, id + strcspn(id, "/"));
	call->status = within.status;
	return reply;
}

int main(void)
{
	return stand_in_main("gitlab-stand-in");
}
