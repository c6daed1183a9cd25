/* Coverage as a page for people. */
#include "triage/coverage/coverage.h"

#include "core/base/file.h"
#include "core/results/met.h"
#include "triage/report/html_parts.h"
#include "triage/report/markup.h"

static const char *standing_of(const cJSON *thing)
{
	if (json_is(thing, "kind", "write") && !json_bool(thing, "used"))
		return "offered, and never sent";
	if (json_is(thing, "kind", "write"))
		return json_bool(thing, "checked") ? NULL : "sent, and nothing is checked after it";
	return json_bool(thing, "used") || json_bool(thing, "checked") ? NULL
								       : "never used or checked";
}

/* Lists what is left on the first thing's page, and returns the first thing of the next page. */
static const cJSON *write_page(FILE *out, const cJSON *first)
{
	bool is_page = json_is(first, "kind", "page");
	const cJSON *thing = is_page ? first->next : first;

	if (is_page && !json_bool(first, "used"))
		return thing;
	markup(out, "<h2>%s</h2>\n<ul>\n",
	       json_is(first, "page", MET_ON_SEVERAL) ? "On several pages"
						      : json_text(first, "page"));
	if (is_page && !json_bool(first, "checked"))
		markup(out, "<li><b>Nothing is checked on this page.</b></li>\n");
	for (; thing && json_same_field(thing, first, "page"); thing = thing->next) {
		if (standing_of(thing))
			markup(out, "<li><code>%s</code>: %s</li>\n", json_text(thing, "name"),
			       standing_of(thing));
	}
	markup(out, "</ul>\n");
	return thing;
}

static void write_body(FILE *out, const cJSON *things, const cJSON *left_out)
{
	markup(out,
	       "<main><h1>Coverage</h1>\n<p>Opened %d of %d pages, and used %d of %d "
	       "controls.</p>\n",
	       met_count(things, "page", "used"), met_count(things, "page", NULL),
	       met_count(things, "control", "used"), met_count(things, "control", NULL));
	JSON_EACH (line, left_out)
		markup(out, "<p>Not counted: %s</p>\n", line->valuestring);
	markup(out, "<h2>Linked to, and never opened</h2>\n<ul>\n");
	JSON_EACH (thing, things) {
		if (json_is(thing, "kind", "page") && !json_bool(thing, "used"))
			markup(out, "<li><code>%s</code></li>\n", json_text(thing, "page"));
	}
	markup(out, "</ul>\n");
	for (const cJSON *next = json_first(things); next;)
		next = write_page(out, next);
	markup(out, "</main></body></html>\n");
}

int coverage_write_sheet(const char *path, const cJSON *things, const cJSON *left_out,
			 struct error *err)
{
	AUTO_FREE char *folder = path_folder(path);
	AUTO_FREE char *nonce = text_random(20);
	AUTO_FREE char *text = NULL;
	size_t size;
	FILE *out = open_memstream(&text, &size);

	if (!out)
		abort();
	int code = html_begin(out, "Coverage", nonce, err);
	write_body(out, things, left_out);
	fclose(out);
	if (code < 0 || folder_make(folder, 0777, err) < 0)
		return -1;
	return file_write(path, text, size, 0666, err);
}
