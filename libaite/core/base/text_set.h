/* A set of texts, which starts as a NULL pointer. */
#pragma once

#include <stdbool.h>

/* Keeps a copy. False when the text was there already. */
bool text_set_add(void **set, const char *text);
bool text_set_has(void *const *set, const char *text);
void text_set_release(void **set);
