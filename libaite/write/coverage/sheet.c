/* Coverage as a page for people. */
#include "write/coverage/coverage.h"

#include "core/base/file.h"
#include "triage/report/html_parts.h"
#include "triage/report/markup.h"

static const char *standing_of(const cJSON *thing)
{
	if (json_is(thing, "kind", "write"))
		return json_bool(thing, "checked") ? NULL : "sent, and nothing is checked after it";
	return json_bool(thing, "used") || json_bool(thing, "checked") ? NULL
								       : "never used or checked";
}

static void write_visited(FILE *out, const cJSON *tally, const cJSON *page)
{
	markup(out, "<h2>%s</h2>\n<ul>\n", json_text(page, "page"));
	if (!json_bool(page, "checked"))
		markup(out, "<li><b>Nothing is checked on this page.</b></li>\n");
	JSON_EACH (thing, tally) {
		if (thing != page && json_same_field(thing, page, "page") && standing_of(thing))
			markup(out, "<li><code>%s</code>: %s</li>\n", json_text(thing, "name"),
			       standing_of(thing));
	}
	markup(out, "</ul>\n");
}

static void write_body(FILE *out, const cJSON *tally, const cJSON *left_out)
{
	markup(out,
	       "<main><h1>Coverage</h1>\n<p>Opened %d of %d pages, and used %d of %d "
	       "controls.</p>\n",
	       tally_count(tally, "page", "used"), tally_count(tally, "page", NULL),
	       tally_count(tally, "control", "used"), tally_count(tally, "control", NULL));
	JSON_EACH (line, left_out)
		markup(out, "<p>Not counted: %s</p>\n", line->valuestring);
	markup(out, "<h2>Linked to, and never opened</h2>\n<ul>\n");
	JSON_EACH (thing, tally) {
		if (json_is(thing, "kind", "page") && !json_bool(thing, "used"))
			markup(out, "<li><code>%s</code></li>\n", json_text(thing, "page"));
	}
	markup(out, "</ul>\n");
	JSON_EACH (thing, tally) {
		if (json_is(thing, "kind", "page") && json_bool(thing, "used"))
			write_visited(out, tally, thing);
	}
	markup(out, "</main></body></html>\n");
}

int coverage_write_sheet(const char *path, const cJSON *tally, const cJSON *left_out,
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
	write_body(out, tally, left_out);
	fclose(out);
	if (code < 0 || folder_make(folder, 0777, err) < 0)
		return -1;
	return file_write(path, text, size, 0666, err);
}
