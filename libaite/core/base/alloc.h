/* Allocation that never returns NULL, and variables that clean up after themselves. */
#pragma once

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))

/* Released when the variable goes out of scope. */
#define AUTO_FREE __attribute__((cleanup(free_indirect)))
#define AUTO_CLOSE __attribute__((cleanup(close_indirect)))

/* Running out of memory aborts: the one failure that libaite does not return. */
void *xcalloc(size_t count, size_t size) __attribute__((returns_nonnull));
void *xreallocarray(void *items, size_t count, size_t size) __attribute__((returns_nonnull));
char *xstrdup(const char *text) __attribute__((returns_nonnull));
char *xstrndup(const char *text, size_t length) __attribute__((returns_nonnull));
char *xformat(const char *format, ...) PRINTF_LIKE(1, 2) __attribute__((returns_nonnull));

/* Frees *slot and stores a copy of text, which may be NULL or point into *slot. */
void replace_string(char **slot, const char *text);

void free_indirect(void *pointer_variable);
/* Closes *fd if it is open, and sets it to -1. */
void close_indirect(int *fd);
