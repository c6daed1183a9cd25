/* Running a held test's commands. Each of these sets the debugger's answer, or its fate. */
#pragma once

#include "write/debug/debugger.h"

/* Runs the header, and then as far as the request says: {to?, count?}. */
void moves_start(struct debugger *debugger);
/* Reads the file again, and goes on: {to?, count?, skip?, restart?}. */
void moves_go_on(struct debugger *debugger);
/* Runs the request's `lines`, which are no part of the test. */
void moves_try(struct debugger *debugger);
/* Runs what is left of `finally`. */
void moves_clean_up(struct debugger *debugger);

/* Reads the file, and keeps the test at hand from it. */
const cJSON *moves_read_test(struct debugger *debugger, struct error *err);
