/*
 * One look at a tab: finding a target in all its frames, asking about what was found, and then
 * waiting until any of those answers would change.
 */
#pragma once

#include "browser/browser.h"

struct look {
	struct browser *browser;
	struct tab *tab;
	int64_t deadline;
	int serial;
	int changes;  /* browser->changes when it began */
	bool files;   /* hidden file inputs match too */
	bool one;     /* one match is wanted: twins that a person cannot mean are left out */
	bool sighted; /* what is covered for good does not match */
	const cJSON *describes; /* the target whose only match comes with its description */
};

struct element {
	struct frame *frame;
	int handle;
	/* Each document counts its handles from 1, so one is good only in the document it came
	 * from. */
	char world[48];
};

/* Starts as {0}. */
struct matches {
	struct element *items; /* in document order, frames in place */
	int count;
	int before_index; /* how many there were before `index:` chose */
	bool in_scope;    /* the `within:` scope exists, or there is none */
	bool partial;     /* a frame was loading, and may hold more */
	cJSON *described; /* see look.describes; may be NULL */
};

#define AUTO_MATCHES __attribute__((cleanup(matches_release)))

struct look look_begin(struct browser *browser, struct tab *tab, int64_t deadline);
/* The same look, for a question that must not join it: one that changes the page, or is no reason
 * to wake. */
struct look look_once(const struct look *look);
/* Takes the question, which joins the look and must change nothing. */
enum call_end look_ask(const struct look *look, struct frame *frame, cJSON *question,
		       cJSON **reply);
/* The same, about an element, whose handle it adds. GONE if the element has left the page. */
enum call_end look_ask_about(const struct look *look, const struct element *element,
			     cJSON *question, cJSON **reply);
/* Returns when the look is out of date, or at `until`. Only LOST is a failure. */
enum call_end look_wait(const struct look *look, int64_t until);

/* `target` is as in a test record, expanded. */
enum call_end look_find(const struct look *look, const cJSON *target, struct matches *matches);
/* The same. It takes the list of what will be asked if there is just one match: see foresight.h. */
enum call_end look_find_ahead(const struct look *look, const cJSON *target, cJSON *ahead,
			      struct matches *matches);
/* The question that it would begin with, which takes the list; or NULL if a scope comes first. */
cJSON *look_find_question(const struct look *look, const cJSON *target, cJSON *ahead);
void matches_release(struct matches *matches);
struct element element_in(struct frame *frame, int handle);

typedef void frame_reply_handler(struct frame *frame, const cJSON *reply, void *arg);
/*
 * Takes a question, adds the target's `forms` and scope to it, and puts it to every frame that
 * look_find() would search. With a NULL target, to every visible frame.
 */
enum call_end look_ask_frames(const struct look *look, const cJSON *target, cJSON *question,
			      frame_reply_handler *handle, void *arg);
