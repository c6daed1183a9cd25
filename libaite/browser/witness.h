/* The script in each page's own world that follows work back to its cause. */
#pragma once

#include "browser/browser.h"

/*
 * The script that a page, or a worker, runs before its own. NULL if a person is at the browser, or
 * if it cannot be read: the browser is then lost. A worker is first given a global function,
 * aiteNotice(text), which its witness takes away.
 */
char *witness_for_page(struct browser *browser);
/* A worker that is stopped hears no event, so its first question is part of it. It may be NULL. */
char *witness_for_worker(struct browser *browser, const cJSON *question);
/* A script that asks the witness something, in the world of its page or worker. */
char *witness_asking(const cJSON *question);
/* The same, for a question whose answer comes later: the script's value is a promise of that. */
char *witness_awaiting(const cJSON *question);
