/* Uses libcurl directly: http_send() waits for a whole reply, and an event stream has no end. */
#include "audit/mutate/relay.h"

#include <curl/curl.h>
#include <poll.h>
#include <unistd.h>

#include "audit/mutate/headers.h"
#include "audit/mutate/mutation.h"
#include "core/base/file.h"
#include "core/base/rewriter.h"
#include "core/base/url.h"
#include "core/web/http_headers.h"

enum {
	CONNECT_SECONDS = 30
};

struct relay {
	const struct http_request *request;
	int client;
	CURL *curl;
	cJSON *request_lines;
	cJSON *outward;    /* swaps from the app's origin to the proxy's */
	cJSON *body_swaps; /* the mutation's, then the outward ones */
	cJSON *reply_headers;
	struct rewriter rewriter;
	bool replying;
	bool has_body;
};

static void add_lines(struct buf *head, const cJSON *lines)
{
	JSON_EACH (line, lines)
		buf_format(head, "%s\r\n", line->valuestring);
}

static int start_reply(struct relay *relay, long status)
{
	AUTO_JSON cJSON *lines = headers_for_browser(relay->reply_headers, relay->outward);
	AUTO_BUF struct buf head = {0};

	relay->replying = true;
	relay->has_body =
		status != 204 && status != 304 && !text_equals(relay->request->method, "HEAD");
	if (headers_announce_text(relay->reply_headers))
		relay->rewriter.swaps = relay->body_swaps;
	buf_format(&head, "HTTP/1.1 %ld \r\n", status);
	add_lines(&head, lines);
	buf_format(&head, "cache-control: no-store\r\nconnection: close\r\n%s\r\n",
		   relay->has_body ? "transfer-encoding: chunked\r\n" : "");
	return fd_write_all(relay->client, head.data, head.length);
}

static size_t on_header(char *line, size_t size, size_t count, void *arg)
{
	struct relay *relay = arg;
	size_t length = size * count;
	long status = 0;

	if (relay->replying || !strchr("\r\n", line[0])) {
		http_headers_add_line(relay->reply_headers, line, length);
		return length;
	}
	curl_easy_getinfo(relay->curl, CURLINFO_RESPONSE_CODE, &status);
	if (status >= 200)
		return start_reply(relay, status) < 0 ? 0 : length;
	cJSON_Delete(relay->reply_headers);
	relay->reply_headers = cJSON_CreateObject();
	return length;
}

static int send_chunk(int client, const struct buf *bytes)
{
	AUTO_BUF struct buf chunk = {0};

	if (bytes->length == 0)
		return 0;
	buf_format(&chunk, "%zx\r\n", bytes->length);
	buf_add(&chunk, bytes->data, bytes->length);
	buf_add_text(&chunk, "\r\n");
	return fd_write_all(client, chunk.data, chunk.length);
}

static size_t on_body(char *bytes, size_t size, size_t count, void *arg)
{
	struct relay *relay = arg;
	AUTO_BUF struct buf changed = {0};

	rewriter_feed(&relay->rewriter, bytes, size * count, &changed);
	return send_chunk(relay->client, &changed) < 0 ? 0 : size * count;
}

static struct curl_slist *curl_headers(const cJSON *lines)
{
	/* "Name:" takes away a header of libcurl's own, and "Name;" sends an empty one. */
	struct curl_slist *list = curl_slist_append(NULL, "Expect:");
	bool typed = false;

	JSON_EACH (line, lines) {
		const char *text = line->valuestring;
		int name = (int)strcspn(text, ":");
		AUTO_FREE char *spelt =
			text[name + 2] ? xstrdup(text) : xformat("%.*s;", name, text);

		typed |= text_starts(text, "content-type:");
		list = curl_slist_append(list, spelt);
	}
	return typed ? list : curl_slist_append(list, "Content-Type:");
}

/* A reply that the app cut short gets no last chunk, so the browser sees it cut short too. */
static CURLcode exchange(struct relay *relay)
{
	const struct http_request *request = relay->request;
	struct curl_slist *headers = curl_headers(relay->request_lines);
	AUTO_BUF struct buf rest = {0};
	CURL *curl = relay->curl;

	curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers);
	curl_easy_setopt(curl, CURLOPT_ACCEPT_ENCODING,
			 json_get(request->headers, "range") ? NULL : "");
	curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, request->method);
	curl_easy_setopt(curl, CURLOPT_NOBODY, (long)text_equals(request->method, "HEAD"));
	if (json_get(request->headers, "content-length")) {
		curl_easy_setopt(curl, CURLOPT_POSTFIELDSIZE_LARGE,
				 (curl_off_t)request->body.length);
		curl_easy_setopt(curl, CURLOPT_POSTFIELDS, buf_text(&request->body));
	}
	curl_easy_setopt(curl, CURLOPT_HEADERFUNCTION, on_header);
	curl_easy_setopt(curl, CURLOPT_HEADERDATA, relay);
	curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, on_body);
	curl_easy_setopt(curl, CURLOPT_WRITEDATA, relay);
	CURLcode code = curl_easy_perform(curl);
	rewriter_finish(&relay->rewriter, &rest);
	if (code == CURLE_OK && relay->has_body && send_chunk(relay->client, &rest) == 0)
		dprintf(relay->client, "0\r\n\r\n");
	curl_slist_free_all(headers);
	return code;
}

/* Moves what it can in one direction or the other. False once either side has closed. */
static bool pump(struct relay *relay, int app, struct buf *to_app)
{
	struct pollfd sides[] = {{relay->client, POLLIN, 0},
				 {app, to_app->length ? POLLIN | POLLOUT : POLLIN, 0}};
	CURLcode code = CURLE_OK;
	char bytes[16384];
	size_t moved = 0;

	poll(sides, COUNT_OF(sides), -1);
	if (sides[0].revents && buf_read(to_app, relay->client) <= 0)
		return false;
	if (to_app->length)
		code = curl_easy_send(relay->curl, to_app->data, to_app->length, &moved);
	if (code != CURLE_OK && code != CURLE_AGAIN)
		return false;
	buf_drop_front(to_app, moved);
	while ((code = curl_easy_recv(relay->curl, bytes, sizeof(bytes), &moved)) == CURLE_OK) {
		if (moved == 0 || fd_write_all(relay->client, bytes, moved) < 0)
			return false;
	}
	return code == CURLE_AGAIN;
}

/* A WebSocket passes through unchanged. */
static CURLcode tunnel(struct relay *relay, const char *host)
{
	AUTO_BUF struct buf to_app = {0};
	curl_socket_t app = -1;

	curl_easy_setopt(relay->curl, CURLOPT_CONNECT_ONLY, 1L);
	curl_easy_setopt(relay->curl, CURLOPT_HTTP_VERSION, (long)CURL_HTTP_VERSION_1_1);
	curl_easy_setopt(relay->curl, CURLOPT_HTTPPROXYTUNNEL, 1L);
	CURLcode code = curl_easy_perform(relay->curl);
	if (code != CURLE_OK)
		return code;
	curl_easy_getinfo(relay->curl, CURLINFO_ACTIVESOCKET, &app);
	buf_format(&to_app, "GET %s HTTP/1.1\r\nHost: %s\r\n", relay->request->target, host);
	add_lines(&to_app, relay->request_lines);
	buf_add_text(&to_app, "Connection: Upgrade\r\nUpgrade: websocket\r\n\r\n");
	while (pump(relay, app, &to_app))
		continue;
	return CURLE_OK;
}

static CURLcode forward(struct relay *relay, const char *origin)
{
	AUTO_FREE char *url = xformat("%s%s", origin, relay->request->target);
	const char *host = strstr(origin, "://") + strlen("://");

	curl_easy_setopt(relay->curl, CURLOPT_URL, url);
	curl_easy_setopt(relay->curl, CURLOPT_PATH_AS_IS, 1L);
	curl_easy_setopt(relay->curl, CURLOPT_CONNECTTIMEOUT, (long)CONNECT_SECONDS);
	curl_easy_setopt(relay->curl, CURLOPT_SUPPRESS_CONNECT_HEADERS, 1L);
	if (getenv("SSL_CERT_FILE"))
		curl_easy_setopt(relay->curl, CURLOPT_CAINFO, getenv("SSL_CERT_FILE"));
	if (url_host_is_loopback(host))
		curl_easy_setopt(relay->curl, CURLOPT_NOPROXY, "*");
	if (strcasecmp(json_text(relay->request->headers, "upgrade"), "websocket") == 0)
		return tunnel(relay, host);
	return exchange(relay);
}

void relay_request(const struct http_request *request, int client, const void *arg)
{
	const struct mutation *mutation = arg;
	AUTO_FREE char *own = xformat("http://%s", json_text(request->headers, "host"));
	AUTO_JSON cJSON *inward = cJSON_CreateArray();
	struct relay relay = {
		.request = request,
		.client = client,
		.curl = curl_easy_init(),
		.outward = cJSON_CreateArray(),
		.body_swaps = json_copy(mutation->replacements),
		.reply_headers = cJSON_CreateObject(),
	};

	swaps_add_origin(inward, own, mutation->origin);
	swaps_add_origin(relay.outward, mutation->origin, own);
	swaps_add_origin(relay.body_swaps, mutation->origin, own);
	relay.request_lines = headers_for_app(request->headers, inward);
	CURLcode code = forward(&relay, mutation->origin);
	if (code != CURLE_OK && !relay.replying)
		forking_server_refuse(client, 502, curl_easy_strerror(code));
	curl_easy_cleanup(relay.curl);
	cJSON_Delete(relay.request_lines);
	cJSON_Delete(relay.outward);
	cJSON_Delete(relay.body_swaps);
	cJSON_Delete(relay.reply_headers);
}
