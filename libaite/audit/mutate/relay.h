/* Relaying one request to the app, and its changed reply to the browser. */
#pragma once

#include "core/web/forking_server.h"

/* A forked_handler whose argument is a `struct mutation`. */
void relay_request(const struct http_request *request, int client, const void *arg);
