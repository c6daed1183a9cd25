#include "browser/firefox/socket.h"

#include <libwebsockets.h>

struct bidi_socket {
	struct lws_context *context;
	struct lws *link; /* NULL until it is open */
	struct bidi_listener listener;
	struct buf received;
	cJSON *unsent;
	bool ended;
};

static int send_next(struct bidi_socket *socket)
{
	AUTO_JSON cJSON *next = cJSON_DetachItemFromArray(socket->unsent, 0);

	if (!next)
		return 0;
	size_t length = strlen(next->valuestring);
	AUTO_FREE unsigned char *padded = xcalloc(LWS_PRE + length, 1);
	memcpy(padded + LWS_PRE, next->valuestring, length);
	lws_callback_on_writable(socket->link);
	return lws_write(socket->link, padded + LWS_PRE, length, LWS_WRITE_TEXT) < 0 ? -1 : 0;
}

static void receive(struct bidi_socket *socket, const void *bytes, size_t length)
{
	buf_add(&socket->received, bytes, length);
	if (!lws_is_final_fragment(socket->link) || lws_remaining_packet_payload(socket->link))
		return;
	socket->listener.on_message(buf_text(&socket->received), socket->received.length,
				    socket->listener.arg);
	buf_truncate(&socket->received, 0);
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
		receive(socket, bytes, length);
		return 0;
	case LWS_CALLBACK_RAW_RX_FILE:
		socket->ended |= !socket->listener.on_client(socket->listener.arg);
		return 0;
	case LWS_CALLBACK_CLIENT_CONNECTION_ERROR:
	case LWS_CALLBACK_CLIENT_CLOSED:
	case LWS_CALLBACK_RAW_CLOSE_FILE:
		socket->ended = true;
		lws_cancel_service(socket->context);
		return 0;
	default:
		return 0;
	}
}

static const struct lws_protocols protocols[] = {
	{.name = "bidi", .callback = on_event, .rx_buffer_size = 64 * 1024},
	{0},
};

/* Without this, the library would send a loopback connection to $http_proxy. */
static struct lws_context *direct_context(struct bidi_socket *socket)
{
	unsetenv("http_proxy");
	lws_set_log_level(0, NULL);
	return lws_create_context(&(struct lws_context_creation_info){
		.port = CONTEXT_PORT_NO_LISTEN,
		.protocols = protocols,
		.fd_limit_per_thread = 16,
		.gid = -1,
		.uid = -1,
		.user = socket,
	});
}

struct bidi_socket *bidi_socket_open(int port, int client, const struct bidi_listener *listener,
				     struct error *err)
{
	struct bidi_socket *socket = xcalloc(1, sizeof(*socket));
	AUTO_FREE char *host = xformat("127.0.0.1:%d", port);

	*socket = (struct bidi_socket){.listener = *listener, .unsent = cJSON_CreateArray()};
	socket->context = direct_context(socket);
	struct lws *link = !socket->context
				   ? NULL
				   : lws_client_connect_via_info(&(struct lws_client_connect_info){
					     .context = socket->context,
					     .address = "127.0.0.1",
					     .port = port,
					     .path = "/session",
					     .host = host,
					     .local_protocol_name = "bidi",
				     });
	if (link &&
	    lws_adopt_descriptor_vhost(lws_get_vhost(link), LWS_ADOPT_RAW_FILE_DESC,
				       (lws_sock_file_fd_type){.filefd = client}, "bidi", NULL))
		return socket;
	error_set(err, EXIT_OUTSIDE, "cannot connect to Firefox on %s", host);
	cJSON_Delete(socket->unsent);
	free(socket);
	return NULL;
}

void bidi_socket_send(struct bidi_socket *socket, const char *text)
{
	cJSON_AddItemToArray(socket->unsent, cJSON_CreateString(text));
	if (socket->link)
		lws_callback_on_writable(socket->link);
}

void bidi_socket_run(struct bidi_socket *socket)
{
	while (!socket->ended && lws_service(socket->context, 0) >= 0)
		continue;
}
