/* One project on an issue tracker. An issue is {number, url, body, open, elsewhere}. */
#pragma once

#include "core/secret/mask.h"

struct tracker;

/* All that differs between GitLab and Gitea. */
struct forge {
	const char *name;  /* "gitlab": its options start with this */
	const char *title; /* "GitLab" */
	const char *token_variable;
	const char *token_header;
	/* Its names for an issue's fields, and the path of an issue's notes. */
	const char *number_field, *url_field, *body_field, *notes;
	const char *update_method;
	bool attaches_to_issue; /* a picture needs an issue to belong to */

	char *(*project_path)(const char *project, struct error *err);
	/* The path that lists aite's issues, open and closed. */
	char *(*listing)(const char *encoded_label);
	/* Lists the token's own issues, where labels can be dropped unsaid. May be NULL. */
	const char *own_listing;
	/* Adds the label, and whatever else a new issue needs. */
	int (*prepare)(struct tracker *tracker, cJSON *fields, struct error *err);
	void (*set_open)(cJSON *fields, bool open);
	/* Returns the picture's address, as an issue's text can use it. */
	char *(*upload)(struct tracker *tracker, int number, const char *file, struct error *err);
};

extern const struct forge gitlab_forge;
extern const struct forge gitea_forge;

struct tracker {
	const struct forge *forge;
	const char *project;
	const char *label;
	bool confidential;
	char *api;        /* the project's address in the API */
	cJSON *headers;   /* NULL in a dry run with no token, which sends nothing */
	struct mask mask; /* of the token, which an error page may quote */
	/* The last write failed, but may have been carried out. */
	bool unsure;
};

/* Set the first four fields and zero the rest. Release it whether or not this fails. */
int tracker_connect(struct tracker *tracker, const char *url, const char *token, struct error *err);
void tracker_release(struct tracker *tracker);

cJSON *tracker_issues(struct tracker *tracker, struct error *err);
/* `mark` is in the text and in no other, so that a write whose reply is lost is not repeated. */
cJSON *tracker_create(struct tracker *tracker, const char *title, const char *body,
		      const char *mark, struct error *err);
int tracker_note(struct tracker *tracker, const cJSON *issue, const char *body, const char *mark,
		 struct error *err);
int tracker_update(struct tracker *tracker, const cJSON *issue, const char *body, bool open,
		   struct error *err);
