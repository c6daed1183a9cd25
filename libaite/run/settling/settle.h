/* Waiting until the ledger says that a command may go. With now:true, these wait for nothing. */
#pragma once

#include "ledger/horizons.h"
#include "run/wait.h"

/* `target` is what brought the command's target, or NULL. The time is not the command's own. */
int settle(struct execution *x, enum moment moment, const struct change *target);
/* DONE when nothing is left that could soon bring something up: then an absence can be believed. */
enum attempt attempt_settled(struct execution *x, struct look *look, void *unused);
