/* The script in each page's own world that follows work back to its cause. */
#pragma once

#include "browser/browser.h"

/* Puts it in the session's documents, present and to come. */
void witness_install(struct browser *browser, const char *session);
