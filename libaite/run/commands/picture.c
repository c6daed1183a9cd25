/* verify picture:"name" */
#include <math.h>
#include <sys/param.h>

#include "browser/agent.h"
#include "browser/picture.h"
#include "core/base/file.h"
#include "core/image/compare.h"
#include "core/image/png.h"
#include "run/commands.h"
#include "run/commands/baseline.h"
#include "run/evidence/evidence.h"
#include "run/failure.h"
#include "run/settling/settle.h"
#include "run/settling/turn.h"
#include "run/target.h"

enum {
	LEAST_PICTURES = 5,
	RETRY_MS = 100,
	MASK_COLOUR = 0x808080,
};

struct comparison {
	struct baseline *file;
	struct image expected; /* with no pixels when it is missing */
	struct image actual;
	struct image difference;
	int taken;
	bool settled;
};

/* Whole pixels, so that the picture is as sharp as the page. */
static enum call_end find_area(struct look *look, const struct element *scope, cJSON **area)
{
	AUTO_JSON cJSON *shown = NULL;
	enum call_end end = picture_locate(look, scope, true, &shown);
	const cJSON *box = json_get(shown, "box");

	*area = json_build("{x:%f, y:%f, width:%f, height:%f}", round(json_number(box, "x", 0)),
			   round(json_number(box, "y", 0)),
			   fmax(round(json_number(box, "width", 0)), 1),
			   fmax(round(json_number(box, "height", 0)), 1));
	return end;
}

static enum call_end find_masks(struct execution *x, struct look *look, cJSON *boxes)
{
	enum call_end end = ANSWERED;

	JSON_EACH (target, json_get(x->options, "mask")) {
		AUTO_MATCHES struct matches matches = {0};

		end = end ? end : look_find(look, target, &matches);
		for (int i = 0; !end && i < matches.count; i++) {
			AUTO_JSON cJSON *shown = NULL;

			end = picture_locate(look, &matches.items[i], false, &shown);
			cJSON_AddItemToArray(boxes, json_copy(json_get(shown, "box")));
		}
	}
	return end;
}

/* A blinking caret is no part of how a page looks. */
static void show_carets(const struct look *look, bool shown)
{
	for (struct frame *frame = look->browser->frames; frame; frame = frame->next) {
		if (frame->tab == look->tab && !frame->gone && frame->agent)
			agent_ask(look->browser, frame,
				  json_build("{ask:'pose', posing:%b}", !shown), look->deadline,
				  NULL);
	}
}

static void cover(struct image *image, const cJSON *boxes)
{
	struct rect rect;

	JSON_EACH (box, image->pixels ? boxes : NULL) {
		if (rect_from_box(box, &rect))
			image_fill(image, rect, MASK_COLOUR);
	}
}

static enum attempt take_picture(struct execution *x, struct look *look, struct image *image,
				 cJSON *masks)
{
	struct look once = look_once(look);
	AUTO_JSON cJSON *area = NULL;
	AUTO_BUF struct buf png = {0};
	struct element scope;
	struct error err = {0};
	enum attempt outcome = attempt_scope(x, &once, &scope);

	if (outcome != ATTEMPT_DONE)
		return outcome;
	show_carets(look, false);
	enum call_end end = scope.frame ? find_area(&once, &scope, &area) : ANSWERED;
	end = end ? end : find_masks(x, &once, masks);
	end = end ? end : evidence_picture(x, look->tab, area, &png);
	show_carets(look, true);
	if (end != ANSWERED)
		return attempt_after(x, end);
	picture_shift(masks, area);
	if (png_decode(&png, image, &err) < 0)
		return attempt_failed(fail_with_error(x, &err));
	cover(image, masks);
	return ATTEMPT_DONE;
}

static long count_differences(struct comparison *comparison, const struct image *before)
{
	image_release(&comparison->difference);
	return image_compare(before, &comparison->actual, &comparison->difference);
}

static enum attempt fail_different(struct execution *x, const struct comparison *comparison,
				   long count)
{
	const struct image *expected = &comparison->expected;
	const struct image *actual = &comparison->actual;
	bool same_size = expected->width == actual->width && expected->height == actual->height;
	AUTO_FREE char *found =
		same_size ? xformat("%ld pixel%s that differ%s", count, count == 1 ? "" : "s",
				    count == 1 ? "s" : "")
			  : xformat("%d×%d pixels in place of %d×%d", actual->width, actual->height,
				    expected->width, expected->height);

	if (comparison->file->owner)
		fail(x, REASON_MISMATCH,
		     "%s wants another picture in %s: give each a name of its own, with a variable "
		     "if they are rows",
		     comparison->file->owner, comparison->file->name);
	else
		fail(x, REASON_MISMATCH,
		     "it does not look like %s (if the change is meant, run with "
		     "--update-pictures)",
		     comparison->file->name);
	return attempt_again(fail_wanting(x, comparison->file->name, found));
}

/* Only what stands still from one picture to the next is worth keeping. */
static enum attempt update(struct execution *x, struct comparison *comparison,
			   const struct image *before)
{
	struct error err = {0};

	if (!before->pixels || count_differences(comparison, before) > 0)
		return attempt_again(
			fail(x, REASON_MISMATCH, "it keeps changing: mask: what moves"));
	if (png_save(comparison->file->path, &comparison->actual, &err) < 0)
		return attempt_failed(fail_with_error(x, &err));
	command_note(x, "wrote %s", comparison->file->name);
	return ATTEMPT_DONE;
}

static enum attempt judge(struct execution *x, struct comparison *comparison, const cJSON *masks,
			  const struct image *before)
{
	bool updates =
		settings_flag(x->settings, SETTING_UPDATE_PICTURES) && !comparison->file->owner;
	struct error err = {0};

	image_release(&comparison->expected);
	if (file_exists(comparison->file->path) &&
	    png_load(comparison->file->path, &comparison->expected, &err) < 0 && !updates)
		return attempt_failed(fail_with_error(x, &err));
	cover(&comparison->expected, masks);
	long count = comparison->expected.pixels
			     ? count_differences(comparison, &comparison->expected)
			     : -1;
	if (count == 0)
		return ATTEMPT_DONE;
	if (updates)
		return update(x, comparison, before);
	if (count > 0)
		return fail_different(x, comparison, count);
	fail(x, REASON_MISMATCH, "there is no %s yet: run with --update-pictures to write it",
	     comparison->file->name);
	return attempt_failed(fail_wanting(x, comparison->file->name, "no such file"));
}

static enum attempt attempt_picture(struct execution *x, struct look *look, void *arg)
{
	struct comparison *comparison = arg;
	AUTO_JSON cJSON *masks = cJSON_CreateArray();
	enum attempt outcome = comparison->settled ? ATTEMPT_DONE : attempt_settled(x, look, NULL);

	if (outcome != ATTEMPT_DONE)
		return outcome;
	AUTO_IMAGE struct image before = comparison->actual;
	comparison->settled = true;
	comparison->actual = (struct image){0};
	outcome = take_picture(x, look, &comparison->actual, masks);
	x->look_again_at = clock_ms() + RETRY_MS;
	/* On a busy machine one picture can use up the command's time, and the first may differ. */
	if (++comparison->taken < LEAST_PICTURES)
		x->deadline = MAX(x->deadline, clock_ms() + RETRY_MS + RETRY_MS);
	if (outcome != ATTEMPT_DONE)
		return outcome;
	if (!settings_flag(x->settings, SETTING_UPDATE_PICTURES))
		return judge(x, comparison, masks, &before);
	struct error err = {0};
	outcome = baseline_hold(x, comparison->file, &err) < 0
			  ? attempt_failed(fail_with_error(x, &err))
			  : judge(x, comparison, masks, &before);
	baseline_let_go(x, comparison->file, outcome == ATTEMPT_DONE);
	return outcome;
}

static void keep_evidence(struct execution *x, const char *which, struct image *image)
{
	AUTO_FREE char *name = xformat("picture-%s", which);
	AUTO_FREE char *path = evidence_path(x, name);

	if (x->failure && image->pixels && png_save(path, image, &x->stage->disk) == 0)
		json_append(x->failure, "compared", json_build("{name:%s, path:%s}", which, path));
	image_release(image);
}

int verify_picture(struct execution *x)
{
	AUTO_BASELINE struct baseline file = baseline_of(x);
	struct comparison comparison = {.file = &file};
	int outcome = turn_await_outcome(x);

	if (outcome == 0)
		outcome = wait_until(x, attempt_picture, &comparison);
	keep_evidence(x, "wanted", &comparison.expected);
	keep_evidence(x, "found", &comparison.actual);
	keep_evidence(x, "difference", &comparison.difference);
	return outcome;
}
