/* Uses libcurl directly: http_send() waits for a whole reply, and an event stream has no end. */
#include "audit/mutate/relay.h"

#include <curl/curl.h>
#include <fcntl.h>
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
	struct http_request *request;
	CURL *curl;
	CURLM *driver;
	struct curl_slist *sent_headers;
	cJSON *request_headers;
	cJSON *outward;    /* swaps from the app's origin to the proxy's */
	cJSON *body_swaps; /* the mutation's, then the outward ones */
	cJSON *reply_headers;
	struct rewriter rewriter;
	struct buf changed; /* what has come of the body, and is not yet passed on */
	long status;        /* 0 until the reply's head is whole */
	bool ended;
	CURLcode outcome;
};

static void release(void *arg)
{
	AUTO_FREE struct relay *relay = arg;

	curl_multi_remove_handle(relay->driver, relay->curl);
	curl_easy_cleanup(relay->curl);
	curl_multi_cleanup(relay->driver);
	curl_slist_free_all(relay->sent_headers);
	rewriter_finish(&relay->rewriter, &relay->changed);
	buf_release(&relay->changed);
	cJSON_Delete(relay->request_headers);
	cJSON_Delete(relay->outward);
	cJSON_Delete(relay->body_swaps);
	cJSON_Delete(relay->reply_headers);
}

static size_t on_header(char *line, size_t size, size_t count, void *arg)
{
	struct relay *relay = arg;
	size_t length = size * count;
	long status = 0;

	if (relay->status || !strchr("\r\n", line[0])) {
		http_headers_add_line(relay->reply_headers, line, length);
		return length;
	}
	curl_easy_getinfo(relay->curl, CURLINFO_RESPONSE_CODE, &status);
	if (status < 200) {
		cJSON_Delete(relay->reply_headers);
		relay->reply_headers = cJSON_CreateObject();
		return length;
	}
	relay->status = status;
	if (headers_announce_text(relay->reply_headers))
		relay->rewriter.swaps = relay->body_swaps;
	return length;
}

static size_t on_body(char *bytes, size_t size, size_t count, void *arg)
{
	struct relay *relay = arg;

	rewriter_feed(&relay->rewriter, bytes, size * count, &relay->changed);
	return size * count;
}

static struct curl_slist *curl_headers(const cJSON *headers)
{
	/* "Name:" takes away a header of libcurl's own, and "Name;" sends an empty one. */
	struct curl_slist *list = curl_slist_append(NULL, "Expect:");

	JSON_EACH (header, headers) {
		AUTO_FREE char *line =
			xformat("%s%s%s", header->string, *header->valuestring ? ": " : ";",
				header->valuestring);

		list = curl_slist_append(list, line);
	}
	return json_get(headers, "content-type") ? list : curl_slist_append(list, "Content-Type:");
}

static void send_request(struct relay *relay)
{
	const struct http_request *request = relay->request;
	CURL *curl = relay->curl;

	relay->sent_headers = curl_headers(relay->request_headers);
	curl_easy_setopt(curl, CURLOPT_HTTPHEADER, relay->sent_headers);
	curl_easy_setopt(curl, CURLOPT_ACCEPT_ENCODING,
			 json_get(request->headers, "range") ? NULL : "");
	curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, request->method);
	curl_easy_setopt(curl, CURLOPT_NOBODY, (long)text_equals(request->method, "HEAD"));
	if (request->body.length || json_get(request->headers, "content-length")) {
		curl_easy_setopt(curl, CURLOPT_POSTFIELDSIZE_LARGE,
				 (curl_off_t)request->body.length);
		curl_easy_setopt(curl, CURLOPT_POSTFIELDS, buf_text(&request->body));
	}
	curl_easy_setopt(curl, CURLOPT_HEADERFUNCTION, on_header);
	curl_easy_setopt(curl, CURLOPT_HEADERDATA, relay);
	curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, on_body);
	curl_easy_setopt(curl, CURLOPT_WRITEDATA, relay);
	curl_multi_add_handle(relay->driver, curl);
}

/* Waits for more from the app. The exchange ends too when the browser leaves. */
static void advance(struct relay *relay)
{
	struct curl_waitfd browser = {relay->request->socket, CURL_WAIT_POLLIN, 0};
	int left = 0;

	curl_multi_poll(relay->driver, &browser, 1, CONNECT_SECONDS * 1000, NULL);
	curl_multi_perform(relay->driver, &left);
	const CURLMsg *end = curl_multi_info_read(relay->driver, &left);
	relay->ended = end || browser.revents;
	relay->outcome = end ? end->data.result : CURLE_ABORTED_BY_CALLBACK;
	if (relay->ended)
		rewriter_finish(&relay->rewriter, &relay->changed);
}

/* A reply that the app cut short is cut short for the browser too. */
static enum http_flow pass_on(struct http_request *request, void *arg, struct buf *out)
{
	struct relay *relay = arg;

	(void)request;
	if (!relay->ended && relay->changed.length == 0)
		advance(relay);
	buf_add(out, relay->changed.data, relay->changed.length);
	buf_truncate(&relay->changed, 0);
	if (!relay->ended)
		return HTTP_MORE;
	return relay->outcome == CURLE_OK ? HTTP_END : HTTP_CUT;
}

/* Hands the relay over to the reply. */
static void start_reply(struct relay *relay)
{
	AUTO_JSON cJSON *headers = headers_for_browser(relay->reply_headers, relay->outward);

	JSON_EACH (header, headers)
		http_add_header(relay->request, header->string, header->valuestring);
	http_reply_stream(relay->request, (int)relay->status, NULL,
			  (struct http_stream){pass_on, release, relay});
}

/* Moves what it can in one direction or the other. False once either side has closed. */
static bool pump(struct relay *relay, int app, struct buf *to_app)
{
	int browser = relay->request->socket;
	struct pollfd sides[] = {{browser, POLLIN, 0},
				 {app, to_app->length ? POLLIN | POLLOUT : POLLIN, 0}};
	CURLcode code = CURLE_OK;
	char bytes[16384];
	size_t moved = 0;

	poll(sides, COUNT_OF(sides), -1);
	if (sides[0].revents && buf_read(to_app, browser) <= 0)
		return false;
	if (to_app->length)
		code = curl_easy_send(relay->curl, to_app->data, to_app->length, &moved);
	if (code != CURLE_OK && code != CURLE_AGAIN)
		return false;
	buf_drop_front(to_app, moved);
	while ((code = curl_easy_recv(relay->curl, bytes, sizeof(bytes), &moved)) == CURLE_OK) {
		if (moved == 0 || fd_write_all(browser, bytes, moved) < 0)
			return false;
	}
	return code == CURLE_AGAIN;
}

/* A WebSocket passes through unchanged, its handshake too, on the browser's own socket. */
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
	JSON_EACH (header, relay->request_headers)
		buf_format(&to_app, "%s: %s\r\n", header->string, header->valuestring);
	buf_add_text(&to_app, "Connection: Upgrade\r\nUpgrade: websocket\r\n\r\n");
	fcntl(relay->request->socket, F_SETFL, 0);
	while (pump(relay, app, &to_app))
		continue;
	return CURLE_OK;
}

static CURLcode forward(struct relay *relay, const char *origin)
{
	AUTO_FREE char *url = xformat("%s%s", origin, relay->request->target);
	const char *host = strstr(origin, "://") + strlen("://");

	curl_easy_setopt(relay->curl, CURLOPT_URL, url);
	curl_easy_setopt(relay->curl, CURLOPT_NOSIGNAL, 1L);
	curl_easy_setopt(relay->curl, CURLOPT_PATH_AS_IS, 1L);
	curl_easy_setopt(relay->curl, CURLOPT_CONNECTTIMEOUT, (long)CONNECT_SECONDS);
	curl_easy_setopt(relay->curl, CURLOPT_SUPPRESS_CONNECT_HEADERS, 1L);
	if (getenv("SSL_CERT_FILE"))
		curl_easy_setopt(relay->curl, CURLOPT_CAINFO, getenv("SSL_CERT_FILE"));
	if (url_host_is_loopback(host))
		curl_easy_setopt(relay->curl, CURLOPT_NOPROXY, "*");
	if (strcasecmp(json_text(relay->request->headers, "upgrade"), "websocket") == 0)
		return tunnel(relay, host);
	send_request(relay);
	while (!relay->status && !relay->ended)
		advance(relay);
	return relay->outcome;
}

static struct relay *relay_new(struct http_request *request, const struct mutation *mutation)
{
	AUTO_FREE char *own = xformat("http://%s", json_text(request->headers, "host"));
	AUTO_JSON cJSON *inward = cJSON_CreateArray();
	struct relay *relay = xcalloc(1, sizeof(*relay));

	*relay = (struct relay){
		.request = request,
		.curl = curl_easy_init(),
		.driver = curl_multi_init(),
		.outward = cJSON_CreateArray(),
		.body_swaps = json_copy(mutation->replacements),
		.reply_headers = cJSON_CreateObject(),
	};
	swaps_add_origin(inward, own, mutation->origin);
	swaps_add_origin(relay->outward, mutation->origin, own);
	swaps_add_origin(relay->body_swaps, mutation->origin, own);
	relay->request_headers = headers_for_app(request->headers, inward);
	return relay;
}

void relay_request(struct http_request *request, void *arg)
{
	const struct mutation *mutation = arg;
	struct relay *relay = relay_new(request, mutation);

	http_step_aside(request);
	CURLcode code = forward(relay, mutation->origin);
	if (relay->status) {
		start_reply(relay);
		return;
	}
	if (code != CURLE_OK)
		http_reply_text(request, 502, curl_easy_strerror(code));
	release(relay);
}
