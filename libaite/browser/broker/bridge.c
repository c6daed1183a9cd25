#include "browser/broker/bridge.h"

#include <libwebsockets.h>
#include <pthread.h>
#include <sys/socket.h>

#include "browser/broker/channel.h"
#include "core/base/descriptor.h"
#include "core/base/file.h"

enum {
	TOKEN_LENGTH = 40,
	TOKEN_WAIT_SECONDS = 5,
	MESSAGE_MAX_BYTES = 1 << 20,
};

struct bridge {
	struct lws_context *context;
	pthread_t thread;
	char *origin;
	char *token;
	int port;
	int fd;
	bool stopping;
	struct lws *worker;
	struct buf incoming; /* the worker's message so far */
	struct buf outgoing; /* lines for the worker */
};

static void tell_owner(const struct bridge *bridge, char tag, const char *message)
{
	AUTO_FREE char *line = xformat("%c%s\n", tag, message);

	fd_write_all(bridge->fd, line, strlen(line));
}

static bool has_origin(const struct bridge *bridge, struct lws *client)
{
	char origin[128];

	return lws_hdr_copy(client, origin, sizeof(origin), WSI_TOKEN_ORIGIN) > 0 &&
	       text_equals(origin, bridge->origin);
}

static int admit(struct bridge *bridge, struct lws *client, const char *token, size_t length)
{
	if (length != TOKEN_LENGTH || lws_timingsafe_bcmp(token, bridge->token, TOKEN_LENGTH) != 0)
		return -1;
	/* A restarted worker may arrive before its old connection is seen to close. */
	if (bridge->worker) {
		lws_set_timeout(bridge->worker, PENDING_TIMEOUT_USER_OK, LWS_TO_KILL_ASYNC);
		tell_owner(bridge, LINE_BROKER, "{\"bridge\":false}");
	}
	lws_set_timeout(client, NO_PENDING_TIMEOUT, 0);
	bridge->worker = client;
	buf_truncate(&bridge->incoming, 0);
	buf_truncate(&bridge->outgoing, 0);
	tell_owner(bridge, LINE_BROKER, "{\"bridge\":true}");
	return 0;
}

static int receive(struct bridge *bridge, struct lws *client, const char *bytes, size_t length)
{
	if (client != bridge->worker)
		return admit(bridge, client, bytes, length);
	buf_add(&bridge->incoming, bytes, length);
	if (bridge->incoming.length > MESSAGE_MAX_BYTES || memchr(bytes, '\n', length))
		return -1;
	if (lws_is_final_fragment(client) && !lws_remaining_packet_payload(client)) {
		tell_owner(bridge, LINE_AGENT, buf_text(&bridge->incoming));
		buf_truncate(&bridge->incoming, 0);
	}
	return 0;
}

static int send_line(struct bridge *bridge)
{
	const char *lines = buf_text(&bridge->outgoing);
	size_t length = strcspn(lines, "\n");

	if (!lines[length])
		return 0;
	AUTO_FREE unsigned char *frame = xcalloc(LWS_PRE + length, 1);
	memcpy(frame + LWS_PRE, lines, length);
	buf_drop_front(&bridge->outgoing, length + 1);
	lws_callback_on_writable(bridge->worker);
	return lws_write(bridge->worker, frame + LWS_PRE, length, LWS_WRITE_TEXT) < 0 ? -1 : 0;
}

static int hear_owner(struct bridge *bridge)
{
	if (buf_read(&bridge->outgoing, bridge->fd) <= 0)
		return -1;
	if (bridge->worker)
		lws_callback_on_writable(bridge->worker);
	else
		buf_truncate(&bridge->outgoing, 0);
	return 0;
}

static int on_event(struct lws *client, enum lws_callback_reasons reason, void *user, void *bytes,
		    size_t length)
{
	struct bridge *bridge = client ? lws_context_user(lws_get_context(client)) : NULL;

	(void)user;
	if (!bridge)
		return 0;
	switch (reason) {
	case LWS_CALLBACK_HTTP:
		return -1;
	case LWS_CALLBACK_FILTER_PROTOCOL_CONNECTION:
		return has_origin(bridge, client) ? 0 : -1;
	case LWS_CALLBACK_ESTABLISHED:
		lws_set_timeout(client, PENDING_TIMEOUT_USER_OK, TOKEN_WAIT_SECONDS);
		return 0;
	case LWS_CALLBACK_RECEIVE:
		return receive(bridge, client, bytes, length);
	case LWS_CALLBACK_SERVER_WRITEABLE:
		return client == bridge->worker ? send_line(bridge) : 0;
	case LWS_CALLBACK_CLOSED:
		if (client == bridge->worker && !bridge->stopping) {
			bridge->worker = NULL;
			tell_owner(bridge, LINE_BROKER, "{\"bridge\":false}");
		}
		return 0;
	case LWS_CALLBACK_RAW_RX_FILE:
		return hear_owner(bridge);
	case LWS_CALLBACK_RAW_CLOSE_FILE:
		bridge->stopping = true;
		return 0;
	default:
		return 0;
	}
}

static const struct lws_protocols protocols[] = {{.name = "aite", .callback = on_event}, {0}};

static void *serve(void *arg)
{
	struct bridge *bridge = arg;

	while (!bridge->stopping && lws_service(bridge->context, 0) >= 0)
		;
	return NULL;
}

static int listen_on_loopback(struct bridge *bridge)
{
	struct lws_context_creation_info info = {
		.iface = "127.0.0.1",
		/* Without this, libwebsockets listens on every interface. */
		.options = LWS_SERVER_OPTION_DISABLE_IPV6 | LWS_SERVER_OPTION_EXPLICIT_VHOSTS,
		.protocols = protocols,
		.fd_limit_per_thread = 64,
		.gid = -1,
		.uid = -1,
		.user = bridge,
	};

	lws_set_log_level(0, NULL);
	bridge->context = lws_create_context(&info);
	struct lws_vhost *host = bridge->context ? lws_create_vhost(bridge->context, &info) : NULL;
	if (!host || !lws_adopt_descriptor_vhost(host, LWS_ADOPT_RAW_FILE_DESC,
						 (lws_sock_file_fd_type){.filefd = bridge->fd},
						 protocols[0].name, NULL))
		return -1;
	bridge->port = lws_get_vhost_listen_port(host);
	return pthread_create(&bridge->thread, NULL, serve, bridge) == 0 ? 0 : -1;
}

static void bridge_free(struct bridge *bridge)
{
	bridge->stopping = true;
	if (bridge->context)
		lws_context_destroy(bridge->context);
	buf_release(&bridge->incoming);
	buf_release(&bridge->outgoing);
	free(bridge->origin);
	free(bridge->token);
	free(bridge);
}

struct bridge *bridge_start(const char *origin, int *fd, struct error *err)
{
	int ends[2];

	if (fd_socket_pair(ends) < 0) {
		error_system(err, EXIT_OUTSIDE, "cannot start the bridge");
		return NULL;
	}
	struct bridge *bridge = xcalloc(1, sizeof(*bridge));
	bridge->origin = xstrdup(origin);
	bridge->token = text_random(TOKEN_LENGTH);
	bridge->fd = ends[1];
	if (listen_on_loopback(bridge) < 0) {
		error_set(err, EXIT_OUTSIDE, "cannot start the bridge on 127.0.0.1");
		close(ends[0]);
		bridge_free(bridge);
		return NULL;
	}
	*fd = ends[0];
	return bridge;
}

int bridge_port(const struct bridge *bridge)
{
	return bridge->port;
}

const char *bridge_token(const struct bridge *bridge)
{
	return bridge->token;
}

void bridge_stop(struct bridge *bridge)
{
	if (!bridge)
		return;
	pthread_join(bridge->thread, NULL);
	bridge_free(bridge);
}
