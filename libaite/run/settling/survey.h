/* Asking every frame and worker of the test what work it has open, and telling the ledger. */
#pragma once

#include "ledger/waiting.h"
#include "run/execution.h"

/* The ledger's question for the running command, as of now. */
struct asking survey_asking(const struct execution *x, enum moment moment);
/* The question that each frame is asked. The fates of what checks saw are costly to find. */
cJSON *survey_question(const struct execution *x, enum fates fates);
/* For the surveys of the wait before this command. */
enum fates survey_fates_for(const cJSON *command);
/* Only the current tab's failure to answer is one. */
enum call_end survey_take(struct execution *x, const struct look *look);
/* The same, asking last the frame, or with NULL the workers, in which something falls due. */
enum call_end survey_take_ending_with(struct execution *x, const struct look *look,
				      const struct frame *last);

typedef enum call_end tab_visit(struct execution *x, struct browser *browser, struct tab *tab,
				void *arg);
/* For every open tab of every visitor, until one is not ANSWERED. */
enum call_end survey_each_tab(struct execution *x, tab_visit *visit, void *arg);
void survey_release(struct survey *survey);
