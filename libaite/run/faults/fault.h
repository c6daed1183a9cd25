/* Injecting a test's `fault`, which shows whether its checks would notice. */
#pragma once

#include "run/execution.h"

/* Whether it has answered this paused request. If not, it may want to see the server's reply. */
bool fault_answers(struct execution *x, const struct held *held, bool *wants_reply);
/* An interceptor's handlers, whose `arg` is the execution. */
void fault_keep_reply(const struct held *held, void *arg);
void fault_keep_body(const char *id, const struct buf *body, void *arg);
/* Whether the running action is the one to leave undelivered. */
bool fault_withholds(struct execution *x);
/* Before the result is finished. */
void fault_end(struct execution *x);
