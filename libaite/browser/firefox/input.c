/* The pointer and the keys. Events of one kind that wait together are performed together. */
#include "browser/firefox/interpreter.h"

/* WebDriver spells these keys as private characters. */
static const struct {
	const char *name;
	int32_t codepoint;
} named_keys[] = {
	{"Backspace", 0xE003}, {"Tab", 0xE004},        {"Enter", 0xE006},     {"Shift", 0xE008},
	{"Control", 0xE009},   {"Alt", 0xE00A},        {"Escape", 0xE00C},    {"PageUp", 0xE00E},
	{"PageDown", 0xE00F},  {"End", 0xE010},        {"Home", 0xE011},      {"ArrowLeft", 0xE012},
	{"ArrowUp", 0xE013},   {"ArrowRight", 0xE014}, {"ArrowDown", 0xE015}, {"Insert", 0xE016},
	{"Delete", 0xE017},    {"F1", 0xE031},         {"F2", 0xE032},        {"F3", 0xE033},
	{"F4", 0xE034},        {"F5", 0xE035},         {"F6", 0xE036},        {"F7", 0xE037},
	{"F8", 0xE038},        {"F9", 0xE039},         {"F10", 0xE03A},       {"F11", 0xE03B},
	{"F12", 0xE03C},       {"Meta", 0xE03D},
};

static void add_key(cJSON *actions, const char *type, const char *key)
{
	AUTO_BUF struct buf value = {0};

	for (size_t i = 0; i < COUNT_OF(named_keys); i++) {
		if (text_equals(named_keys[i].name, key))
			text_add_codepoint(&value, named_keys[i].codepoint);
	}
	cJSON_AddItemToArray(
		actions, json_build("{type:%s, value:%s}", type, value.length ? value.data : key));
}

static void add_key_event(cJSON *actions, const cJSON *event)
{
	if (!json_get(event, "commands")) {
		add_key(actions, json_is(event, "type", "keyUp") ? "keyUp" : "keyDown",
			json_text(event, "key"));
		return;
	}
	add_key(actions, "keyDown", "Control");
	add_key(actions, "keyDown", "v");
	add_key(actions, "keyUp", "v");
	add_key(actions, "keyUp", "Control");
}

static void add_pointer_event(cJSON *actions, const cJSON *event)
{
	if (json_is(event, "type", "mouseMoved"))
		cJSON_AddItemToArray(actions,
				     json_build("{type:'pointerMove', x:%j, y:%j}",
						json_get(event, "x"), json_get(event, "y")));
	else
		cJSON_AddItemToArray(
			actions, json_build("{type:%s, button:%d}",
					    json_is(event, "type", "mousePressed") ? "pointerDown"
										   : "pointerUp",
					    json_is(event, "button", "right") ? 2 : 0));
}

/* The page may leave, or close, in answer to the input: that is no failure of it. */
static void on_performed(const struct call *call, const cJSON *result, const char *error)
{
	(void)result;
	if (error && strstr(error, "Expected"))
		announce_unsupported(call->self, "send this key");
	call_conclude(call, error, NULL);
}

/* Only the last of a run of events is waited for, so the others are answered at once. */
static void perform(const struct call *call, const char *device,
		    void (*add_event)(cJSON *actions, const cJSON *event))
{
	struct interpreter *self = call->self;
	AUTO_JSON cJSON *latest = json_copy(call->message);
	cJSON *actions = cJSON_CreateArray();
	struct call last = *call;

	add_event(actions, call->params);
	while (json_same_field(json_first(self->waiting), latest, "method") &&
	       json_same_field(json_first(self->waiting), latest, "sessionId")) {
		last.message = latest;
		call_answer(&last, NULL);
		cJSON_Delete(latest);
		latest = cJSON_DetachItemFromArray(self->waiting, 0);
		add_event(actions, json_get(latest, "params"));
	}
	last.message = latest;
	bidi_send(&last, "input.performActions",
		  json_build("{context:%s, actions:[{type:%s, id:%s, actions:%J}]}",
			     call->tab->string, device, device, actions),
		  on_performed);
	bidi_hold_later_calls(self);
}

static void use_pointer(const struct call *call)
{
	perform(call, "pointer", add_pointer_event);
}

static void use_keys(const struct call *call)
{
	perform(call, "key", add_key_event);
}

/* BiDi has no way to insert text, so the document that holds the focus is asked to. */
static void insert_text(const struct call *call)
{
	static const char insert[] = "(text) => { if (document.hasFocus() && "
				     "!document.activeElement?.matches('iframe, frame'))"
				     " document.execCommand('insertText', false, text); }";

	JSON_EACH (frame, call->self->frames) {
		cJSON *params =
			json_build("{functionDeclaration:%s, arguments:[{type:'string', value:%j}],"
				   " target:{context:%s, sandbox:'aite'}, awaitPromise:false}",
				   insert, json_get(call->params, "text"), frame->string);

		if (frame == call->tab) {
			bidi_send(call, "script.callFunction", params, NULL);
			bidi_hold_later_calls(call->self);
		} else if (json_is(frame, "tab", call->tab->string)) {
			bidi_tell(call->self, "script.callFunction", params);
		} else {
			cJSON_Delete(params);
		}
	}
}

const struct call_route input_calls[] = {
	{"Input.dispatchMouseEvent", use_pointer},
	{"Input.dispatchKeyEvent", use_keys},
	{"Input.insertText", insert_text},
	{NULL, NULL},
};
