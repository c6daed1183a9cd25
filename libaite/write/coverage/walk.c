#include "write/coverage/coverage.h"

#include "language/check/variables.h"
#include "repair/lock/effects.h"
#include "repair/lock/run_values.h"
#include "write/live/commands.h"
#include "write/live/page.h"

enum {
	LONGEST_NAME = 80
};

struct walk {
	struct live *live;
	const cJSON *test;
	cJSON *tally;
	char *page; /* the path of the last one looked at */
};

/* With * for what differs from run to run, and no secret. */
static char *path_of(const struct walk *walk, const char *url)
{
	AUTO_JSON cJSON *values = live_run_values(walk->live);
	AUTO_FREE char *masked = mask_text(&walk->live->mask, url);

	return effect_path(values, masked);
}

static char *name_of(const struct walk *walk, const cJSON *item)
{
	AUTO_JSON cJSON *values = live_run_values(walk->live);
	AUTO_FREE char *masked = mask_text(&walk->live->mask, json_text(item, "words"));
	AUTO_FREE char *general = run_values_hide(values, masked);
	AUTO_FREE char *words = text_shorten(general, LONGEST_NAME);

	return xformat("%s \"%s\"", json_text(item, "kind"), words);
}

/* Nothing matches where the target is yet to appear, or needs a variable that is not known here. */
static void find_target(struct walk *walk, const struct page *page, const cJSON *command,
			struct matches *matches)
{
	AUTO_JSON cJSON *values = live_run_values(walk->live);
	struct variables variables = {values, &walk->live->mask};
	struct error unset;

	JSON_EACH (known, json_get(walk->live->state, "known")) {
		AUTO_FREE char *value = variables_expand(&variables, known->valuestring, &unset);

		json_set_string(values, known->string, value);
	}
	AUTO_JSON cJSON *target =
		json_get(command, "target")
			? variables_expand_tree(&variables, json_get(command, "target"), &unset)
			: NULL;
	if (target)
		look_find(&page->look, target, matches);
}

/* A `text:` finds the words inside a control, and a click on those is a click on it. */
static bool is_meant(const cJSON *item, const cJSON *command, const struct matches *matches)
{
	const cJSON *form = json_first(json_get(json_get(command, "target"), "forms"));

	for (int i = 0; i < matches->count; i++) {
		if (json_is(item, "in", matches->items[i].frame->id) &&
		    json_int(item, "handle", 0) == matches->items[i].handle)
			return true;
	}
	return matches->count > 0 && json_is(form, "by", "text") &&
	       json_is(item, "words", json_text(form, "value"));
}

static void meet_link(struct walk *walk, const cJSON *item)
{
	const char *href = json_text(item, "href");
	AUTO_FREE char *path = *href == '/' ? path_of(walk, href) : NULL;

	if (path)
		tally_meet(walk->tally, "page", path, path);
}

/* Meets the page's controls, and sets the flag on those that the command is about. */
static int survey(struct walk *walk, const cJSON *command, const char *flag, struct error *err)
{
	AUTO_PAGE struct page page = {0};
	AUTO_MATCHES struct matches matches = {0};

	if (page_read(&page, walk->live->name, NULL, err) < 0)
		return err->exit == EXIT_INVALID ? 0 : -1; /* no page is open */
	if (!text_starts(json_text(page.content, "url"), "http"))
		return 0;
	free(walk->page);
	walk->page = path_of(walk, json_text(page.content, "url"));
	cJSON *here = tally_meet(walk->tally, "page", walk->page, walk->page);
	json_set_bool(here, "used", true);
	json_set_bool(here, flag, true);
	find_target(walk, &page, command, &matches);
	JSON_EACH (item, json_get(page.content, "items")) {
		if (!json_get(item, "handle") || json_bool(item, "wordless"))
			continue;
		AUTO_FREE char *name = name_of(walk, item);
		cJSON *control = tally_meet(walk->tally, "control", walk->page, name);
		if (is_meant(item, command, &matches))
			json_set_bool(control, flag, true);
		meet_link(walk, item);
	}
	return 0;
}

static void meet_writes(struct walk *walk, const cJSON *ran)
{
	JSON_EACH (effect, json_get(ran, "effects")) {
		if (!json_is(effect, "kind", "write"))
			continue;
		AUTO_FREE char *path = path_of(walk, json_text(effect, "url"));
		AUTO_FREE char *name = xformat("%s %s", json_text(effect, "method"), path);
		json_set_bool(tally_meet(walk->tally, "write", walk->page ? walk->page : "", name),
			      "used", true);
	}
}

static void check_writes(struct walk *walk)
{
	JSON_EACH (thing, walk->tally) {
		if (json_is(thing, "kind", "write"))
			json_set_bool(thing, "checked", true);
	}
}

/* An action's element is looked for before it runs, and a check's once it has held. */
static cJSON *take_command(struct walk *walk, const cJSON *command, struct error *err)
{
	AUTO_JSON cJSON *alone = json_build("[%j]", command);
	cJSON *options = json_get(json_first(alone), "options");

	if (!json_get(options, "timeout"))
		json_set(options, "timeout", json_copy(json_get(walk->test, "timeout")));
	if (command_acts(command) && survey(walk, command, "used", err) < 0)
		return NULL;
	AUTO_JSON cJSON *outcome = live_try(walk->live, alone, err);
	if (!outcome || json_get(outcome, "failure"))
		return json_steal(&outcome);
	meet_writes(walk, json_first(json_get(outcome, "commands")));
	if (!command_checks(command))
		return json_steal(&outcome);
	check_writes(walk);
	bool is_of_page =
		json_get(command, "target") ||
		text_has_word("url title", json_string(json_get(command, "subject"), "kind"));
	return is_of_page && survey(walk, command, "checked", err) < 0 ? NULL
								       : json_steal(&outcome);
}

/* The test's header alone, which opens its first page in its own surroundings. */
static cJSON *open_test(struct live *live, const cJSON *test, struct error *err)
{
	AUTO_JSON cJSON *header = json_copy(test);

	json_set(header, "steps",
		 json_build("[{name:'open', line:%d, commands:[{line:%d, source:'set', verb:'set', "
			    "args:['runid', %s], options:{}}]}]",
			    1, 1, json_text(live->state, "runid")));
	cJSON *result = live_replay(live, header, err);
	json_merge(json_get(live->state, "declared"), json_get(test, "vars"));
	return result;
}

static cJSON *walk_commands(struct walk *walk, struct error *err)
{
	AUTO_JSON cJSON *outcome = open_test(walk->live, walk->test, err);

	JSON_EACH (step, json_get(walk->test, "steps")) {
		for (const cJSON *command = json_first(json_get(step, "commands"));
		     command && outcome && !json_get(outcome, "failure"); command = command->next) {
			cJSON_Delete(outcome);
			outcome = take_command(walk, command, err);
		}
	}
	if (json_get(outcome, "failure"))
		return json_build("{failure:%j}", json_get(outcome, "failure"));
	if (!outcome || survey(walk, NULL, "used", err) < 0)
		return NULL;
	return json_build("{tally:%j}", walk->tally);
}

cJSON *coverage_walk(struct live *live, const cJSON *test, struct error *err)
{
	AUTO_JSON cJSON *tally = cJSON_CreateObject();
	struct walk walk = {.live = live, .test = test, .tally = tally};
	cJSON *walked = walk_commands(&walk, err);

	free(walk.page);
	return walked;
}
