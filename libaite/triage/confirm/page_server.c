#include "triage/confirm/page_server.h"

#include <openssl/crypto.h>

#include "core/base/interrupt.h"
#include "core/base/url.h"
#include "core/results/pictures.h"
#include "core/settings/program.h"
#include "core/web/static_files.h"
#include "triage/confirm/approve.h"
#include "triage/report/html.h"

enum {
	TOKEN_LENGTH = 32
};

/* Every path starts with the token, so that the page's relative addresses carry it too. */
struct page_server {
	const struct hearing *hearing;
	char *prefix; /* "/TOKEN/" */
};

static void send_page(struct http_request *request, const struct hearing *hearing)
{
	AUTO_FREE char *page = NULL;
	size_t length = 0;
	FILE *out = open_memstream(&page, &length);
	struct error err = {.text = "out of memory"};
	int outcome = out ? html_write(out, &hearing->report, true, &err) : -1;

	if (out)
		fclose(out);
	if (outcome < 0)
		http_reply_text(request, 500, err.text);
	else
		http_reply(request, 200, "text/html; charset=utf-8", page, length);
}

static cJSON *carry_out(const struct hearing *hearing, const char *path, const cJSON *result,
			const cJSON *form, struct error *err)
{
	if (text_ends(path, "/approve"))
		return hearing_approve(hearing, result, json_text(form, "now"), err);
	if (text_ends(path, "/undo"))
		return hearing_undo(hearing, result, json_text(form, "now"), err);
	return hearing_decide(hearing, result, json_text(form, "verdict"), err);
}

static void take_verdict(struct http_request *request, void *arg)
{
	const struct page_server *server = arg;

	/* A verdict may rerun or repair its test, and the page is still served meanwhile. */
	http_step_aside(request);
	AUTO_JSON cJSON *form = url_query_parse(buf_text(&request->body));
	const char *word =
		text_ends(request->path, "/verdict") ? json_text(form, "verdict") : "script";
	struct error err = {.text = "the verdict is app, script or flaky"};
	AUTO_JSON cJSON *result =
		text_has_word("app script flaky", word)
			? hearing_find(server->hearing, json_text(form, "test"), &err)
			: NULL;
	AUTO_JSON cJSON *verdict =
		result ? carry_out(server->hearing, request->path, result, form, &err) : NULL;

	if (!verdict) {
		http_reply_text(request, result ? 500 : 400, err.text);
		return;
	}
	AUTO_FREE char *key = result_key(result);
	AUTO_FREE char *back = xformat("%s#t-%s", server->prefix, key);
	program_say("aite-confirm", "%s: %s. %s", json_text(result, "name"), word,
		    json_text(verdict, "outcome"));
	http_redirect(request, 303, back);
}

/* The server has already refused any Host that is not a loopback name. */
static bool is_from_own_page(const struct http_request *request)
{
	AUTO_FREE char *own = xformat("http://%s", json_text(request->headers, "host"));

	return json_is(request->headers, "origin", own);
}

static bool is_timeline(const char *path)
{
	return text_starts(path, TIMELINE_PREFIX) && text_ends(path, ".html") && !strchr(path, '/');
}

static void route(struct http_request *request, void *arg)
{
	const struct page_server *server = arg;
	size_t length = strlen(server->prefix);
	bool has_token = strlen(request->path) >= length &&
			 CRYPTO_memcmp(request->path, server->prefix, length) == 0;
	const char *path = has_token ? request->path + length : "";
	bool reads = text_has_word("GET HEAD", request->method);

	http_add_header(request, "Referrer-Policy", "same-origin");
	http_add_header(request, "X-Frame-Options", "DENY");
	if (!has_token)
		http_reply_text(request, 403,
				"Open the whole address that `aite confirm` printed.");
	else if (!reads && !is_from_own_page(request))
		http_reply_text(request, 403,
				"A verdict is taken only from the report's own page.");
	else if (text_equals(request->method, "POST") &&
		 text_has_word("verdict approve undo", path))
		take_verdict(request, arg);
	else if (reads && (!*path || text_equals(path, "report.html")))
		send_page(request, server->hearing);
	else if (reads && (picture_ending(path) == path || is_timeline(path)))
		http_reply_file(request, server->hearing->report.folder, path - 1);
	else
		http_reply_text(request, 404, "Not found.");
}

int page_server_run(const struct hearing *hearing, int port, struct error *err)
{
	AUTO_FREE char *token = text_random(TOKEN_LENGTH);
	AUTO_FREE char *prefix = xformat("/%s/", token);
	struct hearing on_page = *hearing;
	struct page_server own = {&on_page, prefix};

	on_page.is_on_page = true;
	struct http_server *server = http_server_open(port, route, &own, err);

	if (!server)
		return -1;
	interrupt_catch();
	program_say("aite-confirm", "open this address to judge %s; Ctrl-C stops",
		    hearing->report.folder);
	printf("http://127.0.0.1:%d%s\n", http_server_port(server), prefix);
	fflush(stdout);
	interrupt_await();
	http_server_close(server);
	return 0;
}
