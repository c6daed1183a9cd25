#include "run/evidence/evidence.h"

#include <ctype.h>
#include <unistd.h>

#include "browser/agent.h"
#include "browser/picture.h"
#include "browser/tabs.h"
#include "core/base/file.h"
#include "core/image/png.h"
#include "run/ahead.h"
#include "run/visitors/visitor.h"

enum {
	LONGEST_SHOT_NAME = 40,
	PAGE_MS = 2000,
};

char *evidence_path(struct execution *x, const char *name)
{
	AUTO_FREE char *safe = mask_text(&x->mask, name);
	int taken = cJSON_GetArraySize(json_get(x->result, "shots"));

	for (char *at = safe; *at; at++)
		*at = isalnum((unsigned char)*at) ? *at : '-';
	return xformat("%s/shots/%s-%d-%.*s.png", json_text(x->result, "dir"),
		       json_text(x->result, "runid"), taken, LONGEST_SHOT_NAME, safe);
}

/* The secrets themselves, and whatever spells one in the page's words. */
static cJSON *spellings_in(const struct mask *mask, const char *words)
{
	cJSON *spellings = mask_list(mask);

	mask_find(mask, words, spellings);
	return spellings;
}

static bool captures_a_secret(const cJSON *test)
{
	JSON_EACH (step, json_get(test, "steps")) {
		JSON_EACH (command, json_get(step, "commands")) {
			if (json_bool(json_get(command, "options"), "secret"))
				return true;
		}
	}
	return false;
}

/* `masked` changes if a secret that is learnt later stands in these words. */
static void remember_picture(struct execution *x, const char *path, const char *words)
{
	AUTO_FREE char *masked = mask_text(&x->mask, words);

	if (!x->pictures)
		x->pictures = cJSON_CreateObject();
	json_set(x->pictures, path, json_build("{words:%s, masked:%s}", words, masked));
}

/* Without the page's words, an encoded secret would stay in the picture. */
static enum call_end take(struct execution *x, struct tab *tab, const cJSON *area,
			  struct buf *words, struct buf *png)
{
	enum call_end read = !mask_is_empty(&x->mask) || captures_a_secret(x->test)
				     ? picture_words(x->browser, tab, words)
				     : ANSWERED;
	AUTO_JSON cJSON *secrets = spellings_in(&x->mask, buf_text(words));

	return read ? read : picture_take(x->browser, tab, area, secrets, png);
}

enum call_end evidence_picture(struct execution *x, struct tab *tab, const cJSON *area,
			       struct buf *png)
{
	AUTO_BUF struct buf words = {0};

	return take(x, tab, area, &words, png);
}

char *evidence_shot(struct execution *x, const char *name)
{
	struct tab *tab = visitor_tab(x);
	AUTO_BUF struct buf words = {0};
	AUTO_BUF struct buf png = {0};

	if (!tab)
		return NULL;
	if (take(x, tab, NULL, &words, &png) != ANSWERED) {
		AUTO_FREE char *note = xformat("No screenshot was taken: %s.", x->browser->trouble);

		json_append(x->result, "notes", cJSON_CreateString(note));
		return NULL;
	}
	AUTO_FREE char *path = evidence_path(x, name);
	if (file_write(path, png.data, png.length, 0666, &x->stage->disk) < 0)
		return NULL;
	if (captures_a_secret(x->test))
		remember_picture(x, path, buf_text(&words));
	return xstrdup(path);
}

static void black_out_whole(const char *path)
{
	AUTO_JSON cJSON *everything = json_build("[{x:0, y:0, width:100000, height:100000}]");
	AUTO_BUF struct buf png = {0};
	struct error err;

	if (file_read(path, SIZE_MAX, &png, &err) < 0 ||
	    png_black_out(&png, everything, &err) < 0 ||
	    file_write(path, png.data, png.length, 0666, &err) < 0)
		unlink(path);
}

void evidence_hide_late_secrets(struct execution *x)
{
	JSON_EACH (picture, x->pictures) {
		AUTO_FREE char *masked = mask_text(&x->mask, json_text(picture, "words"));

		if (json_is(picture, "masked", masked))
			continue;
		AUTO_FREE char *note = xformat(
			"%s is blacked out: it showed a secret before the script captured it.",
			path_name(picture->string));
		black_out_whole(picture->string);
		json_set_string(picture, "words", "");
		json_set_string(picture, "masked", "");
		json_append(x->result, "notes", cJSON_CreateString(note));
	}
}

cJSON *evidence_page(struct execution *x, const cJSON *next_step)
{
	struct tab *tab = visitor_tab(x);
	cJSON *page = NULL;

	if (!tab || frame_is_leaving(tab->main))
		return NULL;
	if (!tab->main->agent || tab->main->unloaded)
		return json_build("{url:%s, title:'', text:''}", tab->main->url);
	cJSON *question = json_build("{ask:'page'}");
	ahead_add_command(x, json_first(json_get(next_step, "commands")), question);
	agent_ask(x->browser, tab->main, question, clock_ms() + PAGE_MS, &page);
	return page;
}
