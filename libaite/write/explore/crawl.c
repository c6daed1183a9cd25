/* Walking an app by its links alone, so that no form is sent and no button is pressed. */
#include "write/explore/explore.h"

#include "core/settings/program.h"
#include "core/web/http_client.h"
#include "repair/lock/effects.h"
#include "write/author/changes.h"
#include "write/journey/prose.h"
#include "write/live/outline.h"

enum {
	OUTLINE_CHARS = 6000
};

struct crawl {
	struct live *live;
	cJSON *waiting; /* [{link, page}] */
	cJSON *met;     /* their paths, with * for ids */
	char *last_outline;
	struct buf *pages;
};

/* Returns whether no page of this kind has been met before. */
static bool meet(struct crawl *crawl, const char *url)
{
	AUTO_FREE char *path = effect_path(NULL, url);

	if (json_list_has(crawl->met, path))
		return false;
	cJSON_AddItemToArray(crawl->met, cJSON_CreateString(path));
	return true;
}

/* Words can only speak against a link. */
static bool may_follow(const struct crawl *crawl, const cJSON *link, const char *page)
{
	const char *href = json_text(link, "href");
	AUTO_FREE char *words = xformat("%s %s", json_text(link, "words"), href);
	struct error grave;

	if (!link_is_plain(link, page) ||
	    prose_has_cue(words, "sign out|log out|log off|logout|signout|sign_out|log_out"))
		return false;
	return settings_flag(crawl->live->settings, SETTING_ALLOW_DESTRUCTIVE) ||
	       vet_harmless(words, &grave) == 0;
}

/* A page that a link has redirected to on another site is left unread. */
static int read_page(struct crawl *crawl, struct error *err)
{
	struct outline_request request = {.max_chars = OUTLINE_CHARS};
	AUTO_JSON cJSON *page = live_outline(crawl->live, &request, err);
	AUTO_FREE char *origin = http_origin(json_text(page, "url"));
	AUTO_FREE char *home = http_origin(json_text(crawl->live->state, "base_url"));

	if (!page || !text_equals(origin, home))
		return page ? 0 : -1;
	program_say("aite-explore", "%s", json_text(page, "url"));
	meet(crawl, json_text(page, "url"));
	AUTO_FREE char *told = changes_between(crawl->last_outline, json_text(page, "outline"));
	buf_add_text(crawl->pages, told);
	replace_string(&crawl->last_outline, json_text(page, "outline"));
	JSON_EACH (control, json_get(page, "controls")) {
		if (may_follow(crawl, control, json_text(page, "url")) &&
		    meet(crawl, json_text(control, "href")))
			cJSON_AddItemToArray(
				crawl->waiting,
				json_build("{link:%j, page:%s}", control, json_text(page, "url")));
	}
	return 0;
}

/* Returns whether the link was followed, or -1. */
static int visit(struct crawl *crawl, const cJSON *link, const char *page, struct error *err)
{
	int straight = link_goes_straight(crawl->live, link, page, err);
	int opened = straight > 0 ? link_open(crawl->live, json_text(link, "href"), err) : straight;

	return opened < 0 || (opened && read_page(crawl, err) < 0) ? -1 : straight;
}

int explore_crawl(struct live *live, const cJSON *first_visit, struct buf *pages, struct error *err)
{
	AUTO_JSON cJSON *waiting = cJSON_CreateArray();
	AUTO_JSON cJSON *met = cJSON_CreateArray();
	struct crawl crawl = {live, waiting, met, xstrdup(""), pages};
	int64_t left = settings_number(live->settings, SETTING_PAGES) - 1;
	int code = read_page(&crawl, err) < 0 ? -1 : links_hold_writes(live, first_visit, err);

	for (const cJSON *next = json_first(waiting); code >= 0 && next && left > 0;
	     next = next->next) {
		code = visit(&crawl, json_get(next, "link"), json_text(next, "page"), err);
		left -= code;
	}
	free(crawl.last_outline);
	return code < 0 ? -1 : 0;
}
