/* A list that grows at its end. It starts as {0}, and its owner frees `items`. */
#pragma once

#include "core/base/base.h"

#define LIST_OF(type)                                                                              \
	struct {                                                                                   \
		type *items; /* NOLINT */                                                          \
		int count;                                                                         \
	}

/* Makes room at the end, and gives that item. Pointers to the others are then stale. */
#define LIST_ADD(list)                                                                             \
	((list).items = list_grown((list).items, (list).count, sizeof(*(list).items)),             \
	 &(list).items[(list).count++])

/* Declares `item`, a pointer to each in turn. */
// NOLINTBEGIN(bugprone-macro-parentheses)
#define LIST_EACH(item, list)                                                                      \
	for (typeof(*(list).items) *item = (list).items;                                           \
	     item && item < (list).items + (list).count; item++)
// NOLINTEND(bugprone-macro-parentheses)

/* Doubles at each power of two. */
static inline void *list_grown(void *items, int count, size_t size)
{
	return count & (count - 1) ? items : xreallocarray(items, 2 * (size_t)count + 1, size);
}
