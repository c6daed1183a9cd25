/* Making a reply. The server sends it when the handler returns. */
#include <sys/param.h>

#include "core/web/http_exchange.h"
#include "core/web/http_headers.h"

enum {
	STREAM_PIECE_BYTES = 32 * 1024
};

void http_add_header(struct http_request *request, const char *name, const char *value)
{
	AUTO_FREE char *folded = text_fold(name);
	AUTO_FREE char *line = xstrdup(value);

	if (!http_is_token(name, strlen(name)) ||
	    text_has_word("content-length transfer-encoding connection keep-alive", folded))
		return;
	for (char *end = line; (end = strpbrk(end, "\r\n"));)
		*end = ' ';
	cJSON_AddStringToObject(exchange_of(request)->reply_headers, name, line);
}

static void reply_with(struct http_request *request, int status, const char *type,
		       struct MHD_Response *reply)
{
	struct exchange *exchange = exchange_of(request);

	if (type)
		http_add_header(request, "Content-Type", type);
	if (!cJSON_GetObjectItem(exchange->reply_headers, "Cache-Control"))
		http_add_header(request, "Cache-Control", "no-store");
	JSON_EACH (header, exchange->reply_headers)
		MHD_add_response_header(reply, header->string, header->valuestring);
	exchange->status = status;
	exchange->reply = reply;
}

void http_reply(struct http_request *request, int status, const char *type, const void *body,
		size_t length)
{
	if (!exchange_of(request)->reply)
		reply_with(request, status, type,
			   MHD_create_response_from_buffer(length, (void *)body,
							   MHD_RESPMEM_MUST_COPY));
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

static ssize_t read_stream(void *arg, uint64_t position, char *into, size_t room)
{
	struct exchange *exchange = arg;
	struct buf *unsent = &exchange->unsent;

	(void)position;
	while (unsent->length == 0 && exchange->flow == HTTP_MORE)
		exchange->flow =
			exchange->stream.next(&exchange->request, exchange->stream.state, unsent);
	if (unsent->length == 0)
		return exchange->flow == HTTP_END ? MHD_CONTENT_READER_END_OF_STREAM
						  : MHD_CONTENT_READER_END_WITH_ERROR;
	size_t length = MIN(room, unsent->length);
	memcpy(into, unsent->data, length);
	buf_drop_front(unsent, length);
	return (ssize_t)length;
}

void http_reply_stream(struct http_request *request, int status, const char *type,
		       struct http_stream stream)
{
	exchange_of(request)->stream = stream;
	reply_with(request, status, type,
		   MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, STREAM_PIECE_BYTES,
						     read_stream, request, NULL));
}
