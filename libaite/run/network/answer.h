/* What a test's mocks say to a request, which is {method, url, headers}. It needs no browser. */
#pragma once

#include "core/base/base.h"

/* Whether it only asks if another request may be sent. */
bool request_is_preflight(const cJSON *request);
/* Adds to [{name, value}]. The first header of a name stands, and a NULL value is left out. */
void headers_add(cJSON *headers, const char *name, const char *value);

/* The newest mock that takes the request, or the one that a preflight asks about; or NULL. */
cJSON *mocks_match(const cJSON *mocks, const cJSON *request);
/* {status, headers, body} or {fail}; NULL if the server is to answer. */
cJSON *mock_answer(const cJSON *mock, const cJSON *request, bool is_page);
/* The same for the net (see browser/net.h), whose rules are {mocks, offline}. */
cJSON *mocks_judge(const cJSON *rules, const cJSON *request, bool is_page);

/* Whether a page has had a made-up answer; and one that set a cookie. */
bool mocks_have_answered(const cJSON *mocks);
bool mocks_have_set_cookies(const cJSON *mocks);
