#include "run/outside/request_plan.h"

#include <ctype.h>

#include "core/base/file.h"
#include "core/base/url.h"
#include "run/outside/address.h"
#include "run/outside/failure.h"
#include "run/outside/json_source.h"

#define FORM_TYPE "application/x-www-form-urlencoded"

cJSON *request_plan_header(const struct request_plan *plan, const char *name)
{
	JSON_EACH (header, plan->headers) {
		const char *line = cJSON_GetStringValue(header);

		if (line && strncasecmp(line, name, strlen(name)) == 0 && line[strlen(name)] == ':')
			return header;
	}
	return NULL;
}

/* The script's own Content-Type stands; otherwise this one is added. */
static const char *settle_type(struct request_plan *plan, const char *type)
{
	AUTO_FREE char *line = xformat("Content-Type: %s", type);

	if (!request_plan_header(plan, "Content-Type"))
		cJSON_AddItemToArray(plan->headers, cJSON_CreateString(line));
	return cJSON_GetStringValue(request_plan_header(plan, "Content-Type"));
}

static bool looks_like_a_form(const char *template)
{
	size_t name_length = strcspn(template, "= \n<{\"");

	return name_length > 0 && template[name_length] == '=';
}

/* A variable that is the whole body is a form already. */
static int write_form_value(struct buf *out, const char *value, void *arg, struct error *err)
{
	AUTO_FREE char *encoded = url_encode(value);

	(void)arg;
	(void)err;
	buf_add_text(out, out->length ? encoded : value);
	return 0;
}

static char *expand_form(const struct outside *outside, const char *template, struct error *err)
{
	return variables_expand_with(outside->variables, template, write_form_value, NULL, err);
}

static int plan_json(const struct outside *outside, const char *template, struct request_plan *plan,
		     struct error *err)
{
	AUTO_FREE char *text = json_source_expand(outside->variables, template, err);

	if (!text)
		return -1;
	AUTO_JSON cJSON *parsed = json_parse(text, strlen(text), err);
	if (!parsed)
		return outside_wrong(outside, err, "E003", "json: is %s: %s", err->text, text);
	settle_type(plan, "application/json");
	buf_add_text(&plan->body, text);
	return 0;
}

static int plan_body(const struct outside *outside, const char *template, struct request_plan *plan,
		     struct error *err)
{
	const char *type = settle_type(
		plan, looks_like_a_form(template) ? FORM_TYPE : "text/plain; charset=utf-8");
	AUTO_FREE char *text = NULL;

	if (strcasestr(type, "json"))
		text = json_source_expand(outside->variables, template, err);
	else if (strcasestr(type, FORM_TYPE))
		text = expand_form(outside, template, err);
	else
		text = variables_expand(outside->variables, template, err);
	if (text)
		buf_add_text(&plan->body, text);
	return text ? 0 : -1;
}

/* Beside files, body: gives the form's other fields. */
static int plan_parts(const struct outside *outside, const cJSON *options,
		      struct request_plan *plan, struct error *err)
{
	AUTO_FREE char *form = expand_form(outside, json_text(options, "body"), err);
	AUTO_JSON cJSON *fields = form ? url_query_parse(form) : NULL;
	AUTO_JSON cJSON *files =
		form ? variables_expand_tree(outside->variables, json_get(options, "file"), err)
		     : NULL;

	plan->parts = cJSON_CreateArray();
	JSON_EACH (field, fields)
		cJSON_AddItemToArray(plan->parts,
				     json_build("{name:%s, value:%j}", field->string, field));
	JSON_EACH (file, files) {
		char *equals = cJSON_IsString(file) ? strchr(file->valuestring, '=') : NULL;

		if (!equals)
			return outside_wrong(outside, err, "E003", "file: takes \"field=path\"");
		*equals = '\0';
		AUTO_FREE char *path = path_join(outside->folder, equals + 1);
		if (!file_exists(path) || folder_exists(path))
			return outside_wrong(outside, err, "E003", "there is no file '%s'", path);
		cJSON_AddItemToArray(plan->parts,
				     json_build("{name:%s, file:%s}", file->valuestring, path));
	}
	return files ? 0 : -1;
}

static int plan_content(const struct outside *outside, const cJSON *options,
			struct request_plan *plan, struct error *err)
{
	const char *json = json_string(options, "json");
	const char *body = json_string(options, "body");
	bool has_files = json_first(json_get(options, "file"));

	if (json && (body || has_files))
		return outside_wrong(outside, err, "E003",
				     "json: goes with neither body: nor file:");
	if (json)
		return plan_json(outside, json, plan, err);
	if (has_files)
		return plan_parts(outside, options, plan, err);
	return body ? plan_body(outside, body, plan, err) : 0;
}

static int plan_line(const struct outside *outside, const cJSON *templates,
		     struct request_plan *plan, struct error *err)
{
	AUTO_JSON cJSON *args = variables_expand_tree(outside->variables, templates, err);
	const char *method = cJSON_GetStringValue(cJSON_GetArrayItem(args, 0));
	const char *reference = cJSON_GetStringValue(cJSON_GetArrayItem(args, 1));

	if (!args)
		return -1;
	if (!method || !reference)
		return outside_wrong(outside, err, "E003", "request takes a method and an address");
	plan->method = xstrdup(method);
	for (char *letter = plan->method; *letter; letter++)
		*letter = (char)toupper((unsigned char)*letter);
	AUTO_FREE char *url = outside_resolve_url(outside->base_url, reference, err);
	plan->url = url ? address_join(NULL, url) : NULL;
	return plan->url ? 0 : -1;
}

int request_plan_make(const struct outside *outside, const cJSON *command,
		      struct request_plan *plan, struct error *err)
{
	const cJSON *options = json_get(command, "options");
	const cJSON *headers = json_get(options, "header");
	const char *basic = json_string(options, "basic");

	*plan = (struct request_plan){0};
	if (plan_line(outside, json_get(command, "args"), plan, err) < 0)
		return -1;
	plan->headers = headers ? variables_expand_tree(outside->variables, headers, err)
				: cJSON_CreateArray();
	if (!plan->headers)
		return -1;
	plan->basic = basic ? variables_expand(outside->variables, basic, err) : NULL;
	if (basic && !plan->basic)
		return -1;
	return plan_content(outside, options, plan, err);
}

void request_plan_release(struct request_plan *plan)
{
	free(plan->method);
	free(plan->url);
	free(plan->basic);
	cJSON_Delete(plan->headers);
	cJSON_Delete(plan->parts);
	buf_release(&plan->body);
	*plan = (struct request_plan){0};
}
