/* A read-only server on loopback for one folder. It serves nothing outside it. */
#pragma once

#include "core/web/http_server.h"

struct folder_server {
	struct http_server *server;
	char *folder;
	char *url; /* "http://localhost:PORT/": passkeys refuse a bare address */
};

int folder_server_start(struct folder_server *server, const char *folder, struct error *err);
/* Does nothing to one that is zeroed or stopped. */
void folder_server_stop(struct folder_server *server);
