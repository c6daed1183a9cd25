/* Listening, gathering each request, and giving its handler a turn. */
#include <netinet/in.h>
#include <poll.h>
#include <signal.h>

#include "core/base/url.h"
#include "core/web/http_exchange.h"

enum {
	MAX_CONNECTIONS = 1000,
	MAX_HEAD_BYTES = 256 * 1024,
	MAX_BODY_BYTES = 64 * 1024 * 1024,
};

struct http_server {
	struct MHD_Daemon *daemon;
	pthread_mutex_t turn;
	http_handler *handle;
	void *arg;
};

/* The only moment at which the library shows the target as it was sent. */
static void *begin(void *unused, const char *target, struct MHD_Connection *connection)
{
	struct exchange *exchange = xcalloc(1, sizeof(*exchange));
	size_t path_length = strcspn(target, "?");

	(void)unused;
	exchange->request = (struct http_request){
		.target = xstrdup(target),
		.path = target[0] == '/' ? url_decode(target, path_length) : NULL,
		.query = url_query_parse(target + path_length + (target[path_length] == '?')),
		.headers = cJSON_CreateObject(),
		.socket = MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)
				  ->connect_fd,
	};
	exchange->reply_headers = cJSON_CreateObject();
	return exchange;
}

static void finish(void *unused, struct MHD_Connection *connection, void **slot,
		   enum MHD_RequestTerminationCode why)
{
	AUTO_FREE struct exchange *exchange = *slot;

	(void)unused;
	(void)connection;
	(void)why;
	*slot = NULL;
	if (!exchange)
		return;
	if (exchange->stream.release)
		exchange->stream.release(exchange->stream.state);
	free(exchange->request.method);
	free(exchange->request.target);
	free(exchange->request.path);
	cJSON_Delete(exchange->request.query);
	cJSON_Delete(exchange->request.headers);
	cJSON_Delete(exchange->reply_headers);
	buf_release(&exchange->request.body);
	buf_release(&exchange->unsent);
}

static enum MHD_Result add_header(void *headers, enum MHD_ValueKind kind, const char *name,
				  const char *value)
{
	AUTO_FREE char *folded = text_fold(name);

	(void)kind;
	cJSON_AddStringToObject(headers, folded, value ? value : "");
	return MHD_YES;
}

static void dispatch(struct http_server *server, struct exchange *exchange)
{
	struct http_request *request = &exchange->request;

	if (!url_host_is_loopback(json_text(request->headers, "host"))) {
		http_reply_text(request, 403, "This server answers only to a loopback name.\n");
	} else if (!request->path) {
		http_reply_text(request, 400, "The address is malformed.\n");
	} else if (exchange->too_large) {
		http_reply_text(request, 413, "The request is too large.\n");
	} else {
		exchange->turn = &server->turn;
		pthread_mutex_lock(exchange->turn);
		server->handle(request, server->arg);
		http_step_aside(request);
	}
}

/* Called for the head, for each piece of the body, and once more when the request is whole. */
static enum MHD_Result hear(void *server, struct MHD_Connection *connection, const char *path,
			    const char *method, const char *version, const char *piece,
			    size_t *length, void **slot)
{
	struct exchange *exchange = *slot;
	struct http_request *request = &exchange->request;

	(void)path;
	(void)version;
	if (!request->method) {
		request->method = xstrdup(method);
		MHD_get_connection_values(connection, MHD_HEADER_KIND, add_header,
					  request->headers);
		return MHD_YES;
	}
	if (*length) {
		exchange->too_large |= request->body.length + *length > MAX_BODY_BYTES;
		buf_add(&request->body, piece, exchange->too_large ? 0 : *length);
		*length = 0;
		return MHD_YES;
	}
	dispatch(server, exchange);
	if (!exchange->reply)
		return MHD_NO;
	enum MHD_Result queued = MHD_queue_response(connection, exchange->status, exchange->reply);
	MHD_destroy_response(exchange->reply);
	return queued;
}

static struct MHD_Daemon *start_daemon(struct http_server *server, int port)
{
	struct sockaddr_in address = {.sin_family = AF_INET,
				      .sin_port = htons((uint16_t)port),
				      .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
	sigset_t all;
	sigset_t before;

	/* The server's threads inherit this, so signals stay with the program's own. */
	sigfillset(&all);
	pthread_sigmask(SIG_SETMASK, &all, &before);
	struct MHD_Daemon *daemon = MHD_start_daemon(
		MHD_USE_THREAD_PER_CONNECTION | MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_ITC,
		(uint16_t)port, NULL, NULL, hear, server, MHD_OPTION_SOCK_ADDR, &address,
		MHD_OPTION_URI_LOG_CALLBACK, begin, NULL, MHD_OPTION_NOTIFY_COMPLETED, finish, NULL,
		MHD_OPTION_CONNECTION_LIMIT, (unsigned)MAX_CONNECTIONS,
		MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)MAX_HEAD_BYTES, MHD_OPTION_END);
	pthread_sigmask(SIG_SETMASK, &before, NULL);
	return daemon;
}

struct http_server *http_server_open(int port, http_handler *handle, void *arg, struct error *err)
{
	if (port > UINT16_MAX) {
		error_set(err, EXIT_INVALID, "there is no port %d", port);
		return NULL;
	}
	struct http_server *server = xcalloc(1, sizeof(*server));
	server->handle = handle;
	server->arg = arg;
	pthread_mutex_init(&server->turn, NULL);
	server->daemon = start_daemon(server, port);
	if (server->daemon)
		return server;
	error_set(err, EXIT_OUTSIDE, "cannot listen on 127.0.0.1:%d: is the port in use?", port);
	http_server_close(server);
	return NULL;
}

int http_server_port(const struct http_server *server)
{
	return MHD_get_daemon_info(server->daemon, MHD_DAEMON_INFO_BIND_PORT)->port;
}

void http_server_close(struct http_server *server)
{
	if (!server)
		return;
	MHD_stop_daemon(server->daemon);
	pthread_mutex_destroy(&server->turn);
	free(server);
}

void http_step_aside(struct http_request *request)
{
	struct exchange *exchange = exchange_of(request);

	if (exchange->turn)
		pthread_mutex_unlock(exchange->turn);
	exchange->turn = NULL;
}

/* A server that closes shuts its sockets, which ends the pause too. */
bool http_linger(struct http_request *request, int ms)
{
	pthread_mutex_t *turn = exchange_of(request)->turn;

	if (ms == 0)
		return true;
	if (turn)
		pthread_mutex_unlock(turn);
	int news = poll(&(struct pollfd){request->socket, POLLIN, 0}, 1, ms);
	if (turn)
		pthread_mutex_lock(turn);
	return news == 0;
}
