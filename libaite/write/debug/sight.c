#include "write/debug/sight.h"

#include <poll.h>

#include "browser/extras.h"
#include "browser/naming.h"
#include "language/script/print.h"
#include "run/visitors/visitor.h"
#include "write/debug/news.h"
#include "write/live/rewrite.h"
#include "write/live/telling.h"
#include "write/live/verbs.h"

enum {
	ASK_MS = 5000,
	PICK_EVERY_MS = 100,
};

static struct tab *tab_of(struct debugger *debugger, struct error *err)
{
	struct tab *tab = visitor_tab(debugger->x);

	if (!tab)
		error_set(err, EXIT_INVALID, "the test has no tab open");
	return tab;
}

cJSON *sight_look(struct debugger *debugger, struct error *err)
{
	struct execution *x = debugger->x;
	struct settings asked = {.given = json_get(debugger->request, "given"),
				 .defaults = json_get(debugger->request, "defaults")};
	AUTO_LIVE struct live live = {.settings = &asked,
				      .name = xstrdup(settings_text(x->settings, SETTING_BROWSER)),
				      .mask.wider = &x->mask,
				      .lock = -1,
				      .browser = x->browser,
				      .tab = tab_of(debugger, err)};

	live.state = json_build("{runid:%s, declared:{}, captured:%j, seen:%j}",
				json_text(x->result, "runid"), x->variables.values, debugger->seen);
	cJSON *answer = live.tab ? verb_see(&live, &asked, err) : NULL;
	cJSON_Delete(debugger->seen);
	debugger->seen = json_copy(json_get(live.state, "seen"));
	return answer;
}

/* Returns a target once an element of any frame has been clicked. */
static cJSON *ask_frames(struct browser *browser, struct tab *tab, bool on)
{
	struct look look = look_begin(browser, tab, clock_ms() + ASK_MS);
	cJSON *target = NULL;
	struct error missing;

	look = look_once(&look);
	extras_load(browser, tab, "inspect", NULL, look.deadline, &missing);
	for (struct frame *frame = browser->frames; frame && !target; frame = frame->next) {
		AUTO_JSON cJSON *reply = NULL;

		if (frame->tab == tab && !frame->gone)
			look_ask(&look, frame, json_build("{ask:'pick', on:%b}", on), &reply);
		if (json_get(reply, "candidates"))
			naming_choose(&look, frame, json_get(reply, "candidates"), &target);
	}
	return target;
}

static cJSON *await_pick(struct debugger *debugger, struct tab *tab)
{
	struct browser *browser = debugger->x->browser;
	struct pollfd client = {debugger->client, POLLIN, 0};
	cJSON *target = ask_frames(browser, tab, true);

	news_line(debugger, "Click an element in the window; Ctrl-C gives up.");
	while (!target && !tab->gone && poll(&client, 1, 0) == 0 &&
	       browser_pump_beside(browser, client.fd, clock_ms() + PICK_EVERY_MS) != LOST)
		target = ask_frames(browser, tab, true);
	ask_frames(browser, tab, false);
	return target;
}

cJSON *sight_pick(struct debugger *debugger, struct error *err)
{
	struct execution *x = debugger->x;
	struct tab *tab = tab_of(debugger, err);
	AUTO_JSON cJSON *values = json_build("{runid:%s}", json_text(x->result, "runid"));
	AUTO_BUF struct buf text = {0};

	if (x->browser->headless)
		error_set(err, EXIT_INVALID,
			  "there is no window to click in: use --headed, or `look`");
	if (!tab || x->browser->headless)
		return NULL;
	AUTO_JSON cJSON *target = await_pick(debugger, tab);
	if (target) {
		rewrite_part_with_variables(target, values);
		AUTO_FREE char *printed = script_print_target(target);
		AUTO_FREE char *masked = mask_text(&x->mask, printed);
		tell_line(&text, "%s", masked);
	}
	return json_build("{type:'picked', text:%s}", buf_text(&text));
}
