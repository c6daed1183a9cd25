#include "run/snapshot/snapshot.h"

#include "browser/agent.h"
#include "browser/extras.h"
#include "browser/naming.h"
#include "browser/tabs.h"
#include "core/base/file.h"
#include "core/results/pictures.h"
#include "language/script/grammar.h"
#include "language/script/print.h"
#include "run/evidence/bodies.h"
#include "run/snapshot/album.h"
#include "run/visitors/visitor.h"

enum {
	TAKING_MS = 4000,
	/* Spent on finding targets for a frame's elements. */
	FAILURE_NAMING_MS = 400,
	TRACE_NAMING_MS = 60,
	/* So many get one however slow the machine is. */
	LEAST_NAMED = 20,
};

struct taking {
	struct look look;
	cJSON *marks; /* by frame: [{handle, mark}] */
	int naming_ms;
	int64_t naming_ends;
	int named;
};

static cJSON *copy_frame(struct taking *taking, struct frame *frame);

static void add_target(struct taking *taking, const struct frame *frame, cJSON *facts)
{
	AUTO_JSON cJSON *candidates = cJSON_DetachItemFromObject(facts, "candidates");
	AUTO_JSON cJSON *target = NULL;

	if (!candidates ||
	    (taking->named++ >= LEAST_NAMED && clock_left(taking->naming_ends) == 0) ||
	    naming_choose(&taking->look, frame, candidates, &target) != ANSWERED)
		return;
	AUTO_FREE char *printed = script_print_target(target);
	json_set_string(facts, "target", printed);
}

/* Puts each frame's page, and each element's target, in place of the agent's hint at it. */
static void fill_in(struct taking *taking, struct frame *frame, cJSON *node)
{
	cJSON *facts = json_get(node, "aite");
	struct frame *child =
		facts ? frame_find(taking->look.browser, json_text(facts, "frame")) : NULL;

	if (facts) {
		add_target(taking, frame, facts);
		json_set(facts, "frame", child ? copy_frame(taking, child) : NULL);
	}
	JSON_EACH (inner, json_get(node, "childNodes"))
		fill_in(taking, frame, inner);
}

/* {url, width, height, isDark, tree}, or NULL. */
static cJSON *copy_frame(struct taking *taking, struct frame *frame)
{
	struct browser *browser = taking->look.browser;
	const cJSON *marks = json_get(taking->marks, frame->id);
	AUTO_JSON cJSON *known = NULL;
	AUTO_JSON cJSON *page = NULL;
	struct error too_deep;

	agent_meet_children(browser, frame, taking->look.deadline);
	look_ask(&taking->look, frame, json_build("{ask:'knows', name:'snapshot'}"), &known);
	if (!json_bool(known, "known") ||
	    look_ask(&taking->look, frame,
		     json_build("{ask:'snapshot', marks:%J, namingMs:%d, leastNamed:%d}",
				marks ? json_copy(marks) : cJSON_CreateArray(), taking->naming_ms,
				LEAST_NAMED),
		     &page))
		return NULL;
	const char *text = json_text(page, "tree");
	json_set(page, "tree", json_parse(text, strlen(text), &too_deep));
	taking->naming_ends = clock_ms() + taking->naming_ms;
	fill_in(taking, frame, json_get(page, "tree"));
	return json_get(page, "tree") ? json_steal(&page) : NULL;
}

static void add_mark(cJSON *marks, const struct element *element, const char *mark)
{
	if (element && element->frame && text_equals(element->frame->agent, element->world))
		json_append(marks, element->frame->id,
			    json_build("{handle:%d, mark:%s}", element->handle, mark));
}

static bool begin(struct execution *x, struct taking *taking, int naming_ms)
{
	struct tab *tab = visitor_tab(x);
	struct error not_installed;

	if (!tab || frame_is_leaving(tab->main) || tab->main->unloaded)
		return false;
	struct look look = look_begin(x->browser, tab, clock_ms() + TAKING_MS);
	*taking = (struct taking){look_once(&look), .naming_ms = naming_ms};
	return extras_load(x->browser, tab, "snapshot", ALBUM_LIBRARY, look.deadline,
			   &not_installed) == 0;
}

static void keep(struct execution *x, struct taking *taking, const char *id, const char *title)
{
	AUTO_JSON cJSON *page = copy_frame(taking, taking->look.tab->main);

	if (!page)
		return;
	if (!json_get(x->result, "album"))
		json_set(x->result, "album", album_new());
	cJSON *album = json_get(x->result, "album");
	album_add(album,
		  json_build("{id:%s, title:%s, source:%s}", id, title,
			     json_text(x->written, "source")),
		  page);
	if (x->browser->can->read_resources)
		x->browser->can->read_resources(x->browser, taking->look.tab, taking->look.deadline,
						json_get(album, "resources"));
}

/* An action's moment comes before it. Any other command's comes when it is done. */
static bool acts_on_target(const struct execution *x)
{
	return json_get(x->written, "target") && !command_has(x->written, TRAIT_WATCHES);
}

static void take_traced(struct execution *x, const char *when, const struct element *element)
{
	AUTO_JSON cJSON *marks = cJSON_CreateObject();
	int64_t began = clock_ms();
	struct taking taking;

	if (!text_equals(settings_text(x->settings, SETTING_TRACE), "on") ||
	    text_has_word("set run mock unmock", json_text(x->written, "verb")) ||
	    !begin(x, &taking, TRACE_NAMING_MS))
		return;
	AUTO_FREE char *id = xformat("%s-%d-%d", when, x->step, x->position);
	AUTO_FREE char *title = xformat("Line %d, %s", json_int(x->written, "line", 0), when);
	add_mark(marks, element, "target");
	taking.marks = marks;
	keep(x, &taking, id, title);
	bodies_read(x);
	x->deadline += clock_ms() - began;
}

void snapshot_take_before(struct execution *x)
{
	if (!acts_on_target(x))
		take_traced(x, "before", NULL);
}

void snapshot_take_moment(struct execution *x, const struct element *element)
{
	take_traced(x, acts_on_target(x) ? "before" : "after", element);
}

void snapshot_take_after(struct execution *x)
{
	if (acts_on_target(x))
		take_traced(x, "after", NULL);
}

static void mark_near_misses(struct frame *frame, const cJSON *reply, void *marks)
{
	JSON_EACH (miss, json_get(reply, "near")) {
		struct element element = element_in(frame, json_int(miss, "handle", 0));

		add_mark(marks, &element, "near");
	}
}

/* A test with a fault is meant to fail, and someone who is trying commands has the page itself. */
void snapshot_take_failure(struct execution *x)
{
	AUTO_JSON cJSON *marks = cJSON_CreateObject();
	struct taking taking;

	if (text_equals(settings_text(x->settings, SETTING_TRACE), "off") ||
	    json_get(x->test, "fault") || settings_flag(x->settings, SETTING_RESUME) ||
	    !begin(x, &taking, FAILURE_NAMING_MS))
		return;
	if (x->missing)
		look_ask_frames(&taking.look, x->missing, json_build("{ask:'near'}"),
				mark_near_misses, marks);
	for (int i = 0; i < x->rivals.count; i++)
		add_mark(marks, &x->rivals.items[i], "near");
	add_mark(marks, &x->culprit, "target");
	taking.marks = marks;
	AUTO_FREE char *title = xformat("Line %d, as it failed", json_int(x->written, "line", 0));
	keep(x, &taking, "failure", title);
}

void snapshots_finish(struct execution *x)
{
	AUTO_JSON cJSON *album = cJSON_DetachItemFromObject(x->result, "album");
	AUTO_FREE char *path =
		album ? xformat("%s/shots/%s" SNAPSHOTS_ENDING, json_text(x->result, "dir"),
				json_text(x->result, "runid"))
		      : NULL;

	if (!album || album_write(album, x->result, &x->mask, path, &x->stage->disk) < 0)
		return;
	json_set(x->result, "snapshots", json_build("{path:%s}", path));
	JSON_EACH (moment, json_get(album, "moments"))
		json_append(json_get(x->result, "snapshots"), "moments",
			    json_copy(json_get(moment, "id")));
}
