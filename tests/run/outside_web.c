/* Addresses, `request`, and the folder server. */
#include <pthread.h>
#include <sys/stat.h>
#include <unistd.h>

#include "check.h"
#include "core/base/file.h"
#include "core/web/folder_server.h"
#include "core/web/http_client.h"
#include "core/web/http_server.h"
#include "run/outside/outside.h"

static struct variables variables;
static struct outside outside = {.variables = &variables};

static const char *const addresses[][3] = {
	{"http://h:1/a/", "b?c=d#e", "http://h:1/a/b?c=d#e"},
	{"http://h", "b", "http://h/b"},
	{"http://h/app", "login", "http://h/app/login"},
	{"http://h/app", "/login", "http://h/login"},
	{"http://h/a/page.html?x=1#y", "../b c/é", "http://h/b%20c/%C3%A9"},
	{"http://h/a?x=1", "#/route", "http://h/a?x=1#/route"},
	{"http://h/a?x=1", "?y=2", "http://h/a?y=2"},
	{"http://h/a/", "/#/route?x=1", "http://h/#/route?x=1"},
	{"https://h/a/", "//other/b", "https://other/b"},
	{"http://h/", "a%2Fb?to=http://x/../y", "http://h/a%2Fb?to=http://x/../y"},
	{NULL, "about:blank", "about:blank"},
};

static void test_addresses(void)
{
	struct error err;

	for (size_t i = 0; i < COUNT_OF(addresses); i++)
		CHECK_NEW_TEXT(outside_resolve_url(addresses[i][0], addresses[i][1], &err),
			       addresses[i][2]);
	CHECK(!outside_resolve_url(NULL, "/a", &err) && err.exit == EXIT_INVALID);
	CHECK(!outside_resolve_url("localhost:3000", "/a", &err) && strstr(err.text, "http://"));
}

static void echo(struct http_request *request, void *arg)
{
	const cJSON *headers = request->headers;
	AUTO_FREE char *text =
		xformat("%s|%s|%s|%s|%s", request->method, json_text(headers, "cookie"),
			json_text(headers, "x-key"), json_text(headers, "authorization"),
			buf_text(&request->body));

	(void)arg;
	http_reply_text(request, 200, text);
}

static void answer(struct http_request *request, void *arg)
{
	const char *to = json_string(request->query, "to");

	if (json_get(request->query, "cookie"))
		http_add_header(request, "Set-Cookie", json_text(request->query, "cookie"));
	if (text_equals(request->path, "/background"))
		http_step_aside(request);
	if (to)
		http_redirect(request, (int)strtol(request->path + 1, NULL, 10), to);
	else if (text_equals(request->path, "/hang"))
		http_linger(request, -1);
	else
		echo(request, arg);
}

/* "STATUS BODY", then the cookies that were set. Takes options. */
static char *sent(const char *method, const char *url, cJSON *options)
{
	AUTO_JSON cJSON *command = json_build("{args:[%s, %s], options:%J}", method, url, options);
	AUTO_JSON cJSON *cookies = json_build(
		"[{name:'id', value:'7', domain:'127.0.0.1', path:'/', httpOnly:true, expires:-1},"
		" {name:'deep', value:'1', domain:'127.0.0.1', path:'/deep'},"
		" {name:'other', value:'1', domain:'.example.test', path:'/'}]");
	struct buf text = {0};
	struct reply reply;
	struct error err;

	outside.deadline = clock_ms() + (text_equals(url, "/hang") ? 50 : 30000);
	if (outside_request(&outside, command, cookies, &reply, &err) < 0)
		return xstrdup(err.exit == EXIT_FAILED ? "failed" : err.code);
	buf_format(&text, "%d %s", reply.status, buf_text(&reply.body));
	JSON_EACH (cookie, reply.cookies)
		buf_format(&text, " [%s=%s %s %d]", json_text(cookie, "name"),
			   json_text(cookie, "value"), json_text(cookie, "sameSite"),
			   json_int(cookie, "expires", 0));
	reply_release(&reply);
	return buf_detach(&text);
}

static void test_bodies(void)
{
	variables_set(&variables, "trap", "a\",\"b\":\"&c=\r\nX-Key: 1");
	variables_set(&variables, "n", "12");
	variables_set(&variables, "zip", "012");
	CHECK_NEW_TEXT(sent("post", "/", json_build("{json:%s}", "[\"{{trap}}\",{{n}},{{zip}}]")),
		       "200 POST|id=7|||[\"a\\\",\\\"b\\\":\\\"&c=\\r\\nX-Key: 1\",12,\"012\"]");
	CHECK_NEW_TEXT(sent("PUT", "/background", json_build("{body:'a={{trap}}'}")),
		       "200 PUT|id=7|||a=a%22%2C%22b%22%3A%22%26c%3D%0D%0AX-Key%3A%201");
	CHECK_NEW_TEXT(
		sent("GET", "/", json_build("{basic:%s, header:['Cookie: own=1']}", "a:%41")),
		"200 GET|own=1||Basic YTolNDE=|");
	CHECK_NEW_TEXT(sent("GET", "/", json_build("{header:['A: {{trap}}']}")), "E003");
	CHECK_NEW_TEXT(sent("{{trap}}", "/", NULL), "E003");
	CHECK_NEW_TEXT(sent("POST", "/", json_build("{json:'[1,'}")), "E003");
	CHECK_NEW_TEXT(sent("POST", "/", json_build("{file:['a=absent']}")), "E003");
	CHECK_NEW_TEXT(sent("GET", "file:///dev/null", NULL), "E003");
	CHECK_NEW_TEXT(sent("GET", "/hang", NULL), "failed");
}

static void test_redirects(int port)
{
	AUTO_JSON cJSON *private = json_build("{basic:'a:b', header:['X-Key: k'], body:'x'}");
	AUTO_FREE char *away = xformat("/302?to=http://localhost:%d/", port);
	AUTO_FREE char *away_with_body = xformat("/307?to=http://localhost:%d/", port);

	CHECK_NEW_TEXT(sent("POST", "/307?to=/", json_copy(private)),
		       "200 POST|id=7|k|Basic YTpi|x");
	CHECK_NEW_TEXT(sent("POST", "/302?to=/", json_copy(private)), "200 GET|id=7|k|Basic YTpi|");
	CHECK_NEW_TEXT(sent("POST", away, json_copy(private)), "200 GET||||");
	CHECK_NEW_TEXT(sent("POST", away_with_body, json_copy(private)), "307 ");
	CHECK_NEW_TEXT(sent("GET", "/302?to=file:///dev/null", NULL), "302 ");
	CHECK_NEW_TEXT(sent("GET", "/302?to=/", json_build("{status:302}")), "302 ");
	CHECK_NEW_TEXT(sent("GET", "/302?to=%23again", NULL), "failed");
	CHECK_NEW_TEXT(sent("GET", "/302?to=/&cookie=id=8;SameSite=strict", NULL),
		       "200 GET|id=8||| [id=8 Strict 0]");
	CHECK_NEW_TEXT(sent("GET", "/302?to=/&cookie=id=;Max-Age=0", NULL), "200 GET|||| [id=  1]");
}

static void test_request(void)
{
	struct error err;
	struct http_server *server = http_server_open(0, answer, NULL, &err);

	AUTO_FREE char *base = xformat("http://127.0.0.1:%d/", http_server_port(server));
	CHECK(!http_server_open(http_server_port(server), answer, NULL, &err));
	outside.base_url = base;
	test_bodies();
	test_redirects(http_server_port(server));
	CHECK_NEW_TEXT(sent("GET", "/last", NULL), "200 GET|id=7|||");
	http_server_close(server);
	outside.base_url = NULL;
}

static int status_of(const char *method, const char *base, const char *path, const char *header)
{
	AUTO_FREE char *url = xformat("%s%s", base, path);
	AUTO_JSON cJSON *headers = json_build("[%s]", header);
	struct http_call call = {.method = method, .url = url, .headers = headers};
	AUTO_ANSWER struct http_answer got = {0};
	struct error err;

	http_send(&call, &got, &err);
	return got.status;
}

static bool listens_only_on_loopback(const char *url)
{
	AUTO_FREE char *listener = xformat(" 0100007F:%04lX 00000000:0000 0A",
					   strtol(strrchr(url, ':') + 1, NULL, 10));
	AUTO_BUF struct buf sockets = {0};
	struct error err;

	file_read("/proc/net/tcp", 1 << 24, &sockets, &err);
	return strstr(buf_text(&sockets), listener);
}

static void test_folder_server(void)
{
	static const char *const files[] = {"site/a b.html", "site/sub/index.html", "site/.env",
					    "site/.git/config", "site-private/key"};
	static const char *const refused[] = {".env",
					      "%2eenv",
					      ".git/config",
					      "%2e%2e/site-private/key",
					      "..%2fsite-private/key",
					      "out",
					      "hidden",
					      "pipe",
					      "absent",
					      ""};
	struct folder_server server;
	struct error err;

	for (size_t i = 0; i < COUNT_OF(files); i++)
		file_write(files[i], "x", 1, 0600, &err);
	CHECK(!symlink("../site-private/key", "site/out") && !symlink(".env", "site/hidden") &&
	      !symlink("a b.html", "site/in") && !mkfifo("site/pipe", 0600));
	CHECK(folder_server_start(&server, "site", &err) == 0);
	CHECK(listens_only_on_loopback(server.url));
	CHECK(status_of("GET", server.url, "a%20b.html?x=1", NULL) == 200);
	CHECK(status_of("HEAD", server.url, "in", NULL) == 200);
	CHECK(status_of("GET", server.url, "sub/", NULL) == 200);
	CHECK(status_of("GET", server.url, "sub", NULL) == 301);
	for (size_t i = 0; i < COUNT_OF(refused); i++)
		CHECK(status_of("GET", server.url, refused[i], NULL) == 404);
	CHECK(status_of("GET", server.url, "in%00.png", NULL) == 400);
	CHECK(status_of("PUT", server.url, "in", NULL) == 405);
	CHECK(status_of("GET", server.url, "in", "Host: localhost.example.test") == 403);
	AUTO_FREE char *url = xstrdup(server.url);
	folder_server_stop(&server);
	CHECK(!listens_only_on_loopback(url));
}

int main(void)
{
	struct error err;
	AUTO_FREE char *folder = folder_make_temporary("aite-unit-", &err);

	CHECK(chdir(folder) == 0);
	outside.folder = ".";
	test_addresses();
	test_folder_server();
	test_request();
	folder_remove(folder);
	cJSON_Delete(variables.values);
	return check_finish();
}
