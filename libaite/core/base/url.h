/* Percent-encoding, query strings and the parts of an address. */
#pragma once

#include "core/base/base.h"

/* Everything but letters, digits and "-._~" becomes %XX. */
char *url_encode(const char *text);
/* NULL when an escape stands for NUL. A stray "%" stays as it is. */
char *url_decode(const char *text, size_t length);
/* A query string or a form's body as an object of strings. A repeated name appears each time. */
cJSON *url_query_parse(const char *query);
/* Whether a host, with or without a port, is localhost, a name under it, or a loopback address. */
bool url_host_is_loopback(const char *host);

/*
 * These give parts of an address as they are spelt there, which libcurl's parser does not keep;
 * it is used wherever an address is resolved or called. A relative one has no origin or host.
 */
char *url_origin(const char *url);
const char *url_after_origin(const char *url);
/* No query and no fragment. */
char *url_path(const char *url);
char *url_host(const char *url);
/* The domain that the host is registered under, or all of a bare name or a numeric address. */
char *url_site(const char *url);
/* The "user:password" before the host, decoded; or NULL. */
char *url_login(const char *url);
char *url_without_login(const char *url);
