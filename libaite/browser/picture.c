#include "browser/picture.h"

#include "browser/agent.h"
#include "browser/operations.h"
#include "core/base/encoding.h"
#include "core/image/png.h"

enum {
	PICTURE_MS = 5000,
	SECRET_TRIES = 3,
};

enum call_end picture_lift(const struct look *look, const struct frame *frame, cJSON **boxes)
{
	enum call_end outcome = ANSWERED;

	for (; frame->parent && json_first(*boxes) && !outcome; frame = frame->parent) {
		AUTO_JSON cJSON *reply = NULL;

		outcome = agent_ask(look->browser, frame->parent,
				    json_build("{ask:'lift', frame:%s, boxes:%J}", frame->id,
					       json_steal(boxes)),
				    look->deadline, &reply);
		*boxes = cJSON_DetachItemFromObjectCaseSensitive(reply, "boxes");
	}
	return outcome;
}

enum call_end picture_locate(const struct look *look, const struct element *element, bool reveal,
			     cJSON **shown)
{
	enum call_end outcome =
		look_ask_about(look, element, json_build("{ask:'show', reveal:%b}", reveal), shown);

	if (outcome != ANSWERED)
		return outcome;
	AUTO_JSON cJSON *boxes = json_build("[%j]", json_get(*shown, "box"));
	picture_lift(look, element->frame, &boxes);
	json_set(*shown, "box", json_copy(json_first(boxes)));
	return ANSWERED;
}

static enum call_end frame_secret_boxes(const struct look *look, struct frame *frame,
					const cJSON *question, cJSON *all)
{
	AUTO_JSON cJSON *reply = NULL;
	enum call_end outcome = agent_meet_children(look->browser, frame, look->deadline);

	if (outcome == ANSWERED)
		outcome = agent_ask(look->browser, frame, json_copy(question), look->deadline,
				    &reply);
	AUTO_JSON cJSON *boxes = cJSON_DetachItemFromObjectCaseSensitive(reply, "boxes");
	if (outcome == ANSWERED)
		outcome = picture_lift(look, frame, &boxes);
	JSON_EACH (box, boxes)
		cJSON_AddItemToArray(all, json_copy(box));
	for (struct frame *child = look->browser->frames; child && !outcome; child = child->next) {
		/* One with no document of its own yet shows nothing. */
		if (child->parent == frame && !child->gone && (child->agent || child->loader))
			outcome = frame_secret_boxes(look, child, question, all);
	}
	return outcome;
}

static enum call_end capture(const struct look *look, const cJSON *area, struct buf *png)
{
	struct browser *browser = look->browser;
	AUTO_JSON cJSON *picture = NULL;
	enum call_end outcome =
		browser->can->capture(browser, look->tab, area, look->deadline, &picture);

	buf_truncate(png, 0);
	if (outcome == ANSWERED && !base64_decode(json_text(picture, "data"), png))
		return browser_trouble(browser, GONE, "%s sent a damaged picture",
				       browser->can->name);
	return outcome;
}

void picture_shift(cJSON *boxes, const cJSON *area)
{
	JSON_EACH (box, boxes) {
		json_set_number(box, "x", json_number(box, "x", 0) - json_number(area, "x", 0));
		json_set_number(box, "y", json_number(box, "y", 0) - json_number(area, "y", 0));
	}
}

/* A picture is kept only if its secrets lay in the same places before and after it. */
static enum call_end capture_masked(const struct look *look, const cJSON *area,
				    const cJSON *secrets, struct buf *png)
{
	AUTO_JSON cJSON *question =
		json_build("{ask:'secrets', spellings:%j, everywhere:%b}", secrets, area != NULL);
	AUTO_JSON cJSON *before = cJSON_CreateArray();
	AUTO_JSON cJSON *after = cJSON_CreateArray();
	enum call_end outcome = frame_secret_boxes(look, look->tab->main, question, before);
	struct error err;

	if (outcome == ANSWERED)
		outcome = capture(look, area, png);
	if (outcome == ANSWERED)
		outcome = frame_secret_boxes(look, look->tab->main, question, after);
	if (outcome == ANSWERED && !cJSON_Compare(before, after, true))
		return browser_trouble(look->browser, GONE, "a secret on the page keeps moving");
	picture_shift(after, area);
	if (outcome == ANSWERED && png_black_out(png, after, &err) < 0)
		return browser_trouble(look->browser, GONE, "%s", err.text);
	return outcome;
}

static enum call_end read_words(const struct look *look, struct buf *words)
{
	enum call_end outcome = ANSWERED;

	for (struct frame *frame = look->browser->frames; frame && !outcome; frame = frame->next) {
		AUTO_JSON cJSON *reply = NULL;

		if (frame->tab != look->tab || frame->gone || !(frame->agent || frame->loader))
			continue;
		outcome = agent_ask(look->browser, frame, json_build("{ask:'words'}"),
				    look->deadline, &reply);
		buf_format(words, "%s\n", json_text(reply, "words"));
	}
	return outcome;
}

enum call_end picture_words(struct browser *browser, struct tab *tab, struct buf *words)
{
	struct look look = look_begin(browser, tab, clock_ms() + PICTURE_MS);
	enum call_end outcome = GONE;

	for (int tries = 0; outcome == GONE && tries < SECRET_TRIES; tries++)
		outcome = read_words(&look, words);
	return outcome;
}

enum call_end picture_take(struct browser *browser, struct tab *tab, const cJSON *area,
			   const cJSON *secrets, struct buf *png)
{
	struct look look = look_begin(browser, tab, clock_ms() + PICTURE_MS);
	enum call_end outcome = GONE;

	for (int tries = 0; outcome == GONE && tries < SECRET_TRIES; tries++)
		outcome = json_first(secrets) ? capture_masked(&look, area, secrets, png)
					      : capture(&look, area, png);
	return outcome;
}
