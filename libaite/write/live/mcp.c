#include "write/live/mcp.h"

#include <unistd.h>

#include "core/base/file.h"
#include "core/settings/child.h"
#include "write/live/mcp_content.h"
#include "write/live/mcp_guide.h"
#include "write/live/mcp_progress.h"
#include "write/live/mcp_revision.h"

enum {
	TOOLS_MAX_BYTES = 64 * 1024
};

struct server {
	const struct settings *settings;
	cJSON *tools; /* as tools/list gives them */
	const char *instructions;
	struct heeding input;
	struct buf unread; /* the start of a line */
	cJSON *waiting;    /* messages that came during a call; null for a line that is not JSON */
	const cJSON *running; /* that call */
	struct mcp_progress progress;
	int notifications; /* of progress, for the running request */
	bool cancelled;
};

/* Takes the content. */
static cJSON *tool_result(cJSON *content, bool failed)
{
	return json_build("{result:{content:%J, isError:%b}}", content, failed);
}

static bool has_type(const cJSON *value, const char *type)
{
	return (text_equals(type, "string") && cJSON_IsString(value)) ||
	       (text_equals(type, "boolean") && cJSON_IsBool(value)) ||
	       (text_equals(type, "integer") && cJSON_IsNumber(value));
}

/* A tool's one required argument is the verb's operand, and the others are its flags. */
static int add_arguments(cJSON *argv, const cJSON *schema, const cJSON *arguments,
			 struct error *err)
{
	const char *operand = cJSON_GetStringValue(json_first(json_get(schema, "required")));

	JSON_EACH (argument, cJSON_IsObject(arguments) ? arguments : NULL) {
		const cJSON *property = json_get(json_get(schema, "properties"), argument->string);
		AUTO_FREE char *printed = json_print(argument);
		AUTO_FREE char *flag =
			xformat("--%s=%s", argument->string,
				cJSON_IsString(argument) ? argument->valuestring : printed);

		if (cJSON_IsNull(argument))
			continue;
		if (!has_type(argument, json_string(property, "type")))
			return error_set(err, EXIT_INVALID, "'%s' is %s", argument->string,
					 property ? "of the wrong type"
						  : "not an argument of this tool");
		if (!text_equals(argument->string, operand))
			cJSON_AddItemToArray(argv, cJSON_CreateString(flag));
	}
	if (operand && !json_string(arguments, operand))
		return error_set(err, EXIT_INVALID, "'%s' is required", operand);
	cJSON_AddItemToArray(argv, cJSON_CreateString("--"));
	if (operand)
		cJSON_AddItemToArray(argv, json_copy(json_get(arguments, operand)));
	return 0;
}

/* Most tools are the program of their name. */
static cJSON *program_of(const cJSON *tool)
{
	AUTO_FREE char *program = xformat("aite-%s", json_text(tool, "name"));

	if (json_is(tool, "name", "run"))
		return json_build("['aite', 'run', '--json']");
	if (json_is(tool, "name", "picture"))
		return json_build("['aite-try', '--json', '--no-keep', 'screenshot page']");
	return json_build("[%s]", program);
}

static cJSON *content_of(const cJSON *tool, const char *printed, const char *complaint)
{
	if (json_is(tool, "name", "run"))
		return mcp_content_run(printed, complaint);
	if (json_is(tool, "name", "picture"))
		return mcp_content_picture(printed);
	return mcp_content_text(printed);
}

static cJSON *run_tool(struct server *server, const cJSON *tool, const cJSON *arguments)
{
	AUTO_JSON cJSON *argv = program_of(tool);
	AUTO_BUF struct buf complaint = {0};
	struct child child = {.settings = server->settings,
			      .argv = argv,
			      .heeding = &server->input,
			      .complaint = &complaint};
	struct error err;

	if (add_arguments(argv, json_get(tool, "inputSchema"), arguments, &err) < 0)
		return tool_result(mcp_content_text(err.text), true);
	server->progress = (struct mcp_progress){.told_at = clock_ms()};
	AUTO_FREE char *printed = child_run(&child, &err);
	if (!printed)
		return tool_result(mcp_content_text(err.text), true);
	return tool_result(content_of(tool, printed, buf_text(&complaint)), child.status != 0);
}

static cJSON *call_tool(struct server *server, const cJSON *params)
{
	JSON_EACH (tool, server->tools) {
		if (json_is(params, "name", json_text(tool, "name")))
			return run_tool(server, tool, json_get(params, "arguments"));
	}
	return mcp_failure(MCP_INVALID_PARAMS, "there is no such tool");
}

static cJSON *dispatch(struct server *server, const cJSON *request)
{
	cJSON *refusal = mcp_revision_refusal(request);

	if (refusal)
		return refusal;
	if (!json_string(request, "method"))
		return mcp_failure(MCP_INVALID_REQUEST, "a request is an object with a method");
	if (json_is(request, "method", "initialize"))
		return mcp_initialize(request, server->instructions);
	if (json_is(request, "method", "server/discover"))
		return mcp_discover(server->instructions);
	if (json_is(request, "method", "ping"))
		return json_build("{result:{}}");
	if (json_is(request, "method", "tools/list"))
		return json_build("{result:{tools:%j}}", server->tools);
	if (json_is(request, "method", "tools/call"))
		return call_tool(server, json_get(request, "params"));
	return mcp_failure(MCP_METHOD_NOT_FOUND, "there is no such method");
}

/* NULL for a notification and for a cancelled call, which get no reply. */
static cJSON *reply_to(struct server *server, const cJSON *request)
{
	const cJSON *id = json_get(request, "id");

	if (json_string(request, "method") && !id)
		return NULL;
	server->running = request;
	server->notifications = 0;
	server->cancelled = false;
	AUTO_JSON cJSON *reply = cJSON_IsNull(request)
					 ? mcp_failure(MCP_PARSE_ERROR, "that is not JSON")
					 : dispatch(server, request);
	server->running = NULL;
	mcp_revision_complete(request, reply);
	json_set_string(reply, "jsonrpc", "2.0");
	json_set(reply, "id", id ? json_copy(id) : cJSON_CreateNull());
	return server->cancelled ? NULL : json_steal(&reply);
}

static cJSON *reply_to_batch(struct server *server, const cJSON *requests)
{
	AUTO_JSON cJSON *replies = cJSON_CreateArray();

	JSON_EACH (request, requests)
		cJSON_AddItemToArray(replies, reply_to(server, request));
	return json_first(replies) ? json_steal(&replies) : NULL;
}

/* Takes the reply, which may be NULL. */
static bool send_reply(cJSON *reply)
{
	AUTO_JSON cJSON *owned = reply;
	AUTO_FREE char *text = owned ? json_print(owned) : NULL;

	return !text || (puts(text) >= 0 && fflush(stdout) == 0);
}

static void cancel(struct server *server, const cJSON *id)
{
	server->cancelled |= cJSON_Compare(json_get(server->running, "id"), id, true);
	JSON_EACH (message, server->waiting) {
		if (cJSON_Compare(json_get(message, "id"), id, true)) {
			cJSON_Delete(cJSON_DetachItemViaPointer(server->waiting, message));
			return;
		}
	}
}

static void hear_line(struct server *server, const char *line, size_t length)
{
	struct error not_json;
	AUTO_JSON cJSON *message = json_parse(line, length, &not_json);
	const cJSON *id = json_get(message, "id");

	if (json_is(message, "method", "notifications/cancelled"))
		cancel(server, json_get(json_get(message, "params"), "requestId"));
	else if (server->running && id && json_is(message, "method", "ping"))
		send_reply(json_build("{jsonrpc:'2.0', id:%j, result:{}}", id));
	else if (strspn(line, " \t\r") < length)
		cJSON_AddItemToArray(server->waiting,
				     message ? json_steal(&message) : cJSON_CreateNull());
}

static bool hear_client(struct heeding *input)
{
	struct server *server = input->arg;
	struct buf *unread = &server->unread;

	if (buf_read(unread, input->fd) <= 0) {
		input->fd = -1;
		buf_add_char(unread, '\n');
	}
	for (const char *end; (end = memchr(unread->data, '\n', unread->length));) {
		size_t length = (size_t)(end - unread->data);

		hear_line(server, unread->data, length);
		buf_drop_front(unread, length + 1);
	}
	return server->cancelled;
}

static void tell_progress(struct heeding *input, const struct spawn_output *output)
{
	struct server *server = input->arg;
	AUTO_FREE char *news = mcp_progress_news(&server->progress, buf_text(&output->out));

	if (news)
		send_reply(
			mcp_progress_notification(server->running, ++server->notifications, news));
}

static int serve(struct server *server, struct error *err)
{
	while (server->input.fd >= 0 || json_first(server->waiting)) {
		AUTO_JSON cJSON *message = cJSON_DetachItemFromArray(server->waiting, 0);

		if (!message)
			hear_client(&server->input);
		else if (!send_reply(cJSON_IsArray(message) ? reply_to_batch(server, message)
							    : reply_to(server, message)))
			return error_system(err, EXIT_OUTSIDE, "cannot write to the client");
	}
	return 0;
}

int mcp_serve(const struct settings *settings, struct error *err)
{
	AUTO_FREE char *path = path_installed("share/aite/share/mcp-tools.json");
	AUTO_JSON cJSON *tools = file_read_json(path, TOOLS_MAX_BYTES, err);
	AUTO_JSON cJSON *waiting = cJSON_CreateArray();
	AUTO_FREE char *instructions = tools ? mcp_guide_spread(tools, err) : NULL;
	struct server server = {.settings = settings,
				.tools = tools,
				.instructions = instructions,
				.waiting = waiting};

	server.input = (struct heeding){STDIN_FILENO, hear_client, &server, tell_progress,
					MCP_PROGRESS_MS};
	int code = instructions ? serve(&server, err) : -1;
	buf_release(&server.unread);
	return code;
}
