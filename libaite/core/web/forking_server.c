#include "core/web/forking_server.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <signal.h>
#include <sys/socket.h>
#include <unistd.h>

#include "core/base/descriptor.h"
#include "core/base/file.h"
#include "core/base/platform.h"
#include "core/base/spawn.h"
#include "core/web/http_connection.h"

void forking_server_refuse(int client, int status, const char *text)
{
	dprintf(client,
		"HTTP/1.1 %d Failed\r\nContent-Type: text/plain; charset=utf-8\r\n"
		"X-Content-Type-Options: nosniff\r\nContent-Length: %zu\r\n"
		"Connection: close\r\n\r\n%s\n",
		status, strlen(text) + 1, text);
}

/* True in the child, which ends with its parent. */
static bool fork_dependent(pid_t *pid)
{
	pid_t parent = getpid();

	if ((*pid = fork()) != 0)
		return false;
	platform_die_with_parent(SIGKILL);
	if (getppid() != parent)
		_exit(0);
	return true;
}

static void serve_one(int client, forked_handler *handle, const void *arg)
{
	struct connection connection = {0};
	int outcome = REQUEST_INCOMPLETE;

	setsockopt(client, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
	while (outcome == REQUEST_INCOMPLETE && buf_read(&connection.input, client) > 0) {
		outcome = connection_read_request(&connection);
		fd_write_all(client, connection.output.data, connection.output.length);
		buf_release(&connection.output);
	}
	if (outcome == REQUEST_WHOLE)
		handle(&connection.request, client, arg);
	else if (outcome != REQUEST_INCOMPLETE)
		forking_server_refuse(client, outcome, "This request is not accepted.");
}

static void serve(int listener, forked_handler *handle, const void *arg)
{
	signal(SIGCHLD, SIG_IGN);
	for (;;) {
		AUTO_CLOSE int client = accept(listener, NULL, NULL);
		pid_t pid;

		if (client >= 0 && fork_dependent(&pid)) {
			close(listener);
			serve_one(client, handle, arg);
			_exit(0);
		}
	}
}

int forking_server_start(struct forking_server *server, int port, forked_handler *handle,
			 const void *arg, struct error *err)
{
	struct sockaddr_in address = {.sin_family = AF_INET,
				      .sin_port = htons((uint16_t)port),
				      .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
	socklen_t size = sizeof(address);
	AUTO_CLOSE int listener = fd_private(socket(AF_INET, SOCK_STREAM, 0));

	*server = (struct forking_server){0};
	if (port > UINT16_MAX)
		return error_set(err, EXIT_INVALID, "there is no port %d", port);
	if (listener < 0 ||
	    setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) < 0 ||
	    bind(listener, (struct sockaddr *)&address, size) < 0 ||
	    listen(listener, SOMAXCONN) < 0 ||
	    getsockname(listener, (struct sockaddr *)&address, &size) < 0)
		return error_system(err, EXIT_OUTSIDE, "cannot listen on 127.0.0.1:%d", port);
	if (fork_dependent(&server->pid))
		serve(listener, handle, arg);
	if (server->pid < 0)
		return error_system(err, EXIT_OUTSIDE, "cannot start a server");
	server->port = ntohs(address.sin_port);
	return 0;
}

void forking_server_stop(struct forking_server *server)
{
	if (server->pid > 0) {
		kill(server->pid, SIGKILL);
		spawn_wait(server->pid);
	}
	*server = (struct forking_server){0};
}
