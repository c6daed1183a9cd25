#include "write/record/recorder.h"

#include <poll.h>

#include "browser/agent.h"
#include "browser/tabs.h"
#include "core/base/url.h"
#include "language/script/template.h"
#include "write/record/prove.h"

enum {
	ASK_MS = 1000,
	IDLE_MS = 60000,
	/* Going back this soon after an action is the page's doing, not the toolbar's. */
	CONSEQUENCE_MS = 1000,
};

/* `notice` is the agent's, or {go}, {arrived} or {dialog} from Chrome. */
struct heard {
	struct heard *next;
	cJSON *notice;
	struct naming_place place;
	char *address;    /* the tab's, at the time */
	bool left_closed; /* the tab of the last action had closed */
};

static void hear(struct recorder *recorder, struct frame *frame, cJSON *notice)
{
	struct heard *heard = xcalloc(1, sizeof(*heard));
	struct heard **end = &recorder->heard;

	heard->notice = notice;
	heard->place = naming_place(recorder->browser, frame);
	heard->address = xstrdup(frame->tab->main->url);
	heard->left_closed = recorder->tab->gone;
	while (*end)
		end = &(*end)->next;
	*end = heard;
}

static void on_notice(struct frame *frame, cJSON *notice, bool from_agent, void *arg)
{
	struct recorder *recorder = arg;

	if (from_agent && !json_get(notice, "suggested"))
		recorder->acted_at = clock_ms();
	hear(recorder, frame, notice);
}

/* Only what the person asked of the browser itself: an address, a reload, back or forward. */
static void on_departure(struct frame *frame, const char *url, const char *kind, void *arg)
{
	struct recorder *recorder = arg;
	bool follows_action =
		text_starts(kind, "history") && clock_ms() < recorder->acted_at + CONSEQUENCE_MS;
	bool is_opening = !*frame->url || text_starts(frame->url, "about:");

	if (!follows_action && !is_opening && text_starts(url, "http"))
		hear(recorder, frame,
		     json_build("{go:%s, reload:%b}", url, text_starts(kind, "reload")));
}

static void on_documents(void *arg)
{
	((struct recorder *)arg)->new_documents = true;
}

const char *recorder_address(const struct recorder *recorder, const char *url)
{
	AUTO_FREE char *own = url_origin(recorder->base_url ? recorder->base_url : "");
	AUTO_FREE char *origin = url_origin(url);
	const char *rest = url_after_origin(url);

	return text_equals(own, origin) && rest[0] == '/' && rest[1] != '/' ? rest : url;
}

/* By its path: the rest of an address often holds tokens and ids. */
static cJSON *tab_subject(const char *address)
{
	const char *path = url_after_origin(address);
	const char *part = strcspn(path, "?#") > 1 ? path : address;
	AUTO_FREE char *text = xstrndup(part, strcspn(part, "?#"));
	AUTO_FREE char *template = template_from_text(text);

	return json_build("{kind:'url', value:%s, partial:true}", template);
}

static void follow_to_tab(struct recorder *recorder, const struct heard *heard)
{
	struct tab *from = recorder->tab;
	struct tab *to = heard->place.frame->tab;
	bool goes_back = text_equals(from->opener, to->id);

	recorder->tab = to;
	/* A tab that the person opened by hand stands in for the one they left. */
	if (to == from || (goes_back && heard->left_closed) ||
	    text_starts(heard->address, "chrome:"))
		return;
	recorder->recording.step_ended = true;
	recording_add(&recorder->recording,
		      json_build("{verb:'switchTab', args:[], options:{}, subject:%J}",
				 goes_back ? json_build("{kind:'opener'}")
					   : tab_subject(heard->address)));
}

static void add_navigation(struct recorder *recorder, const cJSON *notice)
{
	AUTO_FREE char *url =
		template_from_text(recorder_address(recorder, json_text(notice, "go")));

	recording_add(&recorder->recording,
		      json_bool(notice, "reload")
			      ? json_build("{verb:'reload', args:[], options:{}}")
			      : json_build("{verb:'goto', args:[%s], options:{}}", url));
}

static void act_on(struct recorder *recorder, const struct heard *heard)
{
	const cJSON *notice = heard->notice;
	const cJSON *dialog = json_get(notice, "dialog");
	const char *naming = json_text(notice, "naming");

	if (json_get(notice, "counted")) {
		json_set(recorder->proved, naming,
			 target_prove(recorder->browser, &heard->place, notice));
	} else if (json_get(notice, "verb")) {
		const cJSON *destination = json_get(recorder->proved, json_text(notice, "to"));

		follow_to_tab(recorder, heard);
		json_set(heard->notice, "destination", json_copy(json_get(destination, "target")));
		recording_add_action(&recorder->recording, notice,
				     json_get(recorder->proved, naming));
	} else if (json_string(notice, "suggested") && heard->place.frame->tab == recorder->tab) {
		recording_suggest(&recorder->recording, json_text(notice, "suggested"));
	} else if (json_get(notice, "go")) {
		follow_to_tab(recorder, heard);
		add_navigation(recorder, notice);
	} else if (dialog) {
		recording_add_dialog(&recorder->recording, json_bool(dialog, "result"),
				     json_string(dialog, "userInput"));
	} else if (json_bool(notice, "arrived")) {
		recorder->recording.step_ended = true;
	}
}

static void act_on_all(struct recorder *recorder)
{
	while (recorder->heard) {
		AUTO_FREE struct heard *heard = recorder->heard;

		recorder->heard = heard->next;
		act_on(recorder, heard);
		cJSON_Delete(heard->notice);
		free(heard->address);
	}
}

/* Reaches the frames that the extension does not. Its answer also follows their earlier notices. */
static void greet_frames(struct recorder *recorder)
{
	recorder->new_documents = false;
	for (struct frame *frame = recorder->browser->frames; frame; frame = frame->next) {
		if (!frame->gone && !text_starts(frame->tab->main->url, "chrome"))
			agent_ask(recorder->browser, frame, json_build("{ask:'record'}"),
				  clock_ms() + ASK_MS, NULL);
	}
}

int recorder_start(struct recorder *recorder, struct tab *tab, const char *url, struct error *err)
{
	struct browser *browser = recorder->browser;
	struct arrival arrival;

	recorder->tab = tab;
	recorder->proved = cJSON_CreateObject();
	browser->hands_off = true;
	recorder->onlooker = (struct onlooker){on_notice, on_departure, on_documents, recorder};
	browser->can->look_on(browser, tab, &recorder->onlooker);
	enum call_end end = browser->can->navigate(browser, tab, url, &arrival);
	AUTO_FREE char *error = arrival.error;
	if (end != ANSWERED || error)
		return error_set(err, EXIT_OUTSIDE, "cannot open '%s': %s", url,
				 error ? error : browser->trouble);
	return 0;
}

static bool has_tabs(const struct browser *browser)
{
	const struct tab *tab = browser->tabs;

	while (tab && tab->gone)
		tab = tab->next;
	return tab != NULL;
}

void recorder_follow(struct recorder *recorder, int fd)
{
	struct browser *browser = recorder->browser;
	struct pollfd ended = {fd, POLLIN, 0};

	do {
		if (recorder->new_documents)
			greet_frames(recorder);
		act_on_all(recorder);
		echo_update(&recorder->echo, &recorder->recording, false);
	} while (has_tabs(browser) && poll(&ended, 1, 0) == 0 &&
		 browser_pump_beside(browser, fd,
				     clock_ms() + (recorder->new_documents ? 0 : IDLE_MS)) != LOST);
	greet_frames(recorder);
	act_on_all(recorder);
	echo_update(&recorder->echo, &recorder->recording, true);
}

void recorder_release(struct recorder *recorder)
{
	act_on_all(recorder);
	recorder->browser->can->look_on(recorder->browser, NULL, NULL);
	cJSON_Delete(recorder->recording.entries);
	cJSON_Delete(recorder->proved);
}
