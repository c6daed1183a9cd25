#include "write/editor/server.h"

#include <poll.h>
#include <sys/param.h>
#include <unistd.h>

#include "core/base/file.h"
#include "core/stream/record.h"
#include "write/editor/answers.h"
#include "write/editor/findings.h"
#include "write/editor/manual.h"

enum {
	PARSE_ERROR = -32700,
	INVALID_REQUEST = -32600,
	METHOD_NOT_FOUND = -32601,
	SYNC_WHOLE_TEXT = 1,
	IDLE_MS = 500, /* how often the disk is looked at, between messages */
};

static const struct {
	const char *method;
	const char *capability;
	cJSON *(*answer)(const struct request *request);
} answers[] = {
	{"textDocument/completion", NULL, answer_completion},
	{"textDocument/codeLens", NULL, answer_lenses},
	{"textDocument/hover", "hoverProvider", answer_hover},
	{"textDocument/definition", "definitionProvider", answer_definition},
	{"textDocument/documentSymbol", "documentSymbolProvider", answer_symbols},
	{"textDocument/codeAction", "codeActionProvider", answer_actions},
	{"textDocument/formatting", "documentFormattingProvider", answer_formatting},
};

/* Takes the message. */
static void send_message(struct server *server, cJSON *message)
{
	json_set_string(message, "jsonrpc", "2.0");
	AUTO_FREE char *text = json_print(message);
	buf_format(&server->out, "Content-Length: %zu\r\n\r\n%s", strlen(text), text);
	cJSON_Delete(message);
}

/* Takes the result. */
static void reply(struct server *server, const cJSON *id, cJSON *result)
{
	send_message(server,
		     json_build("{id:%j, result:%J}", id, result ? result : cJSON_CreateNull()));
}

static void refuse(struct server *server, const cJSON *id, int code, const char *why)
{
	send_message(server, json_build("{id:%J, error:{code:%d, message:%s}}",
					id ? json_copy(id) : cJSON_CreateNull(), code, why));
}

static void publish(struct server *server, const char *uri, const cJSON *findings)
{
	cJSON *diagnostics = cJSON_CreateArray();

	JSON_EACH (finding, findings)
		cJSON_AddItemToArray(diagnostics, json_copy(json_get(finding, "diagnostic")));
	send_message(server, json_build("{method:'textDocument/publishDiagnostics', "
					"params:{uri:%s, diagnostics:%J}}",
					uri, diagnostics));
}

static void check(struct server *server, struct buffer *buffer)
{
	if (!buffer->unchecked)
		return;
	cJSON_Delete(buffer->findings);
	buffer->findings = findings_of(&server->workspace, buffer);
	buffer->unchecked = false;
	publish(server, buffer->uri, buffer->findings);
}

static cJSON *capabilities(void)
{
	cJSON *offered = json_build(
		"{textDocumentSync:{openClose:%b, change:%d, save:%b}, codeLensProvider:{}, "
		"completionProvider:{triggerCharacters:[' ', ':', '{', '(']}}",
		true, SYNC_WHOLE_TEXT, true);

	for (size_t i = 0; i < COUNT_OF(answers); i++) {
		if (answers[i].capability)
			json_set_bool(offered, answers[i].capability, true);
	}
	return json_build("{capabilities:%J, serverInfo:{name:'aite', version:%s}}", offered,
			  AITE_VERSION);
}

static const char *uri_in(const cJSON *params)
{
	return json_string(json_get(params, "textDocument"), "uri");
}

static cJSON *answer_about(struct server *server, const cJSON *params,
			   cJSON *(*answer)(const struct request *request))
{
	struct buffer *buffer = workspace_find(&server->workspace, uri_in(params));
	const cJSON *position = json_get(params, "position");

	if (!buffer)
		return NULL;
	const struct document *document = &buffer->document;
	int row = MAX(0, MIN(json_int(position, "line", 0), document->count - 1));
	const char *at = row_at_units(&document->rows[row], json_int(position, "character", 0));
	if (answer == answer_actions)
		check(server, buffer);
	return answer(&(struct request){&server->workspace, server->manual, buffer, document,
					params, row, at});
}

static void take_request(struct server *server, const char *method, const cJSON *id,
			 const cJSON *params)
{
	size_t i = 0;

	while (i < COUNT_OF(answers) && !text_equals(answers[i].method, method))
		i++;
	if (server->shut_down)
		refuse(server, id, INVALID_REQUEST, "the server has been shut down");
	else if (i < COUNT_OF(answers))
		reply(server, id, answer_about(server, params, answers[i].answer));
	else if (text_equals(method, "initialize"))
		reply(server, id, capabilities());
	else if ((server->shut_down = text_equals(method, "shutdown")))
		reply(server, id, NULL);
	else
		refuse(server, id, METHOD_NOT_FOUND, "aite has no such method");
}

/* Any document may be a fragment of another. */
static void doubt_all(struct server *server)
{
	for (struct buffer *buffer = server->workspace.buffers; buffer; buffer = buffer->next)
		buffer->unchecked = true;
}

static void take_notice(struct server *server, const char *method, const cJSON *params)
{
	const char *uri = uri_in(params);
	struct buffer *buffer = workspace_find(&server->workspace, uri);
	const cJSON *change = json_first(json_get(params, "contentChanges"));
	const char *text =
		json_string(change ? change->prev : json_get(params, "textDocument"), "text");

	if (text_equals(method, "textDocument/didOpen") && uri && text) {
		buffer = workspace_put(&server->workspace, uri, text);
		last_run_refresh(&buffer->last_run, &buffer->document);
	} else if (text_equals(method, "textDocument/didChange") && buffer && text) {
		workspace_put(&server->workspace, uri, text);
	} else if (text_equals(method, "textDocument/didSave")) {
		doubt_all(server);
	} else if (text_equals(method, "textDocument/didClose") && buffer) {
		publish(server, uri, NULL);
		workspace_close(&server->workspace, buffer);
	} else if (text_equals(method, "exit")) {
		server->exited = true;
	}
}

static void take_message(struct server *server, const char *text, size_t length)
{
	struct error err;
	AUTO_JSON cJSON *message = json_parse(text, length, &err);
	const char *method = json_string(message, "method");
	const cJSON *id = json_get(message, "id");

	if (!message)
		refuse(server, NULL, PARSE_ERROR, err.text);
	else if (!method)
		refuse(server, id, INVALID_REQUEST, "the message has no method");
	else if (id)
		take_request(server, method, id, json_get(message, "params"));
	else
		take_notice(server, method, json_get(message, "params"));
}

/* The length that the headers give, or -1. */
static long long content_length(const char *headers, size_t length)
{
	AUTO_FREE char *text = text_from_bytes(headers, length);
	const char *field = strcasestr(text, "content-length:");
	const char *digits = field ? strchr(field, ':') + 1 : "";
	char *end;
	long long bytes = strtoll(digits, &end, 10);

	return end > digits && bytes <= RECORD_MAX_BYTES ? bytes : -1;
}

/* Returns how much it used, which is 0 until a whole message has come. */
static size_t take_frame(struct server *server, const char *bytes, size_t length)
{
	const char *gap = memmem(bytes, length, "\r\n\r\n", 4);

	if (!gap)
		return length > RECORD_MAX_BYTES ? length : 0;
	size_t head = (size_t)(gap - bytes) + 4;
	long long body = content_length(bytes, head);
	if (body < 0) {
		refuse(server, NULL, PARSE_ERROR,
		       "the message has no Content-Length that can be used");
		return head;
	}
	if (length - head < (size_t)body)
		return 0;
	take_message(server, bytes + head, (size_t)body);
	return head + (size_t)body;
}

void server_take(struct server *server)
{
	size_t used = 0;

	for (size_t more = 1; more && !server->exited; used += more)
		more = take_frame(server, buf_text(&server->in) + used, server->in.length - used);
	buf_drop_front(&server->in, used);
	for (struct buffer *buffer = server->workspace.buffers; buffer; buffer = buffer->next)
		check(server, buffer);
}

void server_release(struct server *server)
{
	while (server->workspace.buffers)
		workspace_close(&server->workspace, server->workspace.buffers);
	cJSON_Delete(server->manual);
	buf_release(&server->in);
	buf_release(&server->out);
}

static void look_for_runs(struct server *server)
{
	for (struct buffer *buffer = server->workspace.buffers; buffer; buffer = buffer->next)
		buffer->unchecked |= last_run_refresh(&buffer->last_run, &buffer->document);
}

static int serve(struct server *server, struct error *err)
{
	struct pollfd input = {STDIN_FILENO, POLLIN, 0};

	while (!server->exited) {
		if (poll(&input, 1, IDLE_MS) <= 0)
			look_for_runs(server);
		else if (buf_read(&server->in, STDIN_FILENO) <= 0)
			break;
		server_take(server);
		if (fd_write_all(STDOUT_FILENO, buf_text(&server->out), server->out.length) < 0)
			return error_system(err, EXIT_OUTSIDE, "cannot write to the editor");
		buf_truncate(&server->out, 0);
	}
	return server->shut_down ? EXIT_PASSED : EXIT_FAILED;
}

int server_run(const struct settings *settings, struct error *err)
{
	struct server server = {.manual = manual_read()};
	int code = serve(&server, err);

	(void)settings;
	server_release(&server);
	return code;
}
