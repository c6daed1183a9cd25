/* What pages did during one test: the evidence, and what the running action is waiting to hear. */
#pragma once

#include "ledger/ledger.h"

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

	cJSON *entries;  /* arrays: requests, console, errors, effects, downloads, came, went */
	bool overflowed; /* there were more effects than can be followed */
	bool wrote;      /* a page has sent a write since the first step began */
	struct flight *flights;
	int traffic;       /* counts the beginnings of requests that only the browser tells of */
	cJSON *heralds;    /* requests that the witness has told of, and the browser has yet to */
	char *set_out_for; /* the address that the tab asked for, before any redirect */
	struct change script_arrived;
	struct ledger ledger;
	cJSON *lingering;        /* the owner's, and may be NULL: see testimony_note_answer() */
	const cJSON *background; /* patterns of addresses that are never waited for */

	cJSON *mocked; /* the ids of requests that a mock has answered, until they are heard of */
	cJSON *mocked_in; /* the actions, by number, during which one did */
	bool offline;

	cJSON *scripts; /* those that pages have loaded, while code is measured */

	cJSON *rider; /* a question that waits for another to go with */
	cJSON *told;  /* by tag: the pages that agent_ask_for_journal() has brought */

	cJSON *announced;   /* {accept, answer?} until that dialog opens */
	cJSON *unannounced; /* the first dialog that nobody expected: {kind, text} */
	char *last_dialog;
	int dialog_used_at; /* the action after which a check accepted it; 0 until then */

	enum delivery delivery;
	char *pasted;   /* the clipboard's text, when the agent was asked to catch a paste */
	char *typed;    /* the field's value at its last input event */
	cJSON *chooser; /* {input?, multiple} */
	cJSON *dragged; /* the data of an HTML5 drag */
};

/*
 * Takes the entry and returns it; or frees it and returns NULL when the list is full. Requests
 * always have room: older ones make way.
 */
cJSON *journal_add(struct journal *journal, const char *list, cJSON *entry);
/* Takes the effect, and gives it to the latest action. */
cJSON *journal_add_effect(struct journal *journal, cJSON *effect);
/* Starts the window in which effects belong to a new action. A lenient one may be refused. */
void journal_begin_action(struct journal *journal, bool lenient);
/*
 * A copy of an effect, with what the ledger knows of its write: `read`; `polls`; `unawaited`; and
 * `background` if it is a beacon, or not the doing of the action that it came during.
 */
cJSON *journal_effect_now(const struct journal *journal, const cJSON *effect);
/* What an action has caused so far, as records show it. */
cJSON *journal_effects(const struct journal *journal, int action);
/* Readies the requests for a result: a beacon or a pulse whose answer nobody heeded is `aside`. */
void journal_close(struct journal *journal);
/* Of the latest action. */
bool journal_has_navigated(const struct journal *journal);
/* Whether the network was not the real one for some of this action's requests. */
bool journal_was_mocked(const struct journal *journal, int action);
/* `reply` is {tag, page}, or NULL. */
void journal_keep_told(struct journal *journal, const cJSON *reply);
/* Forgets what pages did, and keeps what the owner has set. */
void journal_restart(struct journal *journal);
/* Leaves the journal as new. */
void journal_release(struct journal *journal);
