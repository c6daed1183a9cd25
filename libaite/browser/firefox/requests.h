/* Requests as BiDi spells them, for both the client and aite-browser's net. */
#pragma once

#include "browser/request.h"

/* What every answer that aite makes up gives as its status's words. */
#define MOCKED_PHRASE "Mocked"

/* Of a request or a response, as an object. */
cJSON *bidi_headers(const cJSON *owner);
/* Of an event's request: {method, url, headers}. */
cJSON *bidi_request(const cJSON *event);
enum request_kind bidi_request_kind(const cJSON *event, const cJSON *headers);
/*
 * Returns the method that gives a held request this answer, and makes its params. The answer is
 * {fail}, {status, headers, body}, or to let it go {headers?} or NULL.
 */
const char *bidi_answer(const char *request, const cJSON *answer, cJSON **params);
