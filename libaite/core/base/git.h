/* Asking git. */
#pragma once

#include "core/base/base.h"

#define GIT(...) ((const char *const[]){"git", __VA_ARGS__, NULL})

/* Appends what it prints. `input` may be NULL. */
int git_run(const char *const *argv, const char *input, struct buf *out, struct error *err);
/* What it prints, without the last line end. */
char *git_line(const char *const *argv, struct error *err);
/* Adds the paths that a command with -z prints to an array. */
int git_paths(const char *const *argv, cJSON *paths, struct error *err);
/* The commit that a revision names. "" is HEAD. */
char *git_resolve(const char *revision, struct error *err);
