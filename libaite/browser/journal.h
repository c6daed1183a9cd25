/* What pages did during one test: the evidence, and what the running action is waiting to hear. */
#pragma once

#include "core/base/base.h"

enum {
	JOURNAL_MOST_EFFECTS = 20000
};

enum delivery {
	DELIVERY_UNHEARD,
	DELIVERY_BLOCKED, /* the guard stopped it before the page heard: it may be sent again */
	DELIVERY_MADE,
	DELIVERY_CUT_SHORT, /* some of it arrived, and the rest was stopped */
};

/* Starts as {0}. */
struct journal {
	/* The owner keeps these current; each entry is stamped with them. */
	int step;
	int line;
	int position; /* of the command in its step, from 1 */
	int action;   /* counts actions; an effect belongs to the latest */
	int64_t acted_at;

	cJSON *entries;  /* arrays: requests, console, errors, effects, downloads */
	bool overflowed; /* there were more effects than can be followed */
	bool wrote;      /* a page has sent a write since the first step began */
	struct flight *flights;
	cJSON *rhythms; /* how regularly each request has been repeated */
	int traffic;    /* counts the beginnings and ends of requests that are waited for */
	cJSON *cause;   /* what the witness has said of the request that is about to begin */
	int64_t worker_heard_at; /* when a request of a worker's last began or got on */
	int64_t waived_at;       /* work older than this has been waited for long enough */
	cJSON *waived;           /* and so have requests to these addresses */
	int64_t answers[16];     /* when the latest of those requests were answered */

	cJSON *mocked; /* the ids of requests that a mock has answered, until they are heard of */
	cJSON *mocked_in; /* the actions, by number, during which one did */
	bool offline;

	cJSON *rider; /* a question that waits for another to go with */
	cJSON *told;  /* by tag: the pages that agent_ask_for_journal() has brought */

	cJSON *announced;  /* {accept, answer?} until that dialog opens */
	char *unannounced; /* the first dialog that nobody expected, in words */
	char *last_dialog;
	int dialog_used_at; /* the action after which a check accepted it; 0 until then */

	enum delivery delivery;
	char *pasted;   /* the clipboard's text, when the agent was asked to catch a paste */
	char *typed;    /* the field's value at its last input event */
	cJSON *chooser; /* Page.fileChooserOpened, with its session */
	cJSON *dragged; /* the data of an HTML5 drag */
};

/*
 * Takes the entry and returns it; or frees it and returns NULL when the list is full. Requests
 * always have room: older ones make way.
 */
cJSON *journal_add(struct journal *journal, const char *list, cJSON *entry);
/* Takes the effect, and gives it to the latest action. */
cJSON *journal_add_effect(struct journal *journal, cJSON *effect);
/* Starts the window in which effects belong to a new action. */
void journal_begin_action(struct journal *journal);
/* What an action has caused so far, as records show it. */
cJSON *journal_effects(const struct journal *journal, int action);
/* A write of the latest action's that failed at `since` or later, and was not made good; or NULL.
 */
const cJSON *journal_refused_write(const struct journal *journal, int64_t since);
/* These are about the latest action too. */
bool journal_has_good_write(const struct journal *journal);
bool journal_has_navigated(const struct journal *journal);
/* Whether the network was not the real one for some of this action's requests. */
bool journal_was_mocked(const struct journal *journal, int action);
/* Whether a request was answered at most `within` ms before that time. */
bool journal_answered_near(const struct journal *journal, int64_t at, int within);
/* `reply` is {tag, page}, or NULL. */
void journal_keep_told(struct journal *journal, const cJSON *reply);
/* Leaves the journal as new. */
void journal_release(struct journal *journal);
