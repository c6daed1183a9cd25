/* GitLab's REST API, version 4. */
#include "core/base/url.h"
#include "triage/tracker/api.h"

/* A number, "group/name", or "group%2Fname" as GitLab's own documents write it. */
static char *project_path(const char *project, struct error *err)
{
	AUTO_FREE char *plain = url_decode(project, strlen(project));

	if (!plain || strchr(plain, ':') || *plain == '.') {
		error_set(err, EXIT_INVALID, "a GitLab project is a number or group/name, not '%s'",
			  project);
		return NULL;
	}
	AUTO_FREE char *encoded = url_encode(plain);
	return xformat("/api/v4/projects/%s", encoded);
}

/* Oldest first, so that an issue made meanwhile cannot push another across a page's edge. */
static char *listing(const char *label)
{
	return xformat("/issues?labels=%s&order_by=created_at&sort=asc&per_page=100", label);
}

static int prepare(struct tracker *tracker, cJSON *fields, struct error *err)
{
	(void)err;
	json_set_string(fields, "labels", tracker->label);
	if (tracker->confidential)
		json_set_bool(fields, "confidential", true);
	return 0;
}

static void set_open(cJSON *fields, bool open)
{
	json_set_string(fields, "state_event", open ? "reopen" : "close");
}

static char *upload(struct tracker *tracker, int number, const char *file, struct error *err)
{
	AUTO_JSON cJSON *reply = api_upload(tracker, "/uploads", "file", file, err);

	(void)number;
	return reply ? xstrdup(json_text(reply, "url")) : NULL;
}

const struct forge gitlab_forge = {
	.name = "gitlab",
	.title = "GitLab",
	.token_variable = "AITE_GITLAB_TOKEN",
	.token_header = "PRIVATE-TOKEN:",
	.number_field = "iid",
	.url_field = "web_url",
	.body_field = "description",
	.notes = "notes",
	.update_method = "PUT",
	.most_body_bytes = 1000000,
	.project_path = project_path,
	.listing = listing,
	.own_listing = "/issues?scope=created_by_me&search=aite&in=description&order_by=created_at"
		       "&sort=asc&per_page=100",
	.prepare = prepare,
	.set_open = set_open,
	.upload = upload,
};
