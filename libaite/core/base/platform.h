/* All that POSIX has no word for. Only platform.c asks whether this is Linux or macOS. */
#pragma once

#include <sys/stat.h>
#include <sys/types.h>

#include "core/base/base.h"

extern char **environ; // NOLINT(readability-redundant-declaration): only glibc declares it

/* Asks for that signal when the parent dies. macOS cannot. */
void platform_die_with_parent(int signal);
/* Makes this the parent of descendants that lose theirs. macOS cannot. */
void platform_adopt_orphans(void);
/* Signals each child, the adopted too. macOS has no adopted ones, and signals none. */
void platform_signal_children(int signal);
/* A descriptor that is readable once the child has ended, or -1. */
int platform_watch_child(pid_t pid);
/* A process's arguments as one text, or NULL when they cannot be had. */
char *platform_arguments_of(pid_t pid);
/* Lets this process grow by so many bytes. macOS enforces no such limit. */
void platform_limit_growth(size_t bytes);

/* One descriptor that is readable while any that it watches has news. Make it anew after fork(). */
int platform_watch_open(void);
void platform_watch_input(int watch, int fd);
/* The news is that the pipe's reader has left. On macOS only the next write tells. */
void platform_watch_reader(int watch, int fd);

/* Closes every descriptor from `first` up: at once, or on exec. */
void platform_close_from(int first);
void platform_close_on_exec_from(int first);
/* An empty file with no name, in memory where that can be had. */
int platform_nameless_file(void);
/* Swaps two paths in one step. Not every file system can. */
int platform_exchange(const char *one, const char *other);
/* The shortest path to a folder that is open as fd: a socket's address has little room. */
char *platform_short_path(int fd, const char *path);
struct timespec platform_modified(const struct stat *info);

/* The real path of the running program, or NULL. */
char *platform_own_path(void);
bool platform_has_display(void);
/* The cores and the bytes that this process may use, within a container's limits. */
int64_t platform_cores(void);
int64_t platform_memory(void);
