/*
 * github-stand-in: the part of GitHub's REST API that the filer uses, written from GitHub's
 * documents. It is not GitHub. It prints its URL; the token is "ghp-stand-in". By a repository's
 * owner: "absent" does not exist, "guest" may not push, and "old" has become repository 42,
 * shop/web. A new issue with `pull_request` is a pull request. A locked issue takes no comment, and
 * one that is locked as "too heated" no edit either: whether GitHub takes one is not documented.
 */
#include <strings.h>

#include "core/base/url.h"
#include "tracker-stand-in.h"

#define BY_NAME "/repos/"
#define BY_ID "/repositories/42"

enum {
	MAX_BODY = 65536,
	MAX_TITLE = 256,
};

static const char *query(const struct call *call, const char *name)
{
	return json_text(call->request->query, name);
}

static void link_to_page(struct call *call, long next, long last)
{
	AUTO_BUF struct buf others = {0};

	JSON_EACH (field, call->request->query) {
		AUTO_FREE char *value = url_encode(field->valuestring);

		if (!text_equals(field->string, "page"))
			buf_format(&others, "%s=%s&", field->string, value);
	}
	AUTO_FREE char *stem = xformat("https://api.github.invalid" BY_ID "%s?%s",
				       strrchr(call->request->path, '/'), buf_text(&others));
	AUTO_FREE char *links = xformat(
		"<%spage=1>; rel=\"first\", <%spage=%ld>; rel=\"next\", <%spage=%ld>; rel=\"last\"",
		stem, stem, next, stem, last);
	http_add_header(call->request, "Link", links);
}

static cJSON *page_of(struct call *call, const cJSON *items)
{
	long asked = strtol(query(call, "per_page"), NULL, 10);
	long size = asked > 100 ? 100 : asked > 0 ? asked : 30;
	long page = *query(call, "page") ? strtol(query(call, "page"), NULL, 10) : 1;
	cJSON *shown = cJSON_CreateArray();
	long index = 0;

	JSON_EACH (item, items) {
		if (index++ / size == page - 1)
			cJSON_AddItemToArray(shown, json_copy(item));
	}
	if (index > page * size)
		link_to_page(call, page + 1, (index + size - 1) / size);
	return shown;
}

static cJSON *label_named(const cJSON *labels, const char *name)
{
	JSON_EACH (label, labels) {
		if (strcasecmp(json_text(label, "name"), name) == 0)
			return label;
	}
	return NULL;
}

static bool may_push(const struct call *call)
{
	return !text_starts(call->project, "guest/");
}

static cJSON *list_issues(struct call *call)
{
	const char *label = query(call, "labels");
	const char *state = *query(call, "state") ? query(call, "state") : "open";
	AUTO_JSON cJSON *chosen = cJSON_CreateArray();

	JSON_EACH (issue, json_get(call->state, "issues")) {
		if (json_is(issue, "project", call->project) &&
		    (!*label || label_named(json_get(issue, "labels"), label)) &&
		    (text_equals(state, "all") || json_is(issue, "state", state)))
			cJSON_AddItemToArray(chosen, json_copy(issue));
	}
	return page_of(call, chosen);
}

static cJSON *create_issue(struct call *call)
{
	const char *title = json_text(call->fields, "title");
	int number = 1;

	if (!*title || strlen(title) > MAX_TITLE)
		return refuse(call, 422, "the title is missing or too long");
	JSON_EACH (issue, json_get(call->state, "issues"))
		number += json_is(issue, "project", call->project);
	AUTO_FREE char *url = xformat("https://github.invalid/%s/issues/%d", call->project, number);
	cJSON *issue =
		json_build("{id:%d, number:%d, project:%s, html_url:%s, state:'open', notes:[]}",
			   number + 9000, number, call->project, url);
	json_merge(issue, call->fields);
	json_set(issue, "labels", cJSON_CreateArray());
	JSON_EACH (name, may_push(call) ? json_get(call->fields, "labels") : NULL)
		json_append(issue, "labels", json_build("{name:%j}", name));
	json_append(call->state, "issues", issue);
	call->status = 201;
	return json_copy(issue);
}

static cJSON *set_lock(struct call *call, cJSON *issue, bool locked)
{
	json_set_bool(issue, "locked", locked);
	json_set_string(issue, "active_lock_reason", json_string(call->fields, "lock_reason"));
	call->status = 204;
	return cJSON_CreateObject();
}

static bool is_locked_against(const cJSON *issue, const char *method)
{
	return json_bool(issue, "locked") && (text_equals(method, "POST") ||
					      (text_equals(method, "PATCH") &&
					       json_is(issue, "active_lock_reason", "too heated")));
}

static cJSON *act_on_issue(struct call *call, const char *method, const char *route)
{
	char *rest;
	long number = strtol(route, &rest, 10);

	JSON_EACH (issue, json_get(call->state, "issues")) {
		if (!json_is(issue, "project", call->project) ||
		    json_int(issue, "number", 0) != number)
			continue;
		if (text_equals(rest, "/lock"))
			return set_lock(call, issue, text_equals(method, "PUT"));
		if (is_locked_against(issue, method))
			return refuse(call, 403, "the issue is locked");
		if (!*rest && text_equals(method, "PATCH")) {
			json_merge(issue, call->fields);
			return json_copy(issue);
		}
		if (text_equals(rest, "/comments") && text_equals(method, "GET"))
			return page_of(call, json_get(issue, "notes"));
		if (text_equals(rest, "/comments") && text_equals(method, "POST")) {
			json_append(issue, "notes", json_copy(call->fields));
			call->status = 201;
			return json_copy(call->fields);
		}
	}
	return refuse(call, 404, "Not Found");
}

static cJSON *act_on_labels(struct call *call, const char *method, const char *route)
{
	const cJSON *labels = json_get(call->state, "labels");
	AUTO_FREE char *name = *route ? url_decode(route + 1, strlen(route + 1)) : NULL;

	if (text_equals(method, "GET"))
		return page_of(call, labels);
	if (!may_push(call) || (name && !label_named(labels, name)))
		return refuse(call, 404, "Not Found");
	if (strspn(json_text(call->fields, "color"), "0123456789abcdef") != 6 ||
	    label_named(labels, json_text(call->fields, "name")))
		return refuse(call, 422, "Validation Failed");
	if (!name) {
		json_append(call->state, "labels", json_copy(call->fields));
		call->status = 201;
	}
	return json_copy(call->fields);
}

static cJSON *redirect(struct call *call, const char *route)
{
	AUTO_FREE char *location =
		xformat("http://%s" BY_ID "%s", json_text(call->request->headers, "host"), route);

	http_add_header(call->request, "Location", location);
	return refuse(call, text_equals(call->request->method, "GET") ? 301 : 307, "Moved");
}

static cJSON *act(struct call *call, const char *route)
{
	const char *method = call->request->method;

	if (text_starts(call->project, "absent/"))
		return refuse(call, 404, "Not Found");
	if (text_starts(call->project, "old/"))
		return redirect(call, route);
	if (strlen(json_text(call->fields, "body")) > MAX_BODY)
		return refuse(call, 422, "the body is too long");
	notice_what_fires(call->state, json_text(call->fields, "title"));
	notice_what_fires(call->state, json_text(call->fields, "body"));
	if (text_equals(route, "/issues"))
		return text_equals(method, "POST") ? create_issue(call) : list_issues(call);
	if (text_starts(route, "/issues/"))
		return act_on_issue(call, method, route + strlen("/issues/"));
	if (text_starts(route, "/labels"))
		return act_on_labels(call, method, route + strlen("/labels"));
	return refuse(call, 404, "Not Found");
}

static cJSON *answer(struct call *call, const char *path)
{
	const cJSON *headers = call->request->headers;
	const char *name = text_starts(path, BY_NAME) ? path + strlen(BY_NAME) : "";
	const char *slash = strchr(name, '/');

	if (!json_string(headers, "user-agent") ||
	    !json_is(headers, "x-github-api-version", "2022-11-28"))
		return refuse(call, 400, "a User-Agent and a known API version are wanted");
	if (!json_is(headers, "authorization", "Bearer ghp-stand-in"))
		return refuse(call, 401, json_text(headers, "authorization"));
	if (text_starts(path, BY_ID)) {
		call->project = "shop/web";
		return act(call, path + strlen(BY_ID));
	}
	if (!slash)
		return refuse(call, 404, "Not Found");
	const char *route = text_find_or_end(slash + 1, '/');
	AUTO_FREE char *project = url_decode(name, route - name);
	call->project = project;
	return act(call, route);
}

int main(void)
{
	return stand_in_main("github-stand-in");
}
