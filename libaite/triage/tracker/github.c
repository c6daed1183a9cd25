/* GitHub's REST API, on github.com and on Enterprise Server. */
#include <strings.h>
#include <sys/param.h>

#include "core/base/url.h"
#include "core/web/http_client.h"
#include "triage/tracker/api.h"

enum {
	UNSTATED_WAIT_MS = 60 * 1000,
	CLOCK_SLACK_MS = 1000,
	DAY_MS = 24 * 60 * 60 * 1000,
};

static char *project_path(const char *project, struct error *err)
{
	return api_repository_path("/repos", "GitHub", project, err);
}

/* Oldest first, so that an issue made meanwhile cannot push another across a page's edge. */
static char *listing(const char *label)
{
	return xformat("/issues?labels=%s&state=all&sort=created&direction=asc&per_page=100",
		       label);
}

/*
 * GitHub takes an issue from anyone, but drops its labels unless they may push, and an issue
 * without its label would be filed again every night. Writing the label shows that in time.
 */
static cJSON *write_label(struct tracker *tracker, struct error *err)
{
	AUTO_JSON cJSON *labels = api_list(tracker, "/labels?per_page=100", err);

	JSON_EACH (label, labels) {
		if (strcasecmp(json_text(label, "name"), tracker->label) != 0)
			continue;
		AUTO_FREE char *name = url_encode(json_text(label, "name"));
		AUTO_FREE char *path = xformat("/labels/%s", name);
		AUTO_JSON cJSON *same = json_build("{color:%s}", json_text(label, "color"));
		return api_send(tracker, "PATCH", path, same, err);
	}
	AUTO_JSON cJSON *fields =
		json_build("{name:%s, color:'b60205', description:'A browser test is failing'}",
			   tracker->label);
	return labels ? api_send(tracker, "POST", "/labels", fields, err) : NULL;
}

static int prepare(struct tracker *tracker, cJSON *fields, struct error *err)
{
	if (tracker->confidential)
		return error_set(err, EXIT_INVALID, "GitHub has no confidential issues");
	if (!tracker->label_written) {
		AUTO_JSON cJSON *label = write_label(tracker, err);

		if (!label)
			return error_prefix(err, "the token must be allowed to write labels");
		tracker->label_written = true;
	}
	json_set(fields, "labels", json_build("[%s]", tracker->label));
	return 0;
}

static void set_open(cJSON *fields, bool open)
{
	json_set_string(fields, "state", open ? "open" : "closed");
	json_set_string(fields, "state_reason", open ? "reopened" : "completed");
}

static int64_t wait_for_reset(const struct http_answer *answer)
{
	double reset_ms = strtod(json_text(answer->headers, "x-ratelimit-reset"), NULL) * 1000;
	double left = reset_ms - (double)clock_wall_ms();

	return (left > 0 ? (int64_t)MIN(left, DAY_MS) : 0) + CLOCK_SLACK_MS;
}

/* The hourly limit and the limit on bursts both come as 403 or 429, as a lack of rights can. */
static int64_t rate_wait(const struct http_answer *answer, int earlier_waits)
{
	if (answer->status != 403 && answer->status != 429)
		return -1;
	if (json_string(answer->headers, "retry-after"))
		return http_retry_after(answer, UNSTATED_WAIT_MS);
	if (json_is(answer->headers, "x-ratelimit-remaining", "0"))
		return wait_for_reset(answer);
	if (answer->status == 429 || strstr(buf_text(&answer->body), "rate limit"))
		return (int64_t)UNSTATED_WAIT_MS << earlier_waits;
	return -1;
}

const struct forge github_forge = {
	.name = "github",
	.title = "GitHub",
	.token_variable = "AITE_GITHUB_TOKEN",
	.token_header = "Authorization: Bearer",
	.version_header = "X-GitHub-Api-Version: 2022-11-28",
	.number_field = "number",
	.url_field = "html_url",
	.body_field = "body",
	.notes = "comments",
	.update_method = "PATCH",
	.most_body_bytes = 65536,
	/* With sixty more in that minute, these keep within GitHub's eighty. */
	.unpaced_writes = 20,
	.unlocks = true,
	.moved_path = "/repositories/",
	.project_path = project_path,
	.listing = listing,
	.prepare = prepare,
	.set_open = set_open,
	.rate_wait = rate_wait,
};
