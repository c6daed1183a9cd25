/* Writing a reply into its connection's output. The server sends it when the handler returns. */
#include "core/web/http_connection.h"
#include "core/web/http_headers.h"

static const char *status_phrase(int status)
{
	static const char *const classes[] = {"OK", "Redirect", "Client Error", "Server Error"};

	if (status == 404)
		return "Not Found";
	return status >= 200 && status < 600 ? classes[status / 100 - 2] : "Status";
}

void http_add_header(struct http_request *request, const char *name, const char *value)
{
	struct buf *headers = &connection_of(request)->reply_headers;
	AUTO_FREE char *folded = text_fold(name);

	if (!http_is_token(name, strlen(name)) ||
	    text_has_word("content-length transfer-encoding connection keep-alive", folded))
		return;
	buf_format(headers, "\r\n%s: ", name);
	for (; *value; value++)
		buf_add(headers, *value == '\r' || *value == '\n' ? " " : value, 1);
}

void http_delay(struct http_request *request, int ms)
{
	connection_of(request)->send_at = clock_ms() + ms;
}

/* All of the head but its last line end, so that a length can follow. */
static void write_head(struct connection *connection, int status, const char *type)
{
	if (type)
		http_add_header(&connection->request, "Content-Type", type);
	if (!strcasestr(buf_text(&connection->reply_headers), "\nCache-Control:"))
		http_add_header(&connection->request, "Cache-Control", "no-store");
	buf_format(&connection->output, "HTTP/1.1 %d %s%s\r\n%s", status, status_phrase(status),
		   buf_text(&connection->reply_headers),
		   connection->closing ? "Connection: close\r\n" : "");
}

void http_reply(struct http_request *request, int status, const char *type, const void *body,
		size_t length)
{
	struct connection *connection = connection_of(request);
	bool has_body = status != 204 && status != 304;

	if (connection->state == CONNECTION_REPLIED)
		return;
	write_head(connection, status, type);
	if (has_body)
		buf_format(&connection->output, "Content-Length: %zu\r\n", length);
	buf_add_text(&connection->output, "\r\n");
	if (has_body && !text_equals(request->method, "HEAD"))
		buf_add(&connection->output, body, length);
	connection->state = CONNECTION_REPLIED;
}

void http_reply_text(struct http_request *request, int status, const char *text)
{
	http_reply(request, status, "text/plain; charset=utf-8", text, strlen(text));
}

void http_reply_json(struct http_request *request, int status, const cJSON *value)
{
	AUTO_FREE char *text = json_print(value);

	http_reply(request, status, "application/json", text, strlen(text));
}

void http_redirect(struct http_request *request, int status, const char *location)
{
	http_add_header(request, "Location", location);
	http_reply(request, status, NULL, "", 0);
}

void http_stream_start(struct http_request *request, int status, const char *type)
{
	struct connection *connection = connection_of(request);

	connection->closing = true;
	write_head(connection, status, type);
	buf_add_text(&connection->output, "\r\n");
}

void http_stream_add(struct http_request *request, const void *bytes, size_t length)
{
	buf_add(&connection_of(request)->output, bytes, length);
}

void http_hang_up(struct http_request *request)
{
	connection_of(request)->closing = true;
	connection_of(request)->state = CONNECTION_REPLIED;
}
