/* Changes to a test's files, held in memory until a person has approved them. */
#pragma once

#include "core/base/base.h"

/*
 * A patch is {file, name, files, renamed}: the test, each file's {before, after} by path, and the
 * commands that have a new target or a confirmation.
 */
cJSON *patch_new(const char *file, const char *name);
/* The test as patched, or with `original` as it is on the disk. */
cJSON *patch_test(cJSON *patch, bool original, struct error *err);
/* The same, for a rerun: a retargeted command is still held to what the lock knows of the old. */
cJSON *patch_test_under_lock(cJSON *patch, struct error *err);
/* Gives a command of patch_test() the last of `commands`' target, and puts the others before it. */
int patch_replace(cJSON *patch, const cJSON *command, const cJSON *commands, struct error *err);
/* Puts the click after a command of patch_test(), or with none gives it `dialog:accept`. */
int patch_confirm(cJSON *patch, const cJSON *command, const cJSON *click, const cJSON *lock_note,
		  struct error *err);
/* Accepting a new dialog is the one change that a repair may make and the guard may not pass. */
bool patch_accepts_dialog(const cJSON *patch);
/* The test as patched, without that change. */
cJSON *patch_test_for_guard(cJSON *patch, struct error *err);
/* The text, as patched, of the file that holds a command. */
const char *patch_text_of(const cJSON *patch, const cJSON *command);

char *patch_diff(const cJSON *patch);
int patch_apply(const cJSON *patch, struct error *err);
