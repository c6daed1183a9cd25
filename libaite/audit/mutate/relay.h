/* Relaying one request to the app, and its changed reply to the browser. */
#pragma once

#include "core/web/http_server.h"

/* An http_handler whose argument is a `struct mutation`. */
void relay_request(struct http_request *request, void *arg);
