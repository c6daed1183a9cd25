#include "run/evidence/moments.h"

#include "browser/agent.h"
#include "browser/tabs.h"
#include "core/base/url.h"
#include "language/script/grammar.h"
#include "run/evidence/bodies.h"
#include "run/evidence/evidence.h"
#include "run/snapshot/snapshot.h"
#include "run/visitors/visitor.h"

enum {
	MOMENT_MS = 2000
};

static bool trace_is(const struct execution *x, const char *word)
{
	return text_equals(settings_text(x->settings, SETTING_TRACE), word);
}

static char *tag_of(const struct execution *x, int step, int position)
{
	return xformat("%s %d %d", json_text(x->result, "runid"), step, position);
}

static void take_shot(struct execution *x)
{
	AUTO_FREE char *name = xformat("command-%d-%d", x->step, x->position);
	int64_t began = clock_ms();
	AUTO_FREE char *shot = evidence_shot(x, name);

	json_set_string(x->entry, "shot", shot);
	x->deadline += clock_ms() - began;
}

void moment_take(struct execution *x, const struct element *element)
{
	struct tab *tab = visitor_tab(x);

	if (x->had_moment || x->step == 0 || trace_is(x, "off") || !tab ||
	    frame_is_leaving(tab->main))
		return;
	AUTO_FREE char *tag = tag_of(x, x->step, x->position);
	int handle = element && element->frame == tab->main ? element->handle : 0;

	x->had_moment = true;
	agent_ask_for_journal(x->browser, tab->main,
			      json_build("{ask:'moment', tag:%s, handle:%d, whole:%b, inView:%b}",
					 tag, handle, tab != x->sketched, trace_is(x, "on")));
	x->sketched = tab;
	if (trace_is(x, "on"))
		take_shot(x);
	snapshot_take_moment(x, element);
}

void moment_take_end(struct execution *x, cJSON *page)
{
	struct tab *tab = visitor_tab(x);
	AUTO_JSON cJSON *reply = NULL;

	if (!page || !tab || !tab->main->agent || trace_is(x, "off") ||
	    !command_has(x->written, TRAIT_GATED))
		return;
	agent_ask(x->browser, tab->main, json_build("{ask:'lastTargets'}"), clock_ms() + MOMENT_MS,
		  &reply);
	json_set(page, "targets", json_copy(json_get(reply, "targets")));
}

static bool hints_at_outage(const cJSON *request)
{
	int status = json_int(request, "status", 0);

	return (status >= 502 && status <= 504) ||
	       text_starts(json_string(request, "error"), "net::ERR_CONNECTION");
}

/* One address that is down is the app's fault. The start page too makes it an outage. */
static void probe_site(struct execution *x, struct frame *frame)
{
	const char *start = json_string(json_get(x->result, "start_page"), "url");
	AUTO_FREE char *origin = url_origin(frame->url);
	AUTO_JSON cJSON *reply = NULL;
	bool hinted = false;

	JSON_EACH (request, json_get(x->journal.entries, "requests"))
		hinted |= hints_at_outage(request) && !json_bool(request, "mocked");
	if (!hinted || x->journal.offline || !origin || !text_starts(start, origin))
		return;
	agent_ask(x->browser, frame, json_build("{ask:'probe', url:%s}", start),
		  clock_ms() + MOMENT_MS, &reply);
	json_set(x->failure, "start_status", json_copy(json_get(reply, "status")));
}

void moment_take_failure(struct execution *x)
{
	struct frame *frame = visitor_tab(x)->main;
	AUTO_JSON cJSON *reply = NULL;

	if (frame_is_leaving(frame) || !frame->agent || frame->unloaded)
		return;
	agent_ask(x->browser, frame, json_build("{ask:'moment', whole:true, failed:true}"),
		  clock_ms() + MOMENT_MS, &reply);
	json_set(x->failure, "page", json_copy(json_get(reply, "page")));
	if (json_get(reply, "page"))
		snapshot_take_failure(x);
	bodies_read(x);
	probe_site(x, frame);
}

static char *without_line_ends(const char *text)
{
	struct buf joined = {0};

	for (; *text; text++) {
		if (*text != '\n')
			buf_add_char(&joined, *text);
	}
	return buf_detach(&joined);
}

/* A secret that is drawn in several pieces would be masked in none. */
static void hide_split_secrets(const struct mask *mask, cJSON *page)
{
	cJSON *sketch = json_get(page, "sketch");

	if (!sketch || mask_is_empty(mask))
		return;
	AUTO_FREE char *masked = mask_text(mask, json_text(sketch, "words"));
	AUTO_FREE char *joined = without_line_ends(masked);
	AUTO_FREE char *masked_again = mask_text(mask, joined);
	if (!text_equals(joined, masked_again))
		json_set(sketch, "words", NULL);
}

static void place_moment(struct execution *x, cJSON *command, int step, int position)
{
	AUTO_FREE char *tag = tag_of(x, step, position);
	cJSON *page = cJSON_DetachItemFromObjectCaseSensitive(x->journal.told, tag);

	hide_split_secrets(&x->mask, page);
	json_set(command, "page", page);
}

void moments_finish(struct execution *x)
{
	int number = 0;

	JSON_EACH (step, json_get(x->result, "steps")) {
		int position = 0;

		number++;
		JSON_EACH (command, json_get(step, "commands"))
			place_moment(x, command, number, ++position);
	}
	hide_split_secrets(&x->mask, json_get(x->failure, "page"));
	snapshots_finish(x);
	bodies_finish(x);
}
