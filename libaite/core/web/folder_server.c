#include "core/web/folder_server.h"

#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

#include "core/base/descriptor.h"
#include "core/base/file.h"
#include "core/base/platform.h"
#include "core/base/spawn.h"
#include "core/web/static_files.h"

static void serve_file(struct http_request *request, void *folder)
{
	if (text_has_word("GET HEAD", request->method)) {
		http_reply_file(request, folder, request->path);
		return;
	}
	http_add_header(request, "Allow", "GET, HEAD");
	http_reply_text(request, 405, "This server only reads files.\n");
}

/* Holds none of its parent's pipes or sockets open, and leaves Ctrl-C to the parent. */
static void detach(int report)
{
	signal(SIGINT, SIG_IGN);
	signal(SIGPIPE, SIG_IGN);
	signal(SIGTERM, SIG_DFL);
	signal(SIGHUP, SIG_DFL);
	platform_die_with_parent(SIGKILL);
	dup2(report, STDOUT_FILENO);
	dup2(open("/dev/null", O_RDWR), STDIN_FILENO);
	dup2(STDIN_FILENO, STDERR_FILENO);
	platform_close_from(STDERR_FILENO + 1);
}

/* A parent that died before detach() is noticed here, when the port cannot be written. */
static void serve(const char *folder)
{
	struct error err;
	struct http_server *server = http_server_open(0, serve_file, (void *)folder, &err);
	int port = server ? http_server_port(server) : 0;

	if (server && fd_write_all(STDOUT_FILENO, &port, sizeof(port)) == 0)
		http_server_run(server);
}

int folder_server_start(struct folder_server *server, const char *folder, struct error *err)
{
	int report[2];
	int port = 0;

	*server = (struct folder_server){0};
	if (!folder_exists(folder))
		return error_set(err, EXIT_INVALID, "cannot serve '%s': no such folder", folder);
	if (fd_pipe(report) < 0)
		return error_system(err, EXIT_OUTSIDE, "cannot serve '%s'", folder);
	server->pid = fork();
	if (server->pid == 0) {
		detach(report[1]);
		serve(folder);
		_exit(EXIT_OUTSIDE);
	}
	close(report[1]);
	ssize_t got = read(report[0], &port, sizeof(port));
	close(report[0]);
	if (got != sizeof(port)) {
		folder_server_stop(server);
		return error_set(err, EXIT_OUTSIDE, "cannot serve '%s' on 127.0.0.1", folder);
	}
	server->url = xformat("http://localhost:%d/", port);
	return 0;
}

void folder_server_stop(struct folder_server *server)
{
	if (server->pid > 0) {
		kill(server->pid, SIGKILL);
		spawn_wait(server->pid);
	}
	free(server->url);
	*server = (struct folder_server){0};
}
