/* What the witness and the agent say of a page's work, as the ledger's typed events. */
#pragma once

#include "browser/browser.h"

/* The real time, as the ledger and the pages count it. */
double testimony_now(void);
/* Of {at, cause}; with an `at` of 0 for NULL. */
struct change testimony_change(const cJSON *told);
/* Adds the open work in one place's account to the survey that is under way. */
/*
 * A read that outlasted the wait for a page's load is taken to do so again, so that a run sits
 * through a long poll once. A prompt answer to its address ends that.
 */
void testimony_note_answer(struct journal *journal, const char *words, double began);
void testimony_add_account(struct journal *journal, const cJSON *account, int place);
/* Any notice but that of a request. */
void testimony_hear(struct journal *journal, const cJSON *notice);
