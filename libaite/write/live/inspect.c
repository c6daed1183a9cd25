#include "write/live/inspect.h"

#include "browser/extras.h"
#include "browser/naming.h"
#include "language/script/print.h"
#include "write/live/outline.h"
#include "write/live/page.h"
#include "write/live/telling.h"

enum {
	MOST_SHOWN = 3,
	MOST_ANCESTORS = 8,
	LONGEST_LINE = 300,
};

struct inspection {
	const struct mask *mask;
	const struct look *look;
	cJSON *elements;
	cJSON *parts;
};

/* A secret that is spread over several elements would be masked in none. */
static void hide_split_secrets(const struct mask *mask, cJSON *lines)
{
	AUTO_BUF struct buf joined = {0};

	JSON_EACH (line, lines)
		buf_add_text(&joined, json_text(line, "words"));
	AUTO_FREE char *masked = mask_text(mask, buf_text(&joined));
	JSON_EACH (line, text_equals(masked, buf_text(&joined)) ? NULL : lines) {
		if (json_get(line, "words"))
			json_set_string(line, "words", MASK_STAND_IN);
	}
}

static void add_line(struct buf *out, int depth, const char *text)
{
	AUTO_FREE char *shortened = text_shorten(text, LONGEST_LINE);

	tell_line(out, "%*s%s", 2 * depth, "", shortened);
}

static cJSON *html_of(const cJSON *element)
{
	AUTO_BUF struct buf html = {0};

	JSON_EACH (line, json_get(element, "html"))
		add_line(&html, json_int(line, "depth", 0),
			 json_text(line, json_get(line, "tag") ? "tag" : "words"));
	if (json_bool(element, "cut"))
		add_line(&html, 0, "…");
	return cJSON_CreateString(buf_text(&html));
}

static void add_element(struct inspection *inspection, const struct element *element)
{
	cJSON *facts = NULL;

	if (cJSON_GetArraySize(inspection->elements) == MOST_SHOWN ||
	    look_ask_about(inspection->look, element, json_build("{ask:'inspect'}"), &facts))
		return;
	json_set_string(facts, "frame", element->frame->parent ? element->frame->url : NULL);
	mask_json(inspection->mask, facts);
	hide_split_secrets(inspection->mask, json_get(facts, "html"));
	json_set(facts, "html", html_of(facts));
	json_set(facts, "cut", NULL);
	cJSON_AddItemToArray(inspection->elements, facts);
}

static void add_unseen(struct frame *frame, const cJSON *reply, void *inspection)
{
	JSON_EACH (handle, json_get(reply, "handles")) {
		struct element element = element_in(frame, handle->valueint);

		add_element(inspection, &element);
	}
}

static int count_matches(const struct look *look, const cJSON *target)
{
	AUTO_MATCHES struct matches matches = {0};

	return look_find(look, target, &matches) ? 0 : matches.count;
}

/* Takes the part. Returns whether it finds anything. */
static bool add_part(struct inspection *inspection, cJSON *part)
{
	AUTO_JSON cJSON *owned = part;
	AUTO_JSON cJSON *as_templates = json_build("{target:%j}", owned);
	AUTO_JSON cJSON *printable = naming_target(as_templates);
	AUTO_FREE char *text = script_print_target(printable);
	int count = count_matches(inspection->look, owned);

	cJSON_AddItemToArray(inspection->parts, json_build("{part:%s, matches:%d}", text, count));
	return count > 0;
}

/* The scope, then each form alone, then more and more of the target: the first to find nothing. */
static bool add_parts(struct inspection *inspection, const cJSON *target)
{
	const cJSON *within = json_get(target, "within");
	const cJSON *forms = json_get(target, "forms");
	bool holds = true;

	if (json_get(within, "target") && !add_parts(inspection, json_get(within, "target")))
		return false;
	JSON_EACH (form, forms)
		holds &= add_part(inspection, json_build("{forms:[%j]}", form));
	if (holds && cJSON_GetArraySize(forms) > 1)
		holds = add_part(inspection, json_build("{forms:%j}", forms));
	if (holds && within)
		holds = add_part(inspection, json_build("{forms:%j, within:%j}", forms, within));
	return holds && (!json_get(target, "index") || add_part(inspection, json_copy(target)));
}

static void tell_ancestors(struct buf *out, const cJSON *element)
{
	int left = cJSON_GetArraySize(json_get(element, "ancestors"));

	if (json_string(element, "frame"))
		tell_line(out, "frame    %s", json_text(element, "frame"));
	const char *lead = "inside  ";
	JSON_EACH (ancestor, json_get(element, "ancestors")) {
		AUTO_FREE char *tag = text_shorten(ancestor->valuestring, LONGEST_LINE);

		if (left-- > MOST_ANCESTORS)
			continue;
		tell_line(out, "%s %s", lead, tag);
		lead = "        ";
	}
}

static void tell_element(struct buf *out, const cJSON *element)
{
	const cJSON *box = json_get(element, "box");

	buf_format(out, "\n%s", json_text(element, "html"));
	tell_line(out, "role     %s",
		  *json_text(element, "role") ? json_text(element, "role") : "none");
	tell_line(out, "name     \"%s\"", json_text(element, "name"));
	if (json_string(element, "value"))
		tell_line(out, "holds    \"%s\"", json_text(element, "value"));
	tell_line(out, "box      %.0fx%.0f at %.0f,%.0f", json_number(box, "width", 0),
		  json_number(box, "height", 0), json_number(box, "x", 0),
		  json_number(box, "y", 0));
	tell_line(out, "visible  %s", json_bool(element, "visible") ? "yes" : "no");
	JSON_EACH (reason, json_get(element, "reasons"))
		tell_line(out, "         %s", reason->valuestring);
	tell_ancestors(out, element);
}

static void tell_inspection(struct buf *out, const cJSON *answer)
{
	const cJSON *elements = json_get(answer, "elements");
	int count = json_int(answer, "matches", 0);

	if (count)
		tell_line(out, "%s finds %d%s", json_text(answer, "target"), count,
			  count > MOST_SHOWN ? "; these are the first" : "");
	else
		tell_line(out, "%s finds nothing", json_text(answer, "target"));
	JSON_EACH (part, json_get(answer, "parts"))
		tell_line(out, "%5d  %s%s", json_int(part, "matches", 0), json_text(part, "part"),
			  json_int(part, "matches", 0) ? "" : "  <- this part fails");
	if (!count && json_first(elements))
		tell_line(out, "It would find this, which cannot be seen:");
	JSON_EACH (element, elements)
		tell_element(out, element);
}

cJSON *live_inspect(struct live *live, const char *text, struct error *err)
{
	AUTO_JSON cJSON *target = live_target(live, text, "--html", err);
	AUTO_PAGE struct page page = {.browser = live->browser, .lent = live->tab};
	AUTO_MATCHES struct matches matches = {0};
	AUTO_BUF struct buf told = {0};

	if (!target || page_read(&page, live->name, NULL, err) < 0 ||
	    extras_load(page.browser, page.look.tab, "inspect", NULL, page.look.deadline, err) < 0)
		return NULL;
	enum call_end end = look_find(&page.look, target, &matches);
	if (end) {
		error_set(err, end == INVALID ? EXIT_INVALID : EXIT_OUTSIDE, "--html: %s",
			  page.browser->trouble);
		return NULL;
	}
	struct inspection inspection = {&live->mask, &page.look, cJSON_CreateArray(),
					matches.count ? NULL : cJSON_CreateArray()};
	for (int i = 0; i < matches.count; i++)
		add_element(&inspection, &matches.items[i]);
	if (!matches.count) {
		add_parts(&inspection, target);
		look_ask_frames(&page.look, target, json_build("{ask:'unseen'}"), add_unseen,
				&inspection);
	}
	cJSON *answer = json_build("{target:%s, matches:%d, elements:%J, parts:%J, exit:%d}", text,
				   matches.count, inspection.elements, inspection.parts,
				   matches.count ? EXIT_PASSED : EXIT_FAILED);
	mask_json(&live->mask, answer);
	tell_inspection(&told, answer);
	json_set_string(answer, "type", "inspected");
	json_set_string(answer, "text", buf_text(&told));
	return answer;
}
