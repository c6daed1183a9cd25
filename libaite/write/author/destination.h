/* Where `aite author` may write: a new file inside the scripts folder, reached through no link. */
#pragma once

#include "core/base/base.h"

int destination_check(const char *scripts, const char *path, struct error *err);
/*
 * Paths such as "../files/a.txt" need the script's folder to exist before the script does. Returns
 * how many folders it had to make, or -1.
 */
int destination_make_folder(const char *path, struct error *err);
/* Removes those folders again, if they are still empty. */
void destination_unmake_folder(const char *path, int made);
/* Checks again, since time has passed, and creates the file. */
int destination_write(const char *scripts, const char *path, const char *text, struct error *err);
/* Writes NAME.draft.aite beside `path`, or NAME.draft-2.aite and so on. NULL if it cannot. */
char *destination_write_draft(const char *scripts, const char *path, const char *text);
