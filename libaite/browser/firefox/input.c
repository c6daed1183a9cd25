/* The pointer and the keys. Events of one device that follow each other are performed together. */
#include "browser/firefox/firefox.h"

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

/* Takes the action. `device` is "key", "mouse" or "touch". */
static void perform(struct input *input, const char *device, cJSON *action)
{
	cJSON *source = input->method ? json_first(json_get(input->params, "actions")) : NULL;

	if (!json_is(source, "id", device)) {
		source =
			text_equals(device, "key")
				? json_build("{id:'key', type:'key'}")
				: json_build("{id:%s, type:'pointer', parameters:{pointerType:%s}}",
					     device, device);
		input_queue(input, "input.performActions",
			    json_build("{context:%s, actions:[%J]}", input->tab->id, source));
	}
	json_append(source, "actions", action);
}

static cJSON *move_to(struct point point)
{
	return json_build("{type:'pointerMove', x:%f, y:%f}", point.x, point.y);
}

void firefox_use_mouse(struct input *input, struct point point, const char *button, int count)
{
	(void)count;
	perform(input, "mouse",
		!button ? move_to(point)
			: json_build("{type:%s, button:%d}",
				     input->button_down ? "pointerDown" : "pointerUp",
				     text_equals(button, "right") ? 2 : 0));
}

void firefox_touch(struct input *input, const struct point *point)
{
	if (point)
		perform(input, "touch", move_to(*point));
	perform(input, "touch",
		json_build("{type:%s, button:0}", point ? "pointerDown" : "pointerUp"));
}

void firefox_use_key(struct input *input, const struct key *key, bool down)
{
	AUTO_BUF struct buf value = {0};

	for (size_t i = 0; i < COUNT_OF(named_keys); i++) {
		if (text_equals(named_keys[i].name, key->key))
			text_add_codepoint(&value, named_keys[i].codepoint);
	}
	if (!value.length && !*key->text)
		firefox_cannot(input->browser, "send the key %s", key->key);
	else
		perform(input, "key",
			json_build("{type:%s, value:%s}", down ? "keyDown" : "keyUp",
				   value.length ? value.data : key->key));
}

enum call_end firefox_paste(struct browser *browser, const struct tab *tab, int64_t deadline)
{
	struct input input = {.browser = browser, .tab = tab};

	input_chord(&input, "Control+v");
	return input_finish(&input, deadline);
}

/* BiDi has no way to insert text, so the document that holds the focus is asked to. */
void firefox_insert_text(struct input *input, const char *text)
{
	static const char insert[] = "(text) => { if (document.hasFocus() && "
				     "!document.activeElement?.matches('iframe, frame'))"
				     " document.execCommand('insertText', false, text); }";

	for (const struct frame *frame = input->browser->frames; frame; frame = frame->next) {
		if (frame->tab == input->tab && !frame->gone)
			input_queue(
				input, "script.callFunction",
				json_build(
					"{functionDeclaration:%s, arguments:[{type:'string', "
					"value:%s}],"
					" target:{context:%s, sandbox:'aite'}, awaitPromise:false}",
					insert, text, frame->id));
	}
}
