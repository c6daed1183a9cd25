/* What the interpreter says to its client, and to Firefox. */
#include "browser/firefox/interpreter.h"
#include "browser/firefox/socket.h"
#include "core/base/file.h"

enum {
	SERVER_ERROR = -32000
};

static void write_message(cJSON *message)
{
	AUTO_FREE char *text = json_print(message);

	cJSON_Delete(message);
	fd_write_all(REPLIES_FD, text, strlen(text) + 1);
}

void call_answer(const struct call *call, cJSON *result)
{
	if (!json_get(call->message, "id"))
		cJSON_Delete(result);
	else
		write_message(json_build("{id:%j, result:%J, sessionId:%s}",
					 json_get(call->message, "id"),
					 result ? result : cJSON_CreateObject(),
					 json_string(call->message, "sessionId")));
}

void call_refuse_with(const struct call *call, int code, const char *why)
{
	if (call->message)
		write_message(json_build("{id:%j, error:{code:%d, message:%s}, sessionId:%s}",
					 json_get(call->message, "id"), code, why,
					 json_string(call->message, "sessionId")));
}

void call_refuse(const struct call *call, const char *why)
{
	call_refuse_with(call, SERVER_ERROR, why);
}

void call_conclude(const struct call *call, const char *error, cJSON *result)
{
	if (!error) {
		call_answer(call, result);
		return;
	}
	cJSON_Delete(result);
	call_refuse(call, error);
}

void announce(struct interpreter *self, const cJSON *frame, const char *method, cJSON *params)
{
	const cJSON *tab = frame_known(self, json_text(frame, "tab"));

	if (self->is_followed && (tab || !frame))
		write_message(json_build("{method:%s, params:%J, sessionId:%s}", method, params,
					 tab ? json_text(tab, "session") : BROWSER_SESSION));
	else
		cJSON_Delete(params);
}

void announce_unsupported(struct interpreter *self, const char *what)
{
	AUTO_FREE char *words = xformat("Firefox cannot %s", what);

	announce(self, NULL, "Aite.unsupported", json_build("{words:%s}", words));
}

void call_unsupported(const struct call *call, const char *what)
{
	announce_unsupported(call->self, what);
	call_answer(call, NULL);
}

cJSON *frame_known(const struct interpreter *self, const char *id)
{
	return id ? json_get(self->frames, id) : NULL;
}

const char *user_context(const struct call *call)
{
	const char *named = json_string(call->params, "browserContextId");

	return named ? named : call->tab ? json_text(call->tab, "context") : "default";
}

void bidi_send(const struct call *call, const char *method, cJSON *params, bidi_handler *then)
{
	struct interpreter *self = call->self;
	struct errand *errand = xcalloc(1, sizeof(*errand));
	AUTO_JSON cJSON *command =
		json_build("{id:%d, method:%s, params:%J}", ++self->last_id, method, params);
	AUTO_FREE char *text = json_print(command);

	*errand = (struct errand){self->errands, self->last_id, json_copy(call->message), then};
	self->errands = errand;
	bidi_socket_send(self->socket, text);
}

void bidi_tell(struct interpreter *self, const char *method, cJSON *params)
{
	bidi_send(&(struct call){.self = self}, method, params, NULL);
}

void bidi_hold_later_calls(struct interpreter *self)
{
	self->under_way = self->last_id;
}
