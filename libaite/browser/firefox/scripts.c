/* The agent's sandbox, and the scripts that run before a page's own. */
#include "browser/agent.h"
#include "browser/firefox/firefox.h"
#include "browser/witness.h"
#include "core/base/file.h"

enum {
	SOURCE_MAX_BYTES = 1 << 20
};

cJSON *firefox_agent(struct error *err)
{
	AUTO_BUF struct buf agent = {0};
	AUTO_FREE char *own = path_installed("share/aite/extension/firefox/agent.js");

	buf_add_text(&agent, "(channel) => {\n'use strict';\nif (globalThis.aiteNotice) return;\n"
			     "globalThis.aiteNotice = channel;\n");
	if (agent_read_source(&agent, err) < 0 || file_read(own, SOURCE_MAX_BYTES, &agent, err) < 0)
		return NULL;
	buf_add_text(&agent, "return location.href;\n}");
	return json_build(
		"{functionDeclaration:%s, arguments:[{type:'channel', value:{channel:'notice'}}]}",
		agent.data);
}

static void preload(struct browser *browser, const char *source)
{
	AUTO_FREE char *function = xformat("() => {\n%s\n}", source);

	browser_send(browser, NULL, "script.addPreloadScript",
		     json_build("{functionDeclaration:%s}", function));
}

static void run_everywhere(struct browser *browser, const char *source)
{
	for (const struct frame *frame = browser->frames; frame; frame = frame->next) {
		if (!frame->gone && !text_equals(frame->url, "about:blank"))
			browser_send(
				browser, frame->route, "script.evaluate",
				json_build(
					"{expression:%s, target:{context:%s}, awaitPromise:false}",
					source, frame->id));
	}
}

void firefox_install_witness(struct browser *browser)
{
	AUTO_FREE char *source = browser->firefox->has_witness ? NULL : witness_for_page(browser);

	if (!source)
		return;
	browser->firefox->has_witness = true;
	run_everywhere(browser, source);
	preload(browser, source);
}

static void withdraw(struct browser *browser, const char *script)
{
	if (script)
		browser_send(browser, NULL, "script.removePreloadScript",
			     json_build("{script:%s}", script));
}

/* It may have been replaced before Firefox has said what it is called. */
static void on_time_given(struct browser *browser, const struct reply *reply)
{
	if (json_int(browser->timekeeping, "command", 0) == reply->id)
		json_set_string(browser->timekeeping, "given",
				json_string(reply->result, "script"));
	else
		withdraw(browser, json_string(reply->result, "script"));
}

void firefox_keep_time(struct browser *browser, const cJSON *question)
{
	AUTO_JSON cJSON *old = json_steal(&browser->timekeeping);
	AUTO_FREE char *script = question ? witness_asking(question) : NULL;

	if (script) {
		preload(browser, script);
		browser_then(browser, on_time_given, NULL);
		browser->timekeeping = json_build("{command:%d}", browser->last_id);
	}
	withdraw(browser, json_string(old, "given"));
}

/* As text, since BiDi's own form of an object is large, and leaves out what it meets twice. */
void firefox_send_script(struct browser *browser, const struct frame *frame, const char *code,
			 bool has_value)
{
	AUTO_FREE char *printed =
		has_value ? xformat("(async () => JSON.stringify(await (%s)))()", code) : NULL;

	browser_send(browser, frame->route, "script.evaluate",
		     json_build("{expression:%s, target:{realm:%s}, awaitPromise:true}",
				printed ? printed : code, frame->agent));
}

static cJSON *parsed(const cJSON *remote)
{
	const char *text = json_text(remote, "value");
	struct error malformed;

	return json_parse(text, strlen(text), &malformed);
}

cJSON *firefox_value_in(cJSON *result, const char **thrown)
{
	*thrown = json_string(json_get(result, "exceptionDetails"), "text");
	return parsed(json_get(result, "result"));
}

/* Where the agent was missing, and has now been started, the result is the page's address. */
static void start_agent(struct browser *browser, const struct frame *frame)
{
	struct error unread; /* aite-browser has read the same files, or would not have started */
	cJSON *params =
		json_build("{target:{context:%s, sandbox:'aite'}, awaitPromise:false}", frame->id);
	AUTO_JSON cJSON *agent = firefox_agent(&unread);

	json_merge(params, agent);
	browser_send(browser, frame->route, "script.callFunction", params);
}

static void meet_realm(struct browser *browser, struct frame *frame, const char *realm)
{
	if (!frame || !realm || text_equals(frame->agent, realm))
		return;
	frame_got_world(browser, frame, realm);
	frame->agent_ready = false;
}

enum call_end firefox_make_world(struct browser *browser, struct frame *frame, int64_t deadline)
{
	AUTO_JSON cJSON *result = NULL;

	start_agent(browser, frame);
	enum call_end end = browser_await(browser, frame->route, deadline, &result);
	meet_realm(browser, frame, json_string(result, "realm"));
	return end;
}

static void on_revived(struct browser *browser, const struct reply *reply)
{
	struct frame *frame = frame_find(browser, reply->about->valuestring);
	const struct document document = {
		.url = json_string(json_get(reply->result, "result"), "value"),
		.loader = json_text(reply->result, "realm"),
		.restored = true,
	};

	if (!document.url)
		return;
	frame_arrived(browser, frame, &document);
	meet_realm(browser, frame, document.loader);
}

/* A page from the back/forward cache raises none of a load's events, and has lost its agent. */
static void on_realm(struct browser *browser, struct frame *frame, const cJSON *params)
{
	if (json_is(params, "sandbox", "aite")) {
		meet_realm(browser, frame, json_text(params, "realm"));
	} else if (frame && frame->navigation == NAVIGATION_STARTED &&
		   !json_is(browser->firefox->fetched, frame->id, frame->next_loader)) {
		start_agent(browser, frame);
		browser_then(browser, on_revived, cJSON_CreateString(frame->id));
	}
}

static void on_realm_gone(struct browser *browser, struct frame *frame, const cJSON *params)
{
	for (frame = browser->frames; frame; frame = frame->next) {
		if (json_is(params, "realm", frame->agent))
			frame_got_world(browser, frame, NULL);
	}
}

enum call_end firefox_name_frame(struct browser *browser, const struct frame *parent,
				 const struct frame *child, int64_t deadline)
{
	AUTO_JSON cJSON *found = NULL;
	enum call_end end = browser_call(
		browser, parent->route, "browsingContext.locateNodes",
		json_build("{context:%s, locator:{type:'context', value:{context:%s}}}", parent->id,
			   child->id),
		deadline, &found);

	return end ? end
		   : browser_call(
			     browser, parent->route, "script.callFunction",
			     json_build("{functionDeclaration:'nameFrame', target:{context:%s, "
					"sandbox:'aite'}, awaitPromise:false,"
					" arguments:[{sharedId:%s}, {type:'string', value:%s}]}",
					parent->id,
					json_text(json_first(json_get(found, "nodes")), "sharedId"),
					child->id),
			     deadline, NULL);
}

static enum call_end find_input(struct browser *browser, const struct frame *frame, int handle,
				int64_t deadline, cJSON **input)
{
	AUTO_FREE char *code = xformat("elementOf(%d)", handle);
	AUTO_JSON cJSON *result = NULL;

	firefox_send_script(browser, frame, code, false);
	enum call_end end = browser_await(browser, frame->route, deadline, &result);
	const char *element = json_string(json_get(result, "result"), "sharedId");
	if (end == ANSWERED && !element)
		return browser_trouble(browser, GONE, "the element has gone");
	*input = json_build("{context:%s, element:{sharedId:%s}}", frame->id, element);
	return end;
}

enum call_end firefox_give_files(struct browser *browser, struct frame *frame, int handle,
				 const cJSON *files, int64_t deadline)
{
	AUTO_JSON cJSON *input =
		frame ? NULL : json_copy(json_get(browser->journal->chooser, "input"));
	enum call_end end = frame ? find_input(browser, frame, handle, deadline, &input) : ANSWERED;

	if (end != ANSWERED)
		return end;
	json_set(input, "files", json_copy(files));
	return browser_call(browser, NULL, "input.setFiles", json_steal(&input), deadline, NULL);
}

static void on_notice(struct browser *browser, struct frame *frame, const cJSON *params)
{
	AUTO_JSON cJSON *notice = parsed(json_get(params, "data"));
	bool is_current = frame && json_is(json_get(params, "source"), "realm", frame->agent);

	if (!frame)
		return;
	if (json_is(notice, "firefox", "drag"))
		firefox_cannot(browser,
			       "finish a drag that the browser itself carries (draggable)");
	else if (json_is(notice, "firefox", "wide") && browser->density &&
		 !text_ends(frame->url, BLANK_PATH))
		firefox_cannot(browser, "shrink a page to fit a device, as one does a page without "
					"a viewport of its own width");
	else if (json_is(notice, "firefox", "leaving") && is_current)
		frame_asked_to_leave(browser, frame);
	else if (json_is(notice, "firefox", "staying"))
		frame_moved_within(browser, frame, frame->url);
	else
		page_sent_notice(browser, frame, NULL, notice);
}

static void on_log(struct browser *browser, struct frame *frame, const cJSON *params)
{
	if (frame && json_is(params, "type", "javascript"))
		page_threw(browser, json_text(params, "text"));
	else if (frame && json_is(params, "level", "error"))
		page_logged_error(browser, json_text(params, "text"));
}

const struct firefox_event script_news[] = {
	{"script.realmCreated", on_realm},
	{"script.realmDestroyed", on_realm_gone},
	{"script.message", on_notice},
	{"log.entryAdded", on_log},
	{NULL, NULL},
};
