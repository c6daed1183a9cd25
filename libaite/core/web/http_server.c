/* The server's sockets, timers and threads. */
#include <fcntl.h>
#include <libwebsockets.h>

#include "core/web/http_connection.h"

enum {
	MAX_CONNECTIONS = 1000,
	WRITE_BYTES = 64 * 1024,
	FAREWELL_MS = 2000, /* how long a stopping server goes on sending */
};

struct http_server {
	struct lws_context *context;
	struct lws_vhost *host;
	http_handler *handle;
	void *arg;
	struct connection *connections;
	lws_sorted_usec_list_t alarm;
	int64_t stop_by; /* 0 until it is asked to stop */
};

static void dispatch(struct connection *connection)
{
	int outcome = connection_read_request(connection);

	if (outcome == REQUEST_INCOMPLETE)
		return;
	connection->state = CONNECTION_HANDLING;
	if (outcome == REQUEST_WHOLE) {
		connection->server->handle(&connection->request, connection->server->arg);
		return;
	}
	connection->closing = true;
	http_reply_text(&connection->request, outcome,
			outcome == 403 ? "This server answers only to a loopback name.\n"
				       : "The request is malformed, or too large.\n");
}

static bool has_output(const struct connection *connection)
{
	return connection->sent < connection->output.length ||
	       connection->state == CONNECTION_REPLIED;
}

/* Returns -1 to close the connection. */
static int send_output(struct connection *connection)
{
	unsigned char piece[LWS_PRE + WRITE_BYTES];

	if (connection->in_background || clock_left(connection->send_at) > 0)
		return 0;
	size_t length = connection->output.length - connection->sent;
	if (length > WRITE_BYTES)
		length = WRITE_BYTES;
	memcpy(piece + LWS_PRE, buf_text(&connection->output) + connection->sent, length);
	if (length && lws_write(connection->socket, piece + LWS_PRE, length, LWS_WRITE_RAW) < 0)
		return -1;
	connection->sent += length;
	if (connection->sent < connection->output.length || connection->state != CONNECTION_REPLIED)
		return 0;
	/* Closing waits for one more turn, by which time the library has sent what it held back. */
	if (connection->closing)
		return length ? 0 : -1;
	connection_reset(connection);
	dispatch(connection);
	return 0;
}

static void adopt(struct http_server *server, struct lws *socket)
{
	struct connection *connection = xcalloc(1, sizeof(*connection));

	connection->server = server;
	connection->socket = socket;
	connection->next = server->connections;
	server->connections = connection;
	lws_set_opaque_user_data(socket, connection);
	lws_set_timeout(socket, NO_PENDING_TIMEOUT, 0);
}

static int on_event(struct lws *socket, enum lws_callback_reasons reason, void *user, void *bytes,
		    size_t length)
{
	(void)user;
	if (reason == LWS_CALLBACK_RAW_ADOPT)
		adopt(lws_context_user(lws_get_context(socket)), socket);
	if (reason == LWS_CALLBACK_RAW_RX_FILE || reason == LWS_CALLBACK_RAW_CLOSE_FILE) {
		http_server_stop(lws_context_user(lws_get_context(socket)));
		return -1;
	}
	if (reason != LWS_CALLBACK_RAW_RX && reason != LWS_CALLBACK_RAW_WRITEABLE &&
	    reason != LWS_CALLBACK_RAW_CLOSE)
		return 0;
	struct connection *connection = lws_get_opaque_user_data(socket);
	if (!connection)
		return 0;
	if (reason == LWS_CALLBACK_RAW_WRITEABLE)
		return send_output(connection);
	if (reason == LWS_CALLBACK_RAW_CLOSE) {
		connection->socket = NULL;
		return 0;
	}
	buf_add(&connection->input, bytes, length);
	if (!connection->in_background && connection->state == CONNECTION_READING)
		dispatch(connection);
	return 0;
}

static const struct lws_protocols protocols[] = {
	{.name = "aite-http", .callback = on_event, .rx_buffer_size = WRITE_BYTES},
	{0},
};

struct http_server *http_server_open(int port, http_handler *handle, void *arg, struct error *err)
{
	struct http_server *server = xcalloc(1, sizeof(*server));
	struct lws_context_creation_info info = {
		.port = port,
		.iface = "127.0.0.1",
		/* Without DISABLE_IPV6 the library listens on every interface. */
		.options = LWS_SERVER_OPTION_DISABLE_IPV6 | LWS_SERVER_OPTION_EXPLICIT_VHOSTS |
			   LWS_SERVER_OPTION_FAIL_UPON_UNABLE_TO_BIND |
			   LWS_SERVER_OPTION_ADOPT_APPLY_LISTEN_ACCEPT_CONFIG,
		.listen_accept_role = "raw-skt",
		.listen_accept_protocol = protocols[0].name,
		.protocols = protocols,
		.pt_serv_buf_size = WRITE_BYTES,
		.fd_limit_per_thread = MAX_CONNECTIONS,
		.gid = -1,
		.uid = -1,
		.user = server,
	};

	server->handle = handle;
	server->arg = arg;
	lws_set_log_level(0, NULL);
	server->context = lws_create_context(&info);
	server->host = server->context ? lws_create_vhost(server->context, &info) : NULL;
	if (server->host && http_server_port(server) > 0)
		return server;
	error_set(err, EXIT_OUTSIDE, "cannot listen on 127.0.0.1:%d: is the port in use?", port);
	http_server_close(server);
	return NULL;
}

int http_server_port(const struct http_server *server)
{
	return lws_get_vhost_listen_port(server->host);
}

void http_server_stop_on(struct http_server *server, int fd)
{
	lws_sock_file_fd_type copy = {.filefd = fcntl(fd, F_DUPFD_CLOEXEC, 0)};

	if (copy.filefd >= 0)
		lws_adopt_descriptor_vhost(server->host, LWS_ADOPT_RAW_FILE_DESC, copy,
					   protocols[0].name, NULL);
}

void http_server_stop(struct http_server *server)
{
	if (!server->stop_by)
		server->stop_by = clock_ms() + FAREWELL_MS;
}

void http_later(struct http_request *request, int ms, http_handler *handle, void *arg)
{
	struct connection *connection = connection_of(request);

	connection->continuation = handle;
	connection->continuation_arg = arg;
	connection->continue_at = clock_ms() + ms;
}

static void resume(struct connection *connection)
{
	http_handler *handle = connection->continuation;

	connection->continuation = NULL;
	handle(&connection->request, connection->continuation_arg);
}

static void *work_in_background(void *arg)
{
	struct connection *connection = arg;

	resume(connection);
	connection->background_done = true;
	lws_cancel_service(connection->server->context);
	return NULL;
}

void http_in_background(struct http_request *request, http_handler *handle, void *arg)
{
	struct connection *connection = connection_of(request);

	http_later(request, 0, handle, arg);
	connection->background_done = false;
	connection->in_background = true;
	/* With no thread to be had, it runs as http_later() would run it. */
	if (pthread_create(&connection->thread, NULL, work_in_background, connection) != 0)
		connection->in_background = false;
}

static void join(struct connection *connection)
{
	if (connection->in_background)
		pthread_join(connection->thread, NULL);
	connection->in_background = false;
}

static void forget_the_departed(struct http_server *server)
{
	for (struct connection **link = &server->connections; *link;) {
		struct connection *connection = *link;

		if (connection->background_done)
			join(connection);
		if (connection->socket || connection->in_background) {
			link = &connection->next;
			continue;
		}
		*link = connection->next;
		connection_reset(connection);
		buf_release(&connection->input);
		free(connection);
	}
}

/* Does what is due on one connection, and brings *wake_at forward to what is not due yet. */
static void tend(struct connection *connection, int64_t *wake_at)
{
	if (connection->in_background)
		return;
	if (connection->continuation && clock_left(connection->continue_at) == 0)
		resume(connection);
	if (connection->in_background)
		return;
	if (connection->continuation && connection->continue_at < *wake_at)
		*wake_at = connection->continue_at;
	if (!has_output(connection))
		return;
	if (clock_left(connection->send_at) == 0)
		lws_callback_on_writable(connection->socket);
	else if (connection->send_at < *wake_at)
		*wake_at = connection->send_at;
}

static bool is_finished(const struct http_server *server)
{
	if (!server->stop_by)
		return false;
	for (const struct connection *each = server->connections; each; each = each->next) {
		if (!each->in_background && has_output(each) && clock_left(each->send_at) == 0)
			return clock_left(server->stop_by) == 0;
	}
	return true;
}

/* lws_service() can sleep on after a timer unless it is cancelled. */
static void on_alarm(lws_sorted_usec_list_t *alarm)
{
	lws_cancel_service(lws_container_of(alarm, struct http_server, alarm)->context);
}

void http_server_run(struct http_server *server)
{
	do {
		int64_t wake_at = server->stop_by ? server->stop_by : clock_ms() + 60000;

		forget_the_departed(server);
		for (struct connection *each = server->connections; each; each = each->next)
			tend(each, &wake_at);
		if (is_finished(server))
			return;
		lws_sul_schedule(server->context, 0, &server->alarm, on_alarm,
				 clock_left(wake_at) * LWS_US_PER_MS + 1);
	} while (lws_service(server->context, 0) >= 0);
}

void http_server_close(struct http_server *server)
{
	for (struct connection *each = server->connections; each; each = each->next)
		join(each);
	lws_sul_cancel(&server->alarm);
	if (server->context)
		lws_context_destroy(server->context);
	for (struct connection *each = server->connections; each; each = each->next)
		each->socket = NULL;
	forget_the_departed(server);
	free(server);
}
