#include "write/explore/explore.h"

#include <ctype.h>

#include "core/base/file.h"
#include "model/prompt.h"
#include "write/live/telling.h"

enum {
	MOST_JOURNEYS = 10,
	LONGEST_STEM = 50,
};

static char *describe_tests(const cJSON *tests)
{
	struct buf text = {0};

	JSON_EACH (test, tests) {
		tell_line(&text, "- %s", json_text(test, "name"));
		JSON_EACH (step, json_get(test, "steps"))
			tell_line(&text, "  - %s", json_text(step, "name"));
	}
	return buf_detach(&text);
}

static char *ask(struct talk *talk, const char *pages, const cJSON *tests, struct error *err)
{
	AUTO_BUF struct buf prompt = {0};
	AUTO_FREE char *covered = describe_tests(tests);

	if (prompt_add_file(&prompt, "explore", err) < 0)
		return NULL;
	if (!settings_flag(talk->model.settings, SETTING_ALLOW_DESTRUCTIVE))
		buf_add_text(&prompt,
			     "- No journey may delete, cancel, revoke or switch off anything.\n");
	prompt_add_section(&prompt, "About the app", talk->model.briefing);
	prompt_add_section(&prompt, "Tests that exist", covered);
	prompt_add_untrusted(&prompt, "The pages", pages);
	AUTO_FREE char *masked = prompt_mask(&talk->live.mask, buf_text(&prompt));
	AUTO_FREE char *answer =
		model_ask(&talk->model, &(struct model_question){MODEL_STRONG, masked, NULL}, err);
	return answer ? answer_block(answer, err) : NULL;
}

/* Only letters and digits of the title reach the file's name. */
static char *path_for(const struct settings *settings, const char *title)
{
	AUTO_BUF struct buf name = {0};

	for (const char *at = title; *at && name.length < LONGEST_STEM; at++) {
		if (!isalnum((unsigned char)*at))
			continue;
		if (name.length && !isalnum((unsigned char)at[-1]))
			buf_add_char(&name, '-');
		buf_add_char(&name, (char)tolower((unsigned char)*at));
	}
	buf_add_text(&name, name.length ? ".md" : "journey.md");
	return path_join(settings_text(settings, SETTING_JOURNEYS), buf_text(&name));
}

/* The front matter is aite's own, since it can name fixtures, databases and sessions. */
static char *journey_text(const struct live *live, const char *body)
{
	struct buf text = {0};

	buf_add_text(&text, "---\nstart: ");
	json_quote(&text, json_text(json_get(live->state, "start"), "url"));
	if (json_get(live->state, "session")) {
		buf_add_text(&text, "\nsession: ");
		json_quote(&text, json_text(live->state, "session"));
	}
	buf_add_text(&text, "\n---\n");
	tell_lines(&text, body);
	return buf_detach(&text);
}

/* One that is there already was proposed before, and may have been edited since. */
static int add_proposal(const struct live *live, const char *body, cJSON *proposals,
			struct error *err)
{
	AUTO_FREE char *title = xstrndup(body + strlen("# "), strcspn(body + strlen("# "), "\n"));
	AUTO_FREE char *path = path_for(live->settings, title);
	AUTO_FREE char *text = journey_text(live, body);

	if (file_exists(path) || cJSON_GetArraySize(proposals) == MOST_JOURNEYS)
		return 0;
	if (folder_make(settings_text(live->settings, SETTING_JOURNEYS), 0777, err) < 0 ||
	    file_create(path, text, strlen(text), 0666, err) < 0)
		return -1;
	cJSON_AddItemToArray(proposals,
			     json_build("{title:%s, journey:%s, text:%s}", title, path, body));
	return 0;
}

cJSON *explore_propose(struct talk *talk, const char *pages, const cJSON *tests, struct error *err)
{
	AUTO_FREE char *block = ask(talk, pages, tests, err);
	AUTO_FREE char *lines = xformat("\n%s", block ? block : "");
	AUTO_JSON cJSON *proposals = cJSON_CreateArray();

	for (const char *start = strstr(lines, "\n# "), *end; start; start = end) {
		end = strstr(++start, "\n# ");
		AUTO_FREE char *body = xstrndup(start, end ? (size_t)(end - start) : strlen(start));
		if (add_proposal(&talk->live, body, proposals, err) < 0)
			return NULL;
	}
	return block ? json_steal(&proposals) : NULL;
}
