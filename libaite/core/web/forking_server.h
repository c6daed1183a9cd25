/*
 * A server on 127.0.0.1 that gives each request a process and the client's socket, for handlers
 * that block, stream or change protocol. It reads requests as http_server.h does.
 */
#pragma once

#include <sys/types.h>

#include "core/web/http_server.h"

struct forking_server {
	pid_t pid; /* a child, which ends with this process */
	int port;
};

/* Writes its own reply to `client`, which is closed when it returns. */
typedef void forked_handler(const struct http_request *request, int client, const void *arg);

/* Port 0 takes a free one. */
int forking_server_start(struct forking_server *server, int port, forked_handler *handle,
			 const void *arg, struct error *err);
void forking_server_stop(struct forking_server *server);
/* A whole reply in plain text. */
void forking_server_refuse(int client, int status, const char *text);
