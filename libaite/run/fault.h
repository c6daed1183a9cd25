/* Injecting a test's `fault`, which shows whether its checks would notice. */
#pragma once

#include "run/execution.h"

void fault_prepare_browser(struct execution *x, struct browser *browser);
/* Whether the running action is the one to leave undelivered. */
bool fault_withholds(struct execution *x);
