/* Questions about parsed commands. */
#pragma once

#include "core/base/base.h"

/* Whether it acts on the page or the app. */
bool command_acts(const cJSON *command);
/* Whether it fails on what it finds: a verify, a wait, a call, or a request with a status. */
bool command_checks(const cJSON *command);
/* Whether it is a check that something is absent, off or refused. */
bool command_denies(const cJSON *command);
/* Whether a failed check reached its subject and found otherwise, and was not just misaimed. */
bool check_said_no(const cJSON *command, const cJSON *failure);
/* Whether two commands say the same, however they are spelt. */
bool commands_alike(const cJSON *a, const cJSON *b);
/* Whether it came from a fragment, which a person wrote. */
bool command_included(const cJSON *command);
const char *command_argument(const cJSON *command, int index); /* "" when absent */
/* The address of a goto or a request, else NULL. */
const char *command_address(const cJSON *command);
/* The files that it names, as an array. */
cJSON *command_paths(const cJSON *command);

/* Every value in a command, or in any part of one, a line each. */
char *command_values(const cJSON *part);
/* The template with each of the `known` variables, an object of templates, put in. */
char *template_with(const char *template, const cJSON *known);
/* What `set` commands have set, over `declared`, as the argument for template_with(). */
cJSON *commands_settings(const cJSON *commands, const cJSON *declared);
/* Appends copies of the commands to an array. */
void commands_append(cJSON *all, const cJSON *commands);
/* Copies of both arrays' commands, as one. */
cJSON *commands_joined(const cJSON *first, const cJSON *second);
/* The script lines that stand for the commands, as an array. */
cJSON *commands_lines(const cJSON *commands);
/* The same as one text. */
char *commands_text(const cJSON *commands);
