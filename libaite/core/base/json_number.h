/*
 * JSON numbers, digit for digit. cJSON keeps only a double, so a parsed number that would not
 * print as it was written carries its spelling in `valuestring`, which copies keep.
 */
#pragma once

#include "core/base/base.h"

/* The next number outside the strings of JSON, or NULL. Go on from its end. */
const char *json_number_next(const char *text, size_t *length);
/* By JSON's own grammar: cJSON also takes "007" and "1.". */
bool json_number_is_valid(const char *text);
/* Appends valid JSON: the number's spelling, or else the shortest that reads back the same. */
void json_number_print(struct buf *out, const cJSON *number);
/* cJSON_ParseWithOpts, keeping spellings. It may change the numbers in text. */
cJSON *json_number_parse_keeping(char *text, const char **fault);
