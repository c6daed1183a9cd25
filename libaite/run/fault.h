/* Injecting a test's `fault`, which shows whether its checks would notice. */
#pragma once

#include "run/execution.h"

bool fault_pauses_requests(const struct execution *x);
/* Whether it has answered this paused request. If not, it may want to see the server's reply. */
bool fault_answers(struct execution *x, struct browser *browser, const char *session,
		   const cJSON *paused, bool *wants_reply);
void fault_keep_reply(struct browser *browser, const char *session, const cJSON *paused);
/* Whether the running action is the one to leave undelivered. */
bool fault_withholds(struct execution *x);
