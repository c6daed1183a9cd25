/* open, look, try, undo, save and close. Each prints text, or with --json one record. */
#pragma once

#include "write/live/outline.h"

int verb_open(const struct settings *settings, struct error *err);
int verb_look(const struct settings *settings, struct error *err);
int verb_try(const struct settings *settings, struct error *err);
int verb_undo(const struct settings *settings, struct error *err);
int verb_save(const struct settings *settings, struct error *err);
int verb_close(const struct settings *settings, struct error *err);

/* Prints `fields` as a record of this type under --json, and otherwise the text. */
int verb_print(const struct settings *settings, const char *type, const cJSON *fields,
	       const char *text, struct error *err);
/* An answer is such a record with its `text`, and the `exit` code that this returns. */
int verb_print_answer(const struct settings *settings, const cJSON *answer, struct error *err);
/* Takes a request for the paused test, and prints the answer. */
int verb_ask_paused(const struct settings *settings, cJSON *request, struct error *err);
/* The answer of `aite look` with these settings. */
cJSON *verb_see(struct live *live, const struct settings *settings, struct error *err);
struct outline_request verb_outline_request(const struct settings *settings);
/* By --yes, or by a yes at the terminal. */
bool verb_is_approved(const struct settings *settings, const char *question);
/* The operands joined by the separator, or stdin for "-". With none it fails with the usage. */
char *verb_operands(const struct settings *settings, char separator, const char *usage,
		    struct error *err);
/* The command that runs the live browser's script once it is saved at `path`. */
char *verb_run_command(const struct live *live, const cJSON *draft, const char *path);
