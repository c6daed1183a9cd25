/* Reading what a check or a capture is about. */
#pragma once

#include "run/wait.h"

/* Starts as {0}. */
struct sighting {
	cJSON *reading;  /* as conditions_judge() takes it; NULL when the subject is not there */
	cJSON *download; /* the journal's entry, if the subject is one */
	bool matches;    /* it is there, and is what its own value (url:"…") says */
	char *expected;  /* the subject in words */
	char *found;
	int count; /* of the requests that a `sent:` names */
	int looks; /* how often it has been read */
};

/* Reads the running command's subject. AGAIN when it cannot be told whether it is there. */
enum attempt subject_read(struct execution *x, struct look *look, struct sighting *sighting);
/* A check has passed on this sighting. */
void subject_use(struct execution *x, const struct sighting *sighting);
void sighting_release(struct sighting *sighting);

/* Whether the page's {url, title} is what a `url` or `title` subject says. */
bool subject_fits_page(const cJSON *subject, const cJSON *page);

/* In request.c. Sends the latest `request` again if it was a GET. Fails with EXIT_FAILED too. */
int request_refresh(struct execution *x, struct error *err);
/* Under --resume the latest request and its reply pass from one client to the next, in the memo. */
void request_remember(const struct execution *x, cJSON *memo);
void request_recall(struct execution *x, const cJSON *memo);
/* Whether the latest `request` is a GET, and an action has come after it. */
bool request_is_stale(const struct execution *x);
/* What the functions of outside/ need for the running command. `folder` is the caller's to free. */
struct outside command_outside(struct execution *x, char **folder);
