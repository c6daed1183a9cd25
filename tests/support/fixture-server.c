/*
 * fixture-server FOLDER [PORT]: prints its URL, then serves until SIGTERM. It answers as both
 * 127.0.0.1 and localhost, which Chrome takes for two sites. Any method works on any route.
 *
 *   /ok/...              200 and {} or ?answer=JSON; with ?fail=1 (as on /slow and /WRONG), 500
 *   /status/NNN/...      that status
 *   /slow/MS/...         200 after so long
 *   /WRONG               200, and is counted; /wrong-count gives the count
 *   /hang                never answers
 *   /drop                closes the connection with no answer
 *   /cut                 a page that breaks off before its end
 *   /guarded/FILE        the file, behind Basic authentication as ada:open-sesame
 *   /echo                {method, target, path, query, headers, body}
 *   /redirect?to=URL     302, or &status=NNN
 *   /set-cookie?K=V&...  sets each cookie; V may go on with "; HttpOnly" and the like
 *   /count/NAME          {"count": N}, one more each time
 *   /events?every=MS     an endless event stream; &type=T gives it another content type
 *   /log                 the requests so far, as lines of /echo's JSON; DELETE clears them
 *   anything else        the file in FOLDER; ?delay=MS holds it back, ?header=K:V adds a header
 */
#include "core/base/interrupt.h"
#include "core/web/http_server.h"
#include "core/web/static_files.h"

struct site {
	const char *folder;
	struct buf log;
	cJSON *counts;
	int wrong;
};

static int query_number(const struct http_request *request, const char *name, int fallback)
{
	const char *text = json_string(request->query, name);

	return text ? (int)strtol(text, NULL, 10) : fallback;
}

static cJSON *describe(const struct http_request *request)
{
	AUTO_FREE char *body = text_from_bytes(buf_text(&request->body), request->body.length);

	return json_build("{method:%s, target:%s, path:%s, query:%j, headers:%j, body:%s}",
			  request->method, request->target, request->path, request->query,
			  request->headers, body);
}

static void reply_empty(struct http_request *request, int status)
{
	http_reply(request, status, "application/json", "{}", 2);
}

static enum http_flow send_event(struct http_request *request, void *unused, struct buf *out)
{
	(void)unused;
	buf_add_text(out, "data: tick\n\n");
	return http_linger(request, query_number(request, "every", 100)) ? HTTP_MORE : HTTP_CUT;
}

static void set_cookies(struct http_request *request)
{
	JSON_EACH (field, request->query) {
		AUTO_FREE char *cookie = xformat("%s=%s", field->string, field->valuestring);

		http_add_header(request, "Set-Cookie", cookie);
	}
	reply_empty(request, 200);
}

static void reply_count(struct http_request *request, struct site *site)
{
	int count = json_int(site->counts, request->path, 0) + 1;
	AUTO_JSON cJSON *reply = json_build("{count:%d}", count);

	json_set_number(site->counts, request->path, count);
	http_reply_json(request, 200, reply);
}

static void reply_file(struct http_request *request, const struct site *site)
{
	JSON_EACH (field, request->query) {
		AUTO_FREE char *name =
			xstrndup(field->valuestring, strcspn(field->valuestring, ":"));

		if (text_equals(field->string, "header") && field->valuestring[strlen(name)])
			http_add_header(request, name, field->valuestring + strlen(name) + 1);
	}
	http_linger(request, query_number(request, "delay", 0));
	http_reply_file(request, site->folder, request->path);
}

static void reply_guarded(struct http_request *request, const struct site *site)
{
	if (json_is(request->headers, "authorization", "Basic YWRhOm9wZW4tc2VzYW1l")) {
		http_reply_file(request, site->folder, request->path + strlen("/guarded"));
		return;
	}
	http_add_header(request, "WWW-Authenticate", "Basic realm=\"guarded\"");
	reply_empty(request, 401);
}

static void reply_cut(struct http_request *request)
{
	/* The server itself would not promise more than it sends. */
	dprintf(request->socket,
		"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nContent-Length: 9000\r\n\r\n"
		"<!doctype html><h1>Orders</h1>%2000s",
		"");
	http_linger(request, 100);
}

static void route(struct http_request *request, struct site *site, const char *kind, int number)
{
	if (text_equals(kind, "ok") && json_string(request->query, "answer")) {
		AUTO_JSON cJSON *answer = cJSON_Parse(json_text(request->query, "answer"));

		http_reply_json(request, 200, answer);
	} else if (text_has_word("ok slow WRONG", kind)) {
		site->wrong += text_equals(kind, "WRONG");
		http_linger(request, text_equals(kind, "slow") ? number : 0);
		reply_empty(request, json_is(request->query, "fail", "1") ? 500 : 200);
	} else if (text_equals(kind, "status")) {
		reply_empty(request, number);
	} else if (text_equals(kind, "hang")) {
		http_linger(request, -1);
	} else if (text_equals(kind, "guarded")) {
		reply_guarded(request, site);
	} else if (text_equals(kind, "cut")) {
		reply_cut(request);
	} else if (text_equals(kind, "echo")) {
		AUTO_JSON cJSON *echo = describe(request);

		http_reply_json(request, 200, echo);
	} else if (text_equals(kind, "redirect")) {
		http_redirect(request, query_number(request, "status", 302),
			      json_text(request->query, "to"));
	} else if (text_equals(kind, "set-cookie")) {
		set_cookies(request);
	} else if (text_equals(kind, "count")) {
		reply_count(request, site);
	} else if (text_equals(kind, "events")) {
		const char *type = json_string(request->query, "type");

		http_reply_stream(request, 200, type ? type : "text/event-stream",
				  (struct http_stream){.next = send_event});
	} else if (!text_equals(kind, "drop")) {
		reply_file(request, site);
	}
}

static void handle(struct http_request *request, void *arg)
{
	struct site *site = arg;
	AUTO_FREE char *kind = xstrndup(request->path + 1, strcspn(request->path + 1, "/"));
	const char *rest = request->path + 1 + strlen(kind);

	if (text_equals(kind, "log")) {
		if (text_equals(request->method, "DELETE"))
			buf_truncate(&site->log, 0);
		http_reply_text(request, 200, buf_text(&site->log));
	} else if (text_equals(kind, "wrong-count")) {
		AUTO_FREE char *count = xformat("%d\n", site->wrong);

		http_reply_text(request, 200, count);
	} else {
		AUTO_JSON cJSON *entry = describe(request);
		AUTO_FREE char *line = json_print(entry);

		buf_format(&site->log, "%s\n", line);
		route(request, site, kind, *rest ? (int)strtol(rest + 1, NULL, 10) : 0);
	}
}

int main(int argc, char **argv)
{
	struct error err;

	if (argc < 2 || argc > 3) {
		fputs("usage: fixture-server FOLDER [PORT]\n", stderr);
		return EXIT_INVALID;
	}
	struct site site = {.folder = argv[1], .counts = cJSON_CreateObject()};
	int port = argc > 2 ? (int)strtol(argv[2], NULL, 10) : 0;
	struct http_server *server = http_server_open(port, handle, &site, &err);
	if (server) {
		interrupt_catch();
		printf("http://127.0.0.1:%d/\n", http_server_port(server));
		fflush(stdout);
		interrupt_await();
		http_server_close(server);
	} else {
		fprintf(stderr, "fixture-server: %s\n", err.text);
	}
	cJSON_Delete(site.counts);
	buf_release(&site.log);
	return server ? EXIT_PASSED : EXIT_OUTSIDE;
}
