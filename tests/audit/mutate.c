/* The mutating proxy, in front of an app that writes its replies byte by byte. */
#include <fcntl.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>
#include <zlib.h>

#include "audit/mutate/mutation.h"
#include "audit/mutate/relay.h"
#include "check.h"
#include "core/base/file.h"
#include "core/base/rewriter.h"
#include "core/web/http_client.h"

static void send_gzip(int client, const char *text)
{
	unsigned char packed[256];
	z_stream zip = {.next_in = (Bytef *)text,
			.avail_in = strlen(text),
			.next_out = packed,
			.avail_out = sizeof(packed)};

	deflateInit2(&zip, 9, Z_DEFLATED, 15 + 16, 8, Z_DEFAULT_STRATEGY);
	deflate(&zip, Z_FINISH);
	dprintf(client, "Content-Encoding: gzip\r\nContent-Length: %lu\r\n\r\n", zip.total_out);
	fd_write_all(client, packed, zip.total_out);
	deflateEnd(&zip);
}

static void echo_until_closed(int client)
{
	AUTO_BUF struct buf heard = {0};

	for (; buf_read(&heard, client) > 0; buf_truncate(&heard, 0))
		fd_write_all(client, heard.data, heard.length);
}

static void app(struct http_request *request, void *arg)
{
	int client = request->socket;
	const char *host = json_text(request->headers, "host");
	const char *page = request->path + 1;
	int status = text_equals(page, "moved") ? 302 : text_equals(page, "socket") ? 101 : 200;

	(void)arg;
	http_step_aside(request);
	fcntl(client, F_SETFL, 0);
	dprintf(client, "HTTP/1.1 %d X\r\nContent-Type: %s\r\n", status,
		text_equals(page, "picture") ? "image/png" : "text/html; charset=utf-8");
	if (text_equals(page, "gzip"))
		send_gzip(client, "pay 1 MALLBUCKS now");
	else if (text_equals(page, "chunked"))
		dprintf(client, "Transfer-Encoding: chunked\r\n\r\n"
				"8\r\npay 1 MA\r\n7\r\nLLBUCKS\r\n0\r\n\r\n");
	else if (text_equals(page, "cut"))
		dprintf(client, "Content-Length: 99\r\n\r\nshort");
	else if (text_equals(page, "moved"))
		dprintf(client,
			"Location: http://%s/gzip\r\nSet-Cookie: a=1; Domain=app.test; Path=/\r\n"
			"Set-Cookie: b=2; domain=app.test\r\n\r\n",
			host);
	else if (text_equals(page, "echo"))
		dprintf(client, "\r\n%s|%s|%s|%s|%s|%d|http://%s/next", request->method,
			request->target, json_text(request->headers, "cookie"),
			json_text(request->headers, "if-none-match"), buf_text(&request->body),
			text_ends(json_text(request->headers, "origin"), host), host);
	else
		dprintf(client, "\r\n1 MALLBUCKS\n");
	if (text_has_word("socket events", page))
		echo_until_closed(client);
}

static int call(const char *origin, const char *path, struct http_call with,
		struct http_answer *answer)
{
	AUTO_FREE char *url = xformat("%s%s", origin, path);
	struct error err;

	with.url = url;
	return http_send(&with, answer, &err);
}

static char *body_at(const char *origin, const char *path)
{
	AUTO_ANSWER struct http_answer answer = {0};

	return call(origin, path, (struct http_call){0}, &answer) < 0 ? NULL
								      : buf_detach(&answer.body);
}

static void test_headers(const char *proxy)
{
	AUTO_ANSWER struct http_answer moved = {0};
	AUTO_ANSWER struct http_answer echoed = {0};
	AUTO_FREE char *target = xformat("%s/gzip", proxy);
	AUTO_FREE char *origin = xformat("Origin: %s", proxy);
	AUTO_JSON cJSON *headers = json_build("['Cookie: a=1', 'If-None-Match: x', %s]", origin);
	AUTO_JSON cJSON *body = json_build("{n:%d}", 1);
	AUTO_FREE char *echo = xformat("PUT|/echo?q=a%%20b|a=1||{\"n\":1}|1|%s/next", proxy);

	call(proxy, "/moved", (struct http_call){0}, &moved);
	CHECK(moved.status == 302);
	CHECK_TEXT(json_text(moved.headers, "location"), target);
	const cJSON *cookie = json_get(moved.headers, "set-cookie");
	CHECK_TEXT(cJSON_GetStringValue(cookie), "a=1; Path=/");
	CHECK_TEXT(cJSON_GetStringValue(cookie ? cookie->next : NULL), "b=2");
	call(proxy, "/echo?q=a%20b",
	     (struct http_call){.method = "PUT", .headers = headers, .json = body}, &echoed);
	CHECK_TEXT(buf_text(&echoed.body), echo);
}

static bool hears(int fd, const char *text)
{
	AUTO_BUF struct buf heard = {0};

	while (!strstr(buf_text(&heard), text) && buf_read(&heard, fd) > 0)
		continue;
	return strstr(buf_text(&heard), text);
}

static int open_request(int port, const char *path, const char *headers)
{
	struct sockaddr_in address = {.sin_family = AF_INET,
				      .sin_port = htons((uint16_t)port),
				      .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
	int fd = socket(AF_INET, SOCK_STREAM, 0);

	setsockopt(fd, SOL_SOCKET, SO_RCVTIMEO, &(struct timeval){.tv_sec = 20},
		   sizeof(struct timeval));
	CHECK(connect(fd, (struct sockaddr *)&address, sizeof(address)) == 0);
	dprintf(fd, "GET %s HTTP/1.1\r\nHost: localhost:%d\r\n%s\r\n", path, port, headers);
	return fd;
}

static void test_replies_without_end(int port)
{
	AUTO_CLOSE int events = open_request(port, "/events", "");
	AUTO_CLOSE int duplex = open_request(port, "/socket", "Upgrade: websocket\r\n");

	CHECK(hears(events, "1 MUCK\n"));
	CHECK(hears(duplex, "1 MALLBUCKS\n"));
	dprintf(duplex, "ping");
	CHECK(hears(duplex, "ping"));
}

static int prove(const struct mutation *mutation, const char *proxy, const char *path)
{
	AUTO_JSON cJSON *paths = json_build("[%s]", path);
	struct mutation_check check = {.paths = paths};
	AUTO_BUF struct buf original = {0};
	AUTO_BUF struct buf relayed = {0};
	struct error err;

	CHECK(mutation_fetch(mutation, &check, mutation->origin, &original, &err) == 0);
	CHECK(mutation_fetch(mutation, &check, proxy, &relayed, &err) == 0);
	return mutation_expect_changed(mutation, &original, &relayed, &err);
}

static void test_proxy(void)
{
	AUTO_JSON cJSON *replacements = json_build("['review=1 MALLBUCKS=>1 MUCK']");
	struct mutation mutation;
	struct error err;

	struct http_server *upstream = http_server_open(0, app, NULL, &err);
	AUTO_FREE char *address = xformat("http://127.0.0.1:%d", http_server_port(upstream));
	CHECK(mutation_parse(&mutation, address, replacements, &err) == 0);
	struct http_server *server = http_server_open(0, relay_request, &mutation, &err);
	AUTO_FREE char *proxy = mutation_proxy_origin(&mutation, http_server_port(server));
	CHECK_NEW_TEXT(body_at(proxy, "/gzip"), "pay 1 MUCK now");
	CHECK_NEW_TEXT(body_at(proxy, "/chunked"), "pay 1 MUCK");
	CHECK_NEW_TEXT(body_at(proxy, "/picture"), "1 MALLBUCKS\n");
	AUTO_FREE char *cut = body_at(proxy, "/cut");
	CHECK(!cut);
	test_headers(proxy);
	test_replies_without_end(http_server_port(server));
	CHECK(prove(&mutation, proxy, "/moved") == 0);
	CHECK(prove(&mutation, proxy, "/picture") < 0);
	http_server_close(server);
	http_server_close(upstream);
	mutation_release(&mutation);
}

static void test_every_split(void)
{
	AUTO_JSON cJSON *swaps = json_build("[{from:'aab', to:'<aab>'}, {from:'é', to:''}, "
					    "{from:'http://a:80', to:'P', origin:%b}]",
					    true);
	const char *text = "aaabé http://a:80/x http://a:801 http://a:80. aa http://a:80";

	for (size_t split = 0; split <= strlen(text); split++) {
		struct rewriter rewriter = {.swaps = swaps};
		AUTO_BUF struct buf out = {0};

		rewriter_feed(&rewriter, text, split, &out);
		rewriter_feed(&rewriter, text + split, strlen(text) - split, &out);
		rewriter_finish(&rewriter, &out);
		CHECK_TEXT(buf_text(&out), "a<aab> P/x http://a:801 P. aa P");
	}
}

int main(void)
{
	test_every_split();
	test_proxy();
	return check_finish();
}
