#include "write/live/outline.h"

#include "language/check/variables.h"
#include "language/script/masking.h"
#include "language/script/print.h"
#include "language/script/script.h"
#include "repair/lock/run_values.h"
#include "write/live/commands.h"
#include "write/live/folding.h"
#include "write/live/page.h"
#include "write/live/rewrite.h"
#include "write/live/telling.h"

enum {
	LONGEST_TEXT = 240,
	LONGEST_NOTE = 80,
	/* Kept back from the cap, for the last line, which says what was left out. */
	CLOSING_CHARS = 100,
};

struct outliner {
	struct live *live;
	const struct outline_request *request;
	struct page *page;
	cJSON *values; /* shown as their variables */
	cJSON *controls;
	struct buf text;
};

/* Secrets are masked before anything is cut short, so that no cut leaves half of one. */
static char *shown(const struct outliner *outliner, const char *text, size_t longest)
{
	AUTO_FREE char *masked = mask_text(&outliner->live->mask, text);
	AUTO_FREE char *general = run_values_hide(outliner->values, masked);

	return text_shorten(general, longest);
}

static void add_note(struct buf *notes, const char *lead, const char *text, bool quoted)
{
	if (!*text)
		return;
	buf_format(notes, "%s%s", notes->length ? ", " : " # ", lead);
	if (quoted)
		json_quote(notes, text);
	else
		buf_add_text(notes, text);
}

/* What there is to know of a control that its target does not say. */
static char *notes_on(const struct outliner *outliner, const cJSON *item, const char *target)
{
	AUTO_FREE char *words = shown(outliner, json_text(item, "words"), LONGEST_NOTE);
	AUTO_FREE char *value = shown(outliner, json_text(item, "value"), LONGEST_NOTE);
	AUTO_FREE char *href = shown(outliner, json_text(item, "href"), LONGEST_NOTE);
	AUTO_FREE char *kind = xformat("%s ", json_text(item, "kind"));
	AUTO_BUF struct buf options = {0};
	struct buf notes = {0};

	if (json_bool(item, "wordless") || text_starts(target, "css:") || !strstr(target, words))
		add_note(&notes, kind, words, true);
	if (!*words && !text_starts(target, "role:") && *target)
		add_note(&notes, "", json_text(item, "kind"), false);
	JSON_EACH (state, json_get(item, "states"))
		add_note(&notes, "", state->valuestring, false);
	add_note(&notes, "holds ", value, true);
	add_note(&notes, "to ", href, false);
	JSON_EACH (option, json_get(item, "options"))
		buf_format(&options, "%s%s", options.length ? " | " : "", option->valuestring);
	AUTO_FREE char *listed = shown(outliner, buf_text(&options), LONGEST_TEXT);
	add_note(&notes, "options ", listed, true);
	return buf_detach(&notes);
}

/* The item's line, less its target: enough to search it and to see whether it has changed. */
static char *plain_line(const struct outliner *outliner, const cJSON *item, size_t longest)
{
	const char *heading = json_string(item, "heading");
	struct buf line = {0};

	if (json_get(item, "handle")) {
		AUTO_FREE char *notes = notes_on(outliner, item, "");

		return xformat("%s%s", *json_text(item, "words") ? "" : json_text(item, "kind"),
			       notes);
	}
	JSON_EACH (control, json_get(item, "hovering")) {
		AUTO_FREE char *words = shown(outliner, json_text(control, "words"), LONGEST_NOTE);

		buf_format(&line, "%s%s ",
			   line.length ? ", " : "on hover: ", json_text(control, "kind"));
		json_quote(&line, words);
	}
	if (line.length)
		return buf_detach(&line);
	AUTO_FREE char *text =
		shown(outliner, heading ? heading : json_text(item, "text"), longest);
	buf_add_text(&line, heading ? "heading " : "");
	json_quote(&line, text);
	return buf_detach(&line);
}

/* Returns 1 with the line and the control's fields, 0 if the element has gone, or -1. */
static int control_line(struct outliner *outliner, cJSON *item, struct buf *line, cJSON **control,
			struct error *err)
{
	AUTO_JSON cJSON *target = NULL;
	int found = page_target(outliner->page, item, &target, err);

	if (found <= 0)
		return found;
	rewrite_part_with_variables(target, outliner->values);
	AUTO_FREE char *printed = script_print_target(target);
	AUTO_FREE char *masked = mask_script(&outliner->live->mask, printed);
	AUTO_FREE char *notes = notes_on(outliner, item, printed);
	*control = json_build("{target:'', words:%j, value:%j, href:%j}", json_get(item, "words"),
			      json_get(item, "value"), json_get(item, "href"));
	mask_json(&outliner->live->mask, *control);
	json_set_string(*control, "target", masked);
	json_set(*control, "kind", json_copy(json_get(item, "kind")));
	json_set(*control, "states", json_copy(json_get(item, "states")));
	json_set(*control, "acts", json_copy(json_get(item, "acts")));
	tell_line(line, "- %s%s", json_text(*control, "target"), notes);
	return 1;
}

static size_t characters_in(const char *text)
{
	size_t count = 0;

	while (text_next(&text))
		count++;
	return count;
}

/* Returns 1 if the item is dealt with, 0 if it does not fit, or -1. */
static int add_item(struct outliner *outliner, cJSON *item, struct error *err)
{
	const struct outline_request *request = outliner->request;
	size_t room = request->max_chars - CLOSING_CHARS;
	bool narrowed = request->find || request->within;
	AUTO_JSON cJSON *control = NULL;
	AUTO_BUF struct buf line = {0};

	if (json_get(item, "handle")) {
		if (control_line(outliner, item, &line, &control, err) < 0)
			return -1;
	} else {
		AUTO_FREE char *text =
			plain_line(outliner, item, narrowed ? room / 2 : LONGEST_TEXT);

		tell_line(&line, "%s", text);
	}
	if (characters_in(buf_text(&outliner->text)) + characters_in(buf_text(&line)) > room)
		return 0;
	buf_add_text(&outliner->text, buf_text(&line));
	cJSON_AddItemToArray(outliner->controls, json_steal(&control));
	return 1;
}

static bool has_any(const char *line, const char *alternatives)
{
	AUTO_FREE char *folded = text_fold(line);
	AUTO_FREE char *list = text_fold(alternatives);
	char *rest = list;

	for (const char *words; (words = strsep(&rest, "|"));) {
		if (*words && strstr(folded, words))
			return true;
	}
	return false;
}

/* Takes one equal line out of the list, and says whether there was one. */
static bool take_line(cJSON *lines, const char *line)
{
	JSON_EACH (other, lines) {
		if (text_equals(other->valuestring, line)) {
			cJSON_Delete(cJSON_DetachItemViaPointer(lines, other));
			return true;
		}
	}
	return false;
}

/* The items that were asked for. What is left in `unseen` has gone from the page. */
static cJSON *choose_items(struct outliner *outliner, cJSON *unseen, cJSON *seen)
{
	const struct outline_request *request = outliner->request;
	cJSON *chosen = cJSON_CreateArray();

	JSON_EACH (item, json_get(outliner->page->content, "items")) {
		AUTO_FREE char *line = plain_line(outliner, item, SIZE_MAX - 1);
		bool is_old = take_line(unseen, line);

		cJSON_AddItemToArray(seen, cJSON_CreateString(line));
		if (!(request->changed && is_old) &&
		    (!request->find || has_any(line, request->find)))
			cJSON_AddItemToArray(chosen, json_copy(item));
	}
	return chosen;
}

static void add_closing(struct outliner *outliner, int next, int count, const cJSON *gone)
{
	const struct outline_request *request = outliner->request;
	int gone_count = request->changed && !request->within ? cJSON_GetArraySize(gone) : 0;

	if (next <= count)
		tell_line(&outliner->text,
			  "… %d more lines: look with --find WORDS, --within TARGET or --from %d",
			  count - next + 1, next);
	else if (json_bool(outliner->page->content, "cut"))
		tell_line(&outliner->text, "… the page goes on: look with --within TARGET");
	else if (gone_count)
		tell_line(&outliner->text, "(%d earlier line%s gone)", gone_count,
			  gone_count == 1 ? " has" : "s have");
	else if (count == 0)
		tell_line(&outliner->text,
			  request->changed ? "(nothing has changed)" : "(nothing found)");
}

static void add_opening(struct outliner *outliner)
{
	const cJSON *content = outliner->page->content;
	size_t longest = outliner->request->max_chars / 5;
	AUTO_FREE char *url = shown(outliner, json_text(content, "url"), longest);
	AUTO_FREE char *title = shown(outliner, json_text(content, "title"), longest);

	tell_line(&outliner->text, "page %s \"%s\"%s", url, title,
		  json_bool(content, "modal") ? " (only its open dialog)" : "");
}

static cJSON *write_outline(struct outliner *outliner, struct error *err)
{
	const struct outline_request *request = outliner->request;
	cJSON *state = outliner->live->state;
	AUTO_JSON cJSON *gone = json_copy(json_get(state, "seen"));
	AUTO_JSON cJSON *seen = cJSON_CreateArray();
	AUTO_JSON cJSON *items = choose_items(outliner, gone, seen);
	int count = cJSON_GetArraySize(items);
	int next = request->from ? request->from : 1;
	int added = 1;

	add_opening(outliner);
	for (cJSON *item = cJSON_GetArrayItem(items, next - 1); item; item = item->next) {
		if ((added = add_item(outliner, item, err)) <= 0)
			break;
		next++;
	}
	if (added < 0)
		return NULL;
	add_closing(outliner, next, count, gone);
	if (!request->find && !request->within)
		json_set(state, "seen", json_steal(&seen));
	cJSON *page = json_build("{url:%j, title:%j}", json_get(outliner->page->content, "url"),
				 json_get(outliner->page->content, "title"));
	mask_json(&outliner->live->mask, page);
	json_set_string(state, "url", json_text(page, "url"));
	json_set_string(page, "outline", buf_text(&outliner->text));
	json_set(page, "controls", json_copy(outliner->controls));
	json_set_number(page, "more", next <= count ? count - next + 1 : 0);
	return page;
}

cJSON *live_target(struct live *live, const char *text, const char *flag, struct error *err)
{
	AUTO_JSON cJSON *values = live_run_values(live);
	AUTO_JSON cJSON *target = script_parse_target(text, err);

	json_merge(values, json_get(live->state, "captured"));
	if (target)
		return variables_expand_tree(&(struct variables){values, &live->mask}, target, err);
	error_prefix(err, "%s", flag);
	return NULL;
}

cJSON *live_outline(struct live *live, const struct outline_request *request, struct error *err)
{
	AUTO_JSON cJSON *within =
		request->within ? live_target(live, request->within, "--within", err) : NULL;
	AUTO_JSON cJSON *values = json_build("{runid:%s}", json_text(live->state, "runid"));
	AUTO_JSON cJSON *controls = cJSON_CreateArray();
	AUTO_PAGE struct page page = {.browser = live->browser, .lent = live->tab};

	if ((request->within && !within) || page_read(&page, live->name, within, err) < 0)
		return NULL;
	if (request->folds)
		folding_leftovers(json_get(page.content, "items"), json_text(live->state, "runid"));
	struct outliner outliner = {live, request, &page, values, controls, {0}};
	cJSON *outline = write_outline(&outliner, err);
	buf_release(&outliner.text);
	return outline;
}
