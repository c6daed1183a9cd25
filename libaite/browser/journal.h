/* What pages did during one test: the evidence, and what the running action is waiting to hear. */
#pragma once

#include "core/base/base.h"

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
	int action; /* counts actions; an effect belongs to the latest */
	int64_t acted_at;

	cJSON *entries; /* arrays: requests, console, errors, effects, downloads */
	struct flight *flights;
	cJSON *rhythms;     /* how regularly each request has been repeated */
	int64_t traffic_at; /* when a request that counts last began, moved or ended */
	int64_t fed_at;     /* the same for streams and polling */

	cJSON *announced;  /* {accept, answer?} until that dialog opens */
	char *unannounced; /* the first dialog that nobody expected, in words */
	char *last_dialog;

	enum delivery delivery;
	char *typed;    /* the field's value at its last input event */
	cJSON *chooser; /* Page.fileChooserOpened, with its session */
	cJSON *dragged; /* the data of an HTML5 drag */
};

/* Takes the entry and returns it; or frees it and returns NULL when the list is full. */
cJSON *journal_add(struct journal *journal, const char *list, cJSON *entry);
/* Takes the effect, and gives it to the latest action. */
cJSON *journal_add_effect(struct journal *journal, cJSON *effect);
/* Starts the window in which effects belong to a new action. */
void journal_begin_action(struct journal *journal);
/* What an action has caused so far, as records show it. */
cJSON *journal_effects(const struct journal *journal, int action);
/* Leaves the journal as new. */
void journal_release(struct journal *journal);
