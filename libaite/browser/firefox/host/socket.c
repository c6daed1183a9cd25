#include "browser/firefox/host/socket.h"

#include <libwebsockets.h>
#include <pthread.h>

#include "core/base/descriptor.h"
#include "core/base/file.h"

struct bidi_socket {
	struct lws_context *context;
	struct lws *link; /* NULL until it is open */
	pthread_t thread;
	int fd;
	struct buf unsent;
	bool ended;
};

static int send_next(struct bidi_socket *socket)
{
	size_t length = strlen(buf_text(&socket->unsent));

	if (length == socket->unsent.length)
		return 0;
	AUTO_FREE unsigned char *padded = xcalloc(LWS_PRE + length, 1);
	memcpy(padded + LWS_PRE, socket->unsent.data, length);
	buf_drop_front(&socket->unsent, length + 1);
	lws_callback_on_writable(socket->link);
	return lws_write(socket->link, padded + LWS_PRE, length, LWS_WRITE_TEXT) < 0 ? -1 : 0;
}

static int on_event(struct lws *link, enum lws_callback_reasons reason, void *user, void *bytes,
		    size_t length)
{
	struct bidi_socket *socket = lws_context_user(lws_get_context(link));

	(void)user;
	switch (reason) {
	case LWS_CALLBACK_CLIENT_ESTABLISHED:
		socket->link = link;
		lws_callback_on_writable(link);
		return 0;
	case LWS_CALLBACK_CLIENT_WRITEABLE:
		return send_next(socket);
	case LWS_CALLBACK_CLIENT_RECEIVE:
		fd_write_all(socket->fd, bytes, length);
		if (lws_is_final_fragment(link) && !lws_remaining_packet_payload(link))
			fd_write_all(socket->fd, "", 1);
		return 0;
	case LWS_CALLBACK_RAW_RX_FILE:
		if (socket->link)
			lws_callback_on_writable(socket->link);
		return buf_read(&socket->unsent, socket->fd) > 0 ? 0 : -1;
	case LWS_CALLBACK_CLIENT_CONNECTION_ERROR:
	case LWS_CALLBACK_CLIENT_CLOSED:
	case LWS_CALLBACK_RAW_CLOSE_FILE:
		socket->link = NULL;
		socket->ended = true;
		return 0;
	default:
		return 0;
	}
}

static const struct lws_protocols protocols[] = {
	{.name = "bidi", .callback = on_event, .rx_buffer_size = 64 * 1024},
	{0},
};

/* The context owns the descriptor, whose closing tells the other end. */
static void *serve(void *arg)
{
	struct bidi_socket *socket = arg;

	while (!socket->ended && lws_service(socket->context, 0) >= 0)
		continue;
	lws_context_destroy(socket->context);
	return NULL;
}

static bool connect_to(struct bidi_socket *socket, int port)
{
	AUTO_FREE char *host = xformat("127.0.0.1:%d", port);

	/* Or the library would send a loopback connection to that proxy. */
	unsetenv("http_proxy");
	lws_set_log_level(0, NULL);
	socket->context = lws_create_context(&(struct lws_context_creation_info){
		.port = CONTEXT_PORT_NO_LISTEN,
		.protocols = protocols,
		.fd_limit_per_thread = 16,
		.gid = -1,
		.uid = -1,
		.user = socket,
	});
	if (!socket->context)
		return false;
	struct lws *link = lws_client_connect_via_info(&(struct lws_client_connect_info){
		.context = socket->context,
		.address = "127.0.0.1",
		.port = port,
		.path = "/session",
		.host = host,
		.local_protocol_name = "bidi",
	});
	return link && lws_adopt_descriptor_vhost(lws_get_vhost(link), LWS_ADOPT_RAW_FILE_DESC,
						  (lws_sock_file_fd_type){.filefd = socket->fd},
						  "bidi", NULL);
}

struct bidi_socket *bidi_socket_open(int port, int *fd, struct error *err)
{
	int ends[2];

	if (fd_socket_pair(ends) < 0) {
		error_system(err, EXIT_OUTSIDE, "cannot make a socket");
		return NULL;
	}
	struct bidi_socket *socket = xcalloc(1, sizeof(*socket));
	socket->fd = ends[1];
	*fd = ends[0];
	if (connect_to(socket, port) && pthread_create(&socket->thread, NULL, serve, socket) == 0)
		return socket;
	error_set(err, EXIT_OUTSIDE, "cannot connect to Firefox on 127.0.0.1:%d", port);
	if (socket->context)
		lws_context_destroy(socket->context);
	free(socket);
	return NULL;
}

void bidi_socket_close(struct bidi_socket *socket)
{
	if (!socket)
		return;
	pthread_join(socket->thread, NULL);
	buf_release(&socket->unsent);
	free(socket);
}
