/* Files, folders and paths. */
#pragma once

#include <sys/types.h>

#include "core/base/base.h"

/* Appends the file's bytes. More than `limit` of them is error E007. */
int file_read(const char *path, size_t limit, struct buf *out, struct error *err);
int fd_read_all(int fd, size_t limit, struct buf *out, struct error *err);
/* A JSON file, in any encoding that encoding_to_utf8() reads. */
cJSON *file_read_json(const char *path, size_t limit, struct error *err);

/* Replaces the file in one step, making its folders: readers see the old bytes or the new. */
int file_write(const char *path, const void *bytes, size_t length, mode_t mode, struct error *err);
int file_write_json(const char *path, const cJSON *value, mode_t mode, struct error *err);
/* Like file_write, but fails if the path exists, even as a dangling link. */
int file_create(const char *path, const void *bytes, size_t length, mode_t mode, struct error *err);
/* Returns 0, or -1 with errno set. */
int fd_write_all(int fd, const void *bytes, size_t length);

bool file_exists(const char *path);
bool folder_exists(const char *path);
int folder_make(const char *path, mode_t mode, struct error *err);
/* A new private folder in parent, whose name starts with prefix. */
char *folder_make_unique(const char *parent, const char *prefix, struct error *err);
/* The same, under TMPDIR. */
char *folder_make_temporary(const char *prefix, struct error *err);
/* A descriptor for an empty file under TMPDIR, which has no name and goes when it is closed. */
int file_open_temporary(struct error *err);
/* Removes a tree without following links. Returns whether it is gone. */
bool folder_remove(const char *path);

/* An absolute name ignores the folder. */
char *path_join(const char *folder, const char *name);
char *path_folder(const char *path);
const char *path_name(const char *path);
char *path_absolute(const char *path);
/* Absolute, with no "." or "..". Links are not followed. */
char *path_normal(const char *path);
/* The way from a folder to a path, such as "../files/a.txt", or "." for the folder itself. */
char *path_relative(const char *folder, const char *path);
/* A path in the tree that this program was installed in, such as "share/aite/extension". */
char *path_installed(const char *relative);
/* A text that changes whenever the file is saved; "" while it is missing. */
char *file_stamp(const char *path);
/* The text itself if it is safe as a file's name, else a hash of it. */
char *path_safe_name(const char *text);
