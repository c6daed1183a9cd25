/* A read-only server on loopback for one folder. It serves nothing outside it. */
#pragma once

#include <sys/types.h>

#include "core/base/base.h"

struct folder_server {
	pid_t pid; /* a child, which ends with this process */
	char *url; /* "http://localhost:PORT/": passkeys refuse a bare address */
};

int folder_server_start(struct folder_server *server, const char *folder, struct error *err);
void folder_server_stop(struct folder_server *server);
