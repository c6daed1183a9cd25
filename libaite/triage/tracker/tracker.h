/* One project on an issue tracker. An issue is {number, url, body, open, elsewhere, lock?}. */
#pragma once

#include "core/secret/mask.h"

struct http_answer;
struct tracker;

/* All that differs between GitLab, Gitea and GitHub. */
struct forge {
	const char *name;  /* "gitlab": its options start with this */
	const char *title; /* "GitLab" */
	const char *token_variable;
	const char *token_header;
	const char *version_header; /* may be NULL */
	/* Its names for an issue's fields, and the path of an issue's notes. */
	const char *number_field, *url_field, *body_field, *notes;
	const char *update_method;
	bool attaches_to_issue; /* a picture needs an issue to belong to */
	size_t most_body_bytes;
	int unpaced_writes; /* after so many, writes are a second apart; 0 for never */
	bool unlocks;       /* has DELETE and PUT on an issue's /lock */
	/* What an id follows in the redirect from a renamed project. NULL follows no redirect. */
	const char *moved_path;

	char *(*project_path)(const char *project, struct error *err);
	/* The path that lists aite's issues, open and closed. */
	char *(*listing)(const char *encoded_label);
	/* Lists the token's own issues, where labels can be dropped unsaid. May be NULL. */
	const char *own_listing;
	/* Adds the label, and whatever else a new issue needs. */
	int (*prepare)(struct tracker *tracker, cJSON *fields, struct error *err);
	void (*set_open)(cJSON *fields, bool open);
	/* The wait that a rate limit asks for, or -1 for another refusal. NULL goes by 429 alone.
	 */
	int64_t (*rate_wait)(const struct http_answer *answer, int earlier_waits);
	/* Returns the picture's address, as an issue's text can use it. NULL if it takes none. */
	char *(*upload)(struct tracker *tracker, int number, const char *file, struct error *err);
};

extern const struct forge gitlab_forge;
extern const struct forge gitea_forge;
extern const struct forge github_forge;

struct tracker {
	const struct forge *forge;
	const char *project;
	const char *label;
	bool confidential;
	char *server;     /* with no slash at its end */
	char *api;        /* the project's address in the API */
	cJSON *headers;   /* NULL in a dry run with no token, which sends nothing */
	struct mask mask; /* of the token, which an error page may quote */
	/* The last write failed, but may have been carried out. */
	bool unsure;
	int refused;   /* the last call's status, if that was a 4xx and no rate limit; else 0 */
	bool answered; /* some call has succeeded */
	bool moved;    /* `api` is where the project's old name led */
	bool label_written;
	int writes;
	int breakdowns; /* calls given up for want of an answer, a valid token or a free quota */
};

/* Set the first four fields and zero the rest. Release it whether or not this fails. */
int tracker_connect(struct tracker *tracker, const char *url, const char *token, struct error *err);
void tracker_release(struct tracker *tracker);

cJSON *tracker_issues(struct tracker *tracker, struct error *err);
/* `mark` is in the text and in no other, so that a write whose reply is lost is not repeated. */
cJSON *tracker_create(struct tracker *tracker, const char *title, const char *body,
		      const char *mark, struct error *err);
/* A note that a locked issue refuses is left out: the issue's text says it all. */
int tracker_note(struct tracker *tracker, const cJSON *issue, const char *body, const char *mark,
		 struct error *err);
int tracker_update(struct tracker *tracker, const cJSON *issue, const char *body, bool open,
		   struct error *err);
