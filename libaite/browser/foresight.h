/*
 * Answers given ahead. A question may carry others, `ahead`, which aite expects to ask next and
 * which change nothing. The agent answers them all at one instant, and each that is then asked
 * costs no message. A wrong guess costs only time: that question is put to the page as usual.
 */
#pragma once

#include "browser/browser.h"

/* Call as a question is sent. */
void foresight_begin(struct browser *browser, const struct frame *frame);
/* Takes the `ahead` of its reply, which may be NULL. */
void foresight_keep(struct browser *browser, cJSON *answers);
/*
 * The {question, reply} that was given ahead for this question, or NULL. Each is given out once,
 * and only until anything more is sent or heard. There are none if the tab or its requests changed
 * while they were on their way.
 */
cJSON *foresight_take(struct browser *browser, const struct frame *frame, const cJSON *question);
void foresight_release(struct browser *browser);
