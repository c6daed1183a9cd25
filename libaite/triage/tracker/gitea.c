/* The API that Gitea, Forgejo and Codeberg share. */
#include "triage/tracker/api.h"

static char *project_path(const char *project, struct error *err)
{
	return api_repository_path("/api/v1/repos", "Gitea", project, err);
}

static char *listing(const char *label)
{
	return xformat("/issues?type=issues&state=all&limit=50&labels=%s", label);
}

/*
 * Gitea quietly drops the labels of someone without write access, and an issue without its label
 * would be filed again every night. Writing the label, if only as it is, shows that in time.
 */
static cJSON *write_label(struct tracker *tracker, struct error *err)
{
	AUTO_JSON cJSON *labels = api_list(tracker, "/labels?limit=50", err);
	AUTO_JSON cJSON *fields = json_build("{name:%s}", tracker->label);

	JSON_EACH (label, labels) {
		AUTO_FREE char *path = xformat("/labels/%.0f", json_number(label, "id", 0));

		if (json_is(label, "name", tracker->label))
			return api_send(tracker, "PATCH", path, fields, err);
	}
	json_set_string(fields, "color", "#b60205");
	json_set_string(fields, "description", "A browser test is failing");
	return labels ? api_send(tracker, "POST", "/labels", fields, err) : NULL;
}

static int prepare(struct tracker *tracker, cJSON *fields, struct error *err)
{
	if (tracker->confidential)
		return error_set(err, EXIT_INVALID, "Gitea has no confidential issues");
	AUTO_JSON cJSON *label = write_label(tracker, err);
	if (!label)
		return -1;
	json_set(fields, "labels", json_build("[%j]", json_get(label, "id")));
	return 0;
}

static void set_open(cJSON *fields, bool open)
{
	json_set_string(fields, "state", open ? "open" : "closed");
}

static char *upload(struct tracker *tracker, int number, const char *file, struct error *err)
{
	AUTO_FREE char *path = xformat("/issues/%d/assets", number);
	AUTO_JSON cJSON *reply = api_upload(tracker, path, "attachment", file, err);

	return reply ? xstrdup(json_text(reply, "browser_download_url")) : NULL;
}

const struct forge gitea_forge = {
	.name = "gitea",
	.title = "Gitea",
	.token_variable = "AITE_GITEA_TOKEN",
	.token_header = "Authorization: token",
	.number_field = "number",
	.url_field = "html_url",
	.body_field = "body",
	.notes = "comments",
	.update_method = "PATCH",
	.attaches_to_issue = true,
	.most_body_bytes = 1000000,
	.project_path = project_path,
	.listing = listing,
	.prepare = prepare,
	.set_open = set_open,
	.upload = upload,
};
