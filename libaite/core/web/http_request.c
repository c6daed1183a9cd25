/*
 * Reading a request. libwebsockets' own HTTP role rewrites the target and cannot list a request's
 * headers, which a proxy and an echo both need, so the server uses its raw sockets.
 */
#include "core/base/url.h"
#include "core/web/http_connection.h"
#include "core/web/http_headers.h"

enum {
	MAX_HEAD_BYTES = 256 * 1024,
	MAX_BODY_BYTES = 64 * 1024 * 1024,
};

static bool read_request_line(struct connection *connection, char *line)
{
	struct http_request *request = &connection->request;
	const char *method = strsep(&line, " ");
	const char *target = strsep(&line, " ");

	if (!http_is_token(method, strlen(method)) || !text_starts(target, "/") ||
	    !text_starts(line, "HTTP/1."))
		return false;
	size_t path_length = strcspn(target, "?");
	request->method = xstrdup(method);
	request->target = xstrdup(target);
	request->path = url_decode(target, path_length);
	request->query = url_query_parse(target + path_length + (target[path_length] == '?'));
	connection->closing = text_equals(line, "HTTP/1.0");
	return request->path != NULL;
}

static int read_head(struct connection *connection)
{
	struct buf *input = &connection->input;
	const char *end = memmem(buf_text(input), input->length, "\r\n\r\n", 4);
	char *rest;

	if (!end)
		return input->length > MAX_HEAD_BYTES ? 431 : REQUEST_INCOMPLETE;
	AUTO_FREE char *head = xstrndup(input->data, end - input->data);
	buf_drop_front(input, end - input->data + 4);
	cJSON *headers = connection->request.headers = cJSON_CreateObject();
	char *line = strtok_r(head, "\r\n", &rest);
	if (!line || !read_request_line(connection, line))
		return 400;
	while ((line = strtok_r(NULL, "\r\n", &rest))) {
		if (!http_headers_add_line(headers, line, strlen(line)))
			return 400;
	}
	if (!url_host_is_loopback(json_text(headers, "host")))
		return 403;
	connection->closing |= strcasecmp(json_text(headers, "connection"), "close") == 0;
	if (strcasecmp(json_text(headers, "expect"), "100-continue") == 0)
		buf_add_text(&connection->output, "HTTP/1.1 100 Continue\r\n\r\n");
	return REQUEST_WHOLE;
}

static int read_body(struct connection *connection)
{
	struct http_request *request = &connection->request;
	const char *stated = json_text(request->headers, "content-length");

	if (json_get(request->headers, "transfer-encoding"))
		return 411;
	if (stated[strspn(stated, "0123456789")])
		return 400;
	unsigned long long length = strtoull(stated, NULL, 10);
	if (length > MAX_BODY_BYTES)
		return 413;
	if (connection->input.length < length)
		return REQUEST_INCOMPLETE;
	buf_add(&request->body, connection->input.data, length);
	buf_drop_front(&connection->input, length);
	return REQUEST_WHOLE;
}

int connection_read_request(struct connection *connection)
{
	int outcome = connection->request.headers ? REQUEST_WHOLE : read_head(connection);

	return outcome == REQUEST_WHOLE ? read_body(connection) : outcome;
}

void connection_reset(struct connection *connection)
{
	struct http_request *request = &connection->request;

	free(request->method);
	free(request->target);
	free(request->path);
	cJSON_Delete(request->query);
	cJSON_Delete(request->headers);
	buf_release(&request->body);
	*request = (struct http_request){0};
	buf_release(&connection->reply_headers);
	buf_release(&connection->output);
	connection->sent = 0;
	connection->send_at = 0;
	connection->continuation = NULL;
	connection->state = CONNECTION_READING;
}
