/* The secrets of a run: those that scripts name or type, and those that tests come upon. */
#pragma once

#include "core/secret/mask.h"
#include "run/suite/stage.h"

/* Before any test runs: a page may show one test the secret of another. */
void secrets_foresee(struct stage *stage, const cJSON *test);
/* The same, for a program that shows pages and has no stage. */
void secrets_of_tests(const struct settings *settings, const cJSON *tests, struct mask *mask);
/* Fills the mask of a test that is about to run. */
void secrets_lend(struct stage *stage, const cJSON *test, struct mask *mask);
/* Keeps what a test has learnt, for those after it. */
void secrets_keep(struct stage *stage, const struct mask *mask);

/* Whether a `type` command's target speaks of a password, be the field there or not. */
bool command_types_password(const cJSON *command);
