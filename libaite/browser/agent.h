/* Questions for the page agent. extension/agent has the answers, by the `ask` field. */
#pragma once

#include "browser/browser.h"

/*
 * Takes the question and puts it over the pipe, in order with input and navigation. `reply` may
 * be NULL. A frame that the extension does not reach is given the agent first.
 */
enum call_end agent_ask(struct browser *browser, struct frame *frame, cJSON *question,
			int64_t deadline, cJSON **reply);
/* Takes the question and does not wait. Its reply only counts in browser->changes. */
void agent_watch(struct browser *browser, struct frame *frame, cJSON *question);

/*
 * Takes a question that is answered by {tag, page}, into journal->told. To save a message, it rides
 * ahead of the frame's next question, or goes by itself with agent_send_rider().
 */
void agent_ask_for_journal(struct browser *browser, struct frame *frame, cJSON *question);
void agent_send_rider(struct browser *browser);

/* Appends the agent's files, in the order that the extension has them. */
int agent_read_source(struct buf *source, struct error *err);
/* The same, as a script that starts the agent once in each document. */
int agent_read_injected(struct buf *source, struct error *err);
/* Runs a script in the agent's world, which the page cannot see. */
enum call_end agent_load(struct browser *browser, struct frame *frame, const char *source,
			 int64_t deadline);

/* Tells the frame's agent which element holds each of its child frames. */
enum call_end agent_meet_children(struct browser *browser, struct frame *frame, int64_t deadline);
