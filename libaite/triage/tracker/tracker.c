#include "core/base/url.h"
#include "core/web/http_client.h"
#include "triage/tracker/api.h"

int tracker_connect(struct tracker *tracker, const char *url, const char *token, struct error *err)
{
	const struct forge *forge = tracker->forge;
	AUTO_FREE char *origin = http_origin(url);
	AUTO_FREE char *trimmed = text_collapse(token ? token : "");
	int length = (int)strlen(url);

	if (!origin || strpbrk(url, "?#@"))
		return error_set(err, EXIT_INVALID,
				 "--%s-url must be the server's plain http:// or https:// address",
				 forge->name);
	AUTO_FREE char *path = forge->project_path(tracker->project, err);
	if (!path)
		return -1;
	while (url[length - 1] == '/')
		length--;
	tracker->server = xstrndup(url, length);
	tracker->api = xformat("%s%s", tracker->server, path);
	if (*trimmed) {
		AUTO_FREE char *header = xformat("%s %s", forge->token_header, trimmed);

		tracker->headers = json_build("[%s, 'Accept: application/json', %s]", header,
					      forge->version_header);
		mask_add(&tracker->mask, trimmed);
	}
	return 0;
}

void tracker_release(struct tracker *tracker)
{
	free(tracker->server);
	free(tracker->api);
	cJSON_Delete(tracker->headers);
	mask_release(&tracker->mask);
}

/* One that was closed as moved, or as a duplicate, lives on as another issue. */
static bool lives_elsewhere(const cJSON *theirs)
{
	return json_is(theirs, "state", "closed") &&
	       (json_number(theirs, "moved_to_id", 0) > 0 ||
		json_is(theirs, "state_reason", "duplicate") ||
		json_string(json_get(theirs, "_links"), "closed_as_duplicate_of"));
}

/* GitHub lists them among the issues, and one may well quote an issue's text. */
static bool is_pull_request(const cJSON *theirs)
{
	return cJSON_IsObject(json_get(theirs, "pull_request"));
}

/* What would lock it again, or NULL when it is not locked. */
static cJSON *lock_of(const cJSON *theirs)
{
	if (!json_bool(theirs, "locked") && !json_bool(theirs, "is_locked") &&
	    !json_bool(theirs, "discussion_locked"))
		return NULL;
	return json_build("{lock_reason:%s}", json_string(theirs, "active_lock_reason"));
}

static cJSON *issue_from(const struct forge *forge, const cJSON *theirs)
{
	return json_build("{number:%d, url:%s, body:%s, open:%b, elsewhere:%b, lock:%J}",
			  json_int(theirs, forge->number_field, 0),
			  json_text(theirs, forge->url_field), json_text(theirs, forge->body_field),
			  !json_is(theirs, "state", "closed"), lives_elsewhere(theirs),
			  lock_of(theirs));
}

static char *listing_path(const struct tracker *tracker)
{
	AUTO_FREE char *label = url_encode(tracker->label);

	return tracker->forge->listing(label);
}

/* One with other labels belongs to a filer with another --issue-label. */
static int add_unlabelled(struct tracker *tracker, cJSON *issues, struct error *err)
{
	const char *path = tracker->forge->own_listing;
	AUTO_JSON cJSON *listed = path ? api_list(tracker, path, err) : NULL;

	JSON_EACH (theirs, listed) {
		if (!json_first(json_get(theirs, "labels")))
			cJSON_AddItemToArray(issues, issue_from(tracker->forge, theirs));
	}
	return path && !listed ? -1 : 0;
}

cJSON *tracker_issues(struct tracker *tracker, struct error *err)
{
	AUTO_JSON cJSON *issues = cJSON_CreateArray();

	if (!tracker->headers)
		return json_steal(&issues);
	AUTO_FREE char *path = listing_path(tracker);
	AUTO_JSON cJSON *listed = api_list(tracker, path, err);
	JSON_EACH (theirs, listed) {
		if (!is_pull_request(theirs))
			cJSON_AddItemToArray(issues, issue_from(tracker->forge, theirs));
	}
	return listed && add_unlabelled(tracker, issues, err) == 0 ? json_steal(&issues) : NULL;
}

struct post {
	const char *path;
	const cJSON *fields;
	const char *listing;    /* where it shows once it has been made */
	const char *text_field; /* and the field there that holds the mark */
	const char *mark;
};

/* After a lost reply it looks for what it sent before sending it again. */
static cJSON *post_once(struct tracker *tracker, const struct post *post, struct error *err)
{
	for (int tries = 1;; tries++) {
		cJSON *made = api_send(tracker, "POST", post->path, post->fields, err);

		if (made || !tracker->unsure || !api_back_off(tries + 1))
			return made;
		AUTO_JSON cJSON *listed = api_list(tracker, post->listing, err);
		JSON_EACH (item, listed) {
			if (!is_pull_request(item) &&
			    strstr(json_text(item, post->text_field), post->mark))
				return json_copy(item);
		}
		if (!listed || tries == API_TRIES - 1)
			return NULL;
	}
}

cJSON *tracker_create(struct tracker *tracker, const char *title, const char *body,
		      const char *mark, struct error *err)
{
	const struct forge *forge = tracker->forge;
	AUTO_JSON cJSON *fields = json_build("{title:%s}", title);
	AUTO_FREE char *listing =
		forge->own_listing ? xstrdup(forge->own_listing) : listing_path(tracker);

	json_set_string(fields, forge->body_field, body);
	if (forge->prepare(tracker, fields, err) < 0)
		return NULL;
	struct post post = {"/issues", fields, listing, forge->body_field, mark};
	AUTO_JSON cJSON *made = post_once(tracker, &post, err);
	if (json_int(made, forge->number_field, 0) > 0)
		return issue_from(forge, made);
	if (made)
		error_set(err, EXIT_OUTSIDE, "%s's reply names no new issue", forge->title);
	return NULL;
}

static bool refused_as_locked(const struct tracker *tracker, const cJSON *issue)
{
	return tracker->refused == 403 && json_get(issue, "lock");
}

int tracker_note(struct tracker *tracker, const cJSON *issue, const char *body, const char *mark,
		 struct error *err)
{
	AUTO_FREE char *path =
		xformat("/issues/%d/%s", json_int(issue, "number", 0), tracker->forge->notes);
	AUTO_FREE char *listing = xformat("%s?per_page=100", path);
	AUTO_JSON cJSON *fields = json_build("{body:%s}", body);
	AUTO_JSON cJSON *made =
		post_once(tracker, &(struct post){path, fields, listing, "body", mark}, err);

	return made || refused_as_locked(tracker, issue) ? 0 : -1;
}

/* Somebody chose to lock it, so it is locked again whether or not the edit worked. */
static int update_unlocked(struct tracker *tracker, const cJSON *issue, const char *path,
			   const cJSON *fields, struct error *err)
{
	AUTO_FREE char *lock = xformat("%s/lock", path);
	AUTO_JSON cJSON *unlocked = api_send(tracker, "DELETE", lock, NULL, err);

	if (!unlocked)
		return error_prefix(err, "the issue is locked");
	AUTO_JSON cJSON *updated =
		api_send(tracker, tracker->forge->update_method, path, fields, err);
	AUTO_JSON cJSON *locked = api_send(tracker, "PUT", lock, json_get(issue, "lock"), err);
	if (!locked)
		return error_prefix(err, "%s is left unlocked", json_text(issue, "url"));
	return updated ? 0 : -1;
}

int tracker_update(struct tracker *tracker, const cJSON *issue, const char *body, bool open,
		   struct error *err)
{
	const struct forge *forge = tracker->forge;
	AUTO_FREE char *path = xformat("/issues/%d", json_int(issue, "number", 0));
	AUTO_JSON cJSON *fields = cJSON_CreateObject();

	json_set_string(fields, forge->body_field, body);
	if (open != json_bool(issue, "open"))
		forge->set_open(fields, open);
	AUTO_JSON cJSON *updated = api_send(tracker, forge->update_method, path, fields, err);
	if (!updated && forge->unlocks && refused_as_locked(tracker, issue))
		return update_unlocked(tracker, issue, path, fields, err);
	return updated ? 0 : -1;
}
