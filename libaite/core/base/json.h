/* cJSON with its traps covered. Every getter accepts NULL, and a missing or mistyped field. */
#pragma once

#include <cjson/cJSON.h>
#include <stdbool.h>
#include <stdint.h>

#include "core/base/buf.h"
#include "core/base/error.h"

#define AUTO_JSON __attribute__((cleanup(json_free_indirect)))
/* Declares `item` and walks an array or object, which may be NULL. */
#define JSON_EACH(item, list)                                                                      \
	for (cJSON *item = json_first(list); item; item = item->next) // NOLINT

/*
 * Parses exactly one value. NUL, lone surrogates and invalid UTF-8 become U+FFFD, where cJSON
 * would cut the string short or refuse the whole text. Numbers keep their digits for printing.
 */
cJSON *json_parse(const char *text, size_t length, struct error *err);
/* One line, valid UTF-8. */
char *json_print(const cJSON *value);
/* Indented by two spaces with a final newline, for files that people read and diff. */
char *json_print_indented(const cJSON *value);
/* A string's text, a number as it was written, or else JSON: a value as a variable holds it. */
char *json_as_text(const cJSON *value);
/* Appends text as a JSON string, quotes included. */
void json_quote(struct buf *out, const char *text);

/*
 * Builds a value from a pattern in JSON syntax whose keys need no quotes:
 *   json_build("{url:%s, size:{width:%d}, tags:[%j]}", url, 1280, tag)
 * %s string, %d int, %l int64_t, %f double, %b bool, %j cJSON (copied), %J cJSON (taken).
 * A NULL string or value leaves its field out. Strings in the pattern take single quotes.
 * Patterns are literals, so a malformed one is a bug and aborts.
 */
cJSON *json_build(const char *pattern, ...);

/* The child stays its parent's, as with cJSON's own getters. */
cJSON *json_get(const cJSON *object, const char *key);
cJSON *json_first(const cJSON *list);
const char *json_string(const cJSON *object, const char *key); /* NULL when absent */
const char *json_text(const cJSON *object, const char *key);   /* "" when absent */
double json_number(const cJSON *object, const char *key, double fallback);
int json_int(const cJSON *object, const char *key, int fallback);
bool json_bool(const cJSON *object, const char *key);
bool json_is(const cJSON *object, const char *key, const char *value);
bool json_list_has(const cJSON *list, const char *value);
/* Whether both lack the field, or have equal values in it. */
bool json_same_field(const cJSON *a, const cJSON *b, const char *key);
cJSON *json_copy(const cJSON *value);

/* Adds or replaces a field and takes the value; a NULL value removes the field. */
void json_set(cJSON *object, const char *key, cJSON *value);
void json_set_string(cJSON *object, const char *key, const char *value);
void json_set_number(cJSON *object, const char *key, double value);
void json_set_bool(cJSON *object, const char *key, bool value);
/* Takes the value and appends it to the array under key, which is made if need be. */
void json_append(cJSON *object, const char *key, cJSON *value);
/* Takes the value. Debian 12's cJSON_InsertItemInArray() refuses every place but the ends. */
void json_insert(cJSON *array, int place, cJSON *value);
/* Copies every field of `from` over `into`. */
void json_merge(cJSON *into, const cJSON *from);

/* Hands over the value of an AUTO_JSON variable, leaving it NULL. */
cJSON *json_steal(cJSON **variable);
void json_free_indirect(cJSON **variable);
