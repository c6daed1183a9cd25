#include "run/evidence/inventory.h"

#include "browser/agent.h"
#include "browser/extras.h"
#include "browser/tabs.h"
#include "core/results/met.h"
#include "language/script/grammar.h"
#include "repair/lock/effects.h"
#include "repair/lock/run_values.h"
#include "run/visitors/visitor.h"

enum {
	READING_MS = 10000,
	LONGEST_NAME = 80,
};

static void read_frame(struct execution *x, struct frame *frame, int handle, cJSON *sighting)
{
	AUTO_JSON cJSON *reply = NULL;

	agent_ask(x->browser, frame,
		  json_build("{ask:'inventory', handle:%d, acts:%b}", handle,
			     json_is(sighting, "flag", "used")),
		  clock_ms() + READING_MS, &reply);
	if (!frame->parent)
		json_set(sighting, "url", json_copy(json_get(reply, "url")));
	JSON_EACH (control, json_get(reply, "controls")) {
		if (frame->parent)
			json_set(control, "opens", NULL);
		json_append(sighting, "controls", json_copy(control));
	}
}

/* Sets the `sighting` of `holder` to {url, flag?, controls}, which stays until the test ends. */
static void take(struct execution *x, const struct element *element, const char *flag,
		 cJSON *holder)
{
	struct tab *tab = settings_flag(x->settings, SETTING_INVENTORY) ? visitor_tab(x) : NULL;
	int64_t began = clock_ms();
	struct error err;

	if (!tab || x->step == 0 || frame_is_leaving(tab->main) ||
	    !text_starts(tab->main->url, "http"))
		return;
	if (extras_load(x->browser, tab, "inventory", NULL, began + READING_MS, &err) < 0)
		command_note(x, "%s", err.text);
	cJSON *sighting = json_build("{flag:%s}", flag);
	for (struct frame *frame = x->browser->frames; frame; frame = frame->next) {
		if (frame->tab == tab && !frame->gone && frame->agent && !frame_is_leaving(frame))
			read_frame(x, frame,
				   element && element->frame == frame ? element->handle : 0,
				   sighting);
	}
	json_set(holder, "sighting", sighting);
	x->deadline += clock_ms() - began;
}

static bool looks_at_page(const cJSON *command)
{
	return json_get(command, "target") ||
	       text_has_word("url title accessible picture looks",
			     json_string(json_get(command, "subject"), "kind"));
}

void inventory_take(struct execution *x, const struct element *element)
{
	if (!command_has(x->written, TRAIT_WATCHES))
		take(x, element, "used", x->entry);
	else if (looks_at_page(x->written))
		take(x, element, command_has(x->written, TRAIT_AWAITS) ? "checked" : NULL,
		     x->entry);
}

void inventory_take_end(struct execution *x)
{
	take(x, NULL, NULL, x->result);
}

struct listing {
	const struct mask *mask;
	cJSON *values; /* that differ from run to run */
	cJSON *things;
	char *page; /* the path of the last sighting */
};

static char *path_of(const struct listing *listing, const char *url)
{
	AUTO_FREE char *masked = mask_text(listing->mask, url);

	return effect_path(listing->values, masked);
}

static cJSON *add_thing(struct listing *listing, const char *kind, const char *page,
			const char *name)
{
	cJSON *thing = json_build("{kind:%s, page:%s, name:%s, used:%b, checked:%b}", kind, page,
				  name, false, false);

	cJSON_AddItemToArray(listing->things, thing);
	return thing;
}

static cJSON *add_write(struct listing *listing, const cJSON *request)
{
	AUTO_FREE char *path = path_of(listing, json_text(request, "url"));
	AUTO_FREE char *name = xformat("%s %s", json_text(request, "method"), path);
	cJSON *write = add_thing(listing, "write", listing->page, name);

	json_set_string(write, "same", name);
	return write;
}

static char *name_of(const struct listing *listing, const cJSON *control)
{
	AUTO_FREE char *masked = mask_text(listing->mask, json_text(control, "words"));
	AUTO_FREE char *general = run_values_hide(listing->values, masked);
	AUTO_FREE char *words = text_shorten(general, LONGEST_NAME);

	return xformat("%s \"%s\"", json_text(control, "kind"), words);
}

/* A link is the same one wherever it has the same words and leads to the same other page. */
static void add_control(struct listing *listing, const cJSON *control, const char *flag)
{
	AUTO_FREE char *name = name_of(listing, control);
	AUTO_FREE char *opens =
		json_get(control, "opens") ? path_of(listing, json_text(control, "opens")) : NULL;
	AUTO_FREE char *link = opens ? xformat("%s %s", name, opens) : NULL;
	cJSON *thing = add_thing(listing, "control", listing->page, name);

	json_set_string(thing, "same", json_bool(control, "shared") ? name : link);
	if (flag && json_bool(control, "meant"))
		json_set_bool(thing, flag, true);
	if (opens)
		add_thing(listing, "page", opens, opens);
}

static void mark_sent(cJSON *write, bool check_follows)
{
	json_set_bool(write, "used", true);
	json_set_bool(write, "checked", check_follows);
}

static bool has_written(const cJSON *command)
{
	JSON_EACH (effect, json_get(command, "effects")) {
		if (json_is(effect, "kind", "write") && !json_bool(effect, "on_load"))
			return true;
	}
	return false;
}

static void add_sighting(struct listing *listing, const cJSON *sighting, const cJSON *command,
			 bool check_follows)
{
	const char *flag = json_string(sighting, "flag");

	if (!json_get(sighting, "url"))
		return;
	free(listing->page);
	listing->page = path_of(listing, json_text(sighting, "url"));
	cJSON *page = add_thing(listing, "page", listing->page, listing->page);
	json_set_bool(page, "used", true);
	json_set_bool(page, "checked", text_equals(flag, "checked"));
	JSON_EACH (control, json_get(sighting, "controls")) {
		cJSON *write = json_get(control, "sends")
				       ? add_write(listing, json_get(control, "sends"))
				       : NULL;

		/* A script may send the form to another address than the one that it names. */
		if (write && json_bool(control, "meant") && has_written(command))
			mark_sent(write, check_follows);
		add_control(listing, control, flag);
	}
}

static void add_command(struct listing *listing, const cJSON *command, bool check_follows)
{
	add_sighting(listing, json_get(command, "sighting"), command, check_follows);
	JSON_EACH (effect, json_get(command, "effects")) {
		if (json_is(effect, "kind", "write"))
			mark_sent(add_write(listing, effect), check_follows);
	}
}

static bool is_check(const cJSON *step, const cJSON *command)
{
	return !json_bool(step, "finally") && command_has(command, TRAIT_CHECKS);
}

static int count_checks(const cJSON *steps)
{
	int count = 0;

	JSON_EACH (step, steps) {
		JSON_EACH (command, json_get(step, "commands"))
			count += is_check(step, command);
	}
	return count;
}

void inventory_finish(struct execution *x)
{
	if (!settings_flag(x->settings, SETTING_INVENTORY))
		return;
	AUTO_JSON cJSON *values = json_build("{runid:%s}", json_text(x->result, "runid"));
	struct listing listing = {&x->mask, values, cJSON_CreateArray(), xstrdup("")};
	int checks_left = count_checks(json_get(x->result, "steps"));

	json_merge(values, settings_get(x->settings, SETTING_VAR));
	JSON_EACH (step, json_get(x->result, "steps")) {
		JSON_EACH (command, json_get(step, "commands")) {
			checks_left -= is_check(step, command);
			add_command(&listing, command, checks_left > 0);
			json_set(command, "sighting", NULL);
		}
	}
	add_sighting(&listing, json_get(x->result, "sighting"), NULL, false);
	json_set(x->result, "sighting", NULL);
	met_fold(listing.things);
	json_set(x->result, "met", listing.things);
	free(listing.page);
}
