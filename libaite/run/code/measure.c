#include "run/code/measure.h"

#include "browser/operations.h"
#include "core/base/url.h"
#include "core/results/code.h"
#include "run/code/tally.h"

enum {
	READING_MS = 10000
};

struct measuring {
	struct execution *x;
	struct tally tally;
	cJSON *doubtful; /* an object, as a set; so is the next */
	cJSON *unmapped;
};

/* Visitors are listed newest first. */
static bool is_first_in_browser(const struct visitor *visitor)
{
	for (const struct visitor *earlier = visitor->next; earlier; earlier = earlier->next) {
		if (earlier->browser == visitor->browser)
			return false;
	}
	return true;
}

void measure_begin(struct execution *x, const struct visitor *visitor)
{
	struct browser *browser = visitor->browser;

	if (!settings_flag(x->settings, SETTING_CODE_COVERAGE) || !is_first_in_browser(visitor))
		return;
	if (browser->can->measure_code)
		browser->can->measure_code(browser);
	else
		replace_string(&browser->unsupported, "--code-coverage needs Chrome");
}

static bool is_ignored(const struct execution *x, const char *url)
{
	JSON_EACH (part, settings_get(x->settings, SETTING_IGNORE_SCRIPT)) {
		if (strstr(url, part->valuestring))
			return true;
	}
	return strstr(url, "/node_modules/");
}

static bool was_mocked(const struct execution *x, const char *url)
{
	JSON_EACH (request, json_get(x->journal.entries, "requests")) {
		if (json_bool(request, "mocked") && json_is(request, "url", url))
			return true;
	}
	return false;
}

/* A script from a site whose pages the test never saw is a third party's. */
static bool is_of_visited_site(const struct execution *x, const char *url)
{
	AUTO_FREE char *site = url_site(url);

	JSON_EACH (request, json_get(x->journal.entries, "requests")) {
		AUTO_FREE char *visited = json_is(request, "kind", "document")
						  ? url_site(json_text(request, "url"))
						  : NULL;

		if (text_equals(site, visited))
			return true;
	}
	return !text_starts(url, "http");
}

static void note_unmapped(struct measuring *measuring, const char *url)
{
	AUTO_FREE char *address = xstrndup(url, strcspn(url, "?#"));
	AUTO_FREE char *masked = mask_text(&measuring->x->mask, address);

	if (is_of_visited_site(measuring->x, url))
		json_set_bool(measuring->unmapped, masked, true);
}

static void read_load(const struct code_load *load, void *arg)
{
	struct measuring *measuring = arg;
	struct execution *x = measuring->x;

	if (is_ignored(x, load->url))
		return;
	const struct chart *chart =
		atlas_chart(&x->stage->atlas, load, was_mocked(x, load->url) ? NULL : &x->gateway);
	if (!chart || !chart->is_known)
		note_unmapped(measuring, load->url);
	if (!chart)
		return;
	JSON_EACH (path, chart->doubtful)
		json_set_bool(measuring->doubtful, path->valuestring, true);
	tally_add(&measuring->tally, chart, load);
}

static cJSON *members_of(const cJSON *set)
{
	cJSON *members = json_first(set) ? cJSON_CreateArray() : NULL;

	JSON_EACH (member, set)
		cJSON_AddItemToArray(members, cJSON_CreateString(member->string));
	return members;
}

cJSON *measure_finish(struct execution *x)
{
	struct repository *repository = &x->stage->atlas.repository;

	if (!settings_flag(x->settings, SETTING_CODE_COVERAGE) || !x->visitors ||
	    !x->browser->can->read_code)
		return NULL;
	AUTO_JSON cJSON *doubtful = cJSON_CreateObject();
	AUTO_JSON cJSON *unmapped = cJSON_CreateObject();
	struct measuring measuring = {x, {.repository = repository}, doubtful, unmapped};

	if (!repository->root)
		repository_open(repository, json_text(x->stage->run, "root"));
	for (const struct visitor *visitor = x->visitors; visitor; visitor = visitor->next) {
		struct browser *browser = visitor->browser;

		if (is_first_in_browser(visitor))
			browser->can->read_code(browser, clock_ms() + READING_MS, read_load,
						&measuring);
	}
	AUTO_FREE char *script = code_test_digest(x->test);
	return json_build("{script:%s, files:%J, doubtful:%J, unmapped:%J}", script,
			  tally_finish(&measuring.tally), members_of(doubtful),
			  members_of(unmapped));
}
