#include "core/web/folder_server.h"

#include "core/base/file.h"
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

int folder_server_start(struct folder_server *server, const char *folder, struct error *err)
{
	*server = (struct folder_server){0};
	if (!folder_exists(folder))
		return error_set(err, EXIT_INVALID, "cannot serve '%s': no such folder", folder);
	server->folder = xstrdup(folder);
	server->server = http_server_open(0, serve_file, server->folder, err);
	if (!server->server) {
		folder_server_stop(server);
		return -1;
	}
	server->url = xformat("http://localhost:%d/", http_server_port(server->server));
	return 0;
}

void folder_server_stop(struct folder_server *server)
{
	http_server_close(server->server);
	free(server->folder);
	free(server->url);
	*server = (struct folder_server){0};
}
