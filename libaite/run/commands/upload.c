/* upload: to a file input, to the chooser that a control opens, or dropped on a zone. */
#include <unistd.h>

#include "core/base/file.h"
#include "run/action.h"
#include "run/commands.h"
#include "run/failure.h"
#include "run/network/network.h"

struct uploading {
	cJSON *files;
	const struct tab *choosing; /* where the chooser is being caught */
};

/* With no frame, `input` stands for the file chooser that has opened. */
static enum attempt give_files(struct execution *x, struct element input, bool multiple,
			       const cJSON *files)
{
	if (!multiple && cJSON_GetArraySize(files) > 1)
		return attempt_failed(
			fail(x, REASON_NO_EFFECT, "this control takes one file at a time"));
	enum call_end end = x->browser->can->give_files(x->browser, input.frame, input.handle,
							files, x->deadline);
	if (end == GONE && input.frame)
		return attempt_after(x, end);
	if (end == ANSWERED)
		end = action_disarm(x, x->acted_in);
	return end ? attempt_failed(fail_with_call(x, end)) : ATTEMPT_DONE;
}

static enum attempt attempt_upload(struct execution *x, struct look *look,
				   const struct element *element, void *arg)
{
	struct uploading *uploading = arg;
	AUTO_JSON cJSON *control = NULL;
	enum call_end end = look_ask_about(look, element, json_build("{ask:'control'}"), &control);
	const cJSON *input = json_get(control, "files");

	if (end == ANSWERED && !input) {
		uploading->choosing = look->tab;
		json_free_indirect(&x->journal.chooser);
		x->browser->can->catch_choosers(x->browser, look->tab, true);
		return action_click(x, look, element, NULL);
	}
	if (json_bool(control, "disabled"))
		return attempt_again(fail(x, REASON_DISABLED, "the file input is disabled"));
	if (end != ANSWERED)
		return attempt_after(x, end);
	if (!action_begin(x, element->frame))
		return ATTEMPT_DONE;
	return give_files(x, element_in(element->frame, json_int(input, "handle", 0)),
			  json_bool(input, "multiple"), uploading->files);
}

static enum attempt attempt_chooser(struct execution *x, struct look *look, void *arg)
{
	const struct uploading *uploading = arg;
	const cJSON *chooser = x->journal.chooser;

	(void)look;
	if (!json_get(chooser, "input"))
		return attempt_again(
			fail(x, REASON_NO_EFFECT, "it was clicked, but no file chooser opened"));
	return give_files(x, (struct element){0}, json_bool(chooser, "multiple"), uploading->files);
}

/* Chrome would open a file that is dropped where no page takes it. */
static enum attempt attempt_drop(struct execution *x, struct look *look,
				 const struct element *element, void *arg)
{
	const struct uploading *uploading = arg;
	struct input input = {.browser = x->browser, .tab = look->tab};
	struct look once = look_once(look);
	AUTO_JSON cJSON *zone = NULL;
	struct aimed aimed;
	enum attempt outcome = action_aim(x, look, element, "hover", NULL, &aimed);

	if (outcome != ATTEMPT_DONE || !action_begin(x, element->frame))
		return outcome;
	input_drag_files(&input, "dragEnter", aimed.point, uploading->files);
	input_drag_files(&input, "dragOver", aimed.point, uploading->files);
	enum call_end end = input_finish(&input, x->deadline);
	/* Some pages lay their zone over the window only once files come. */
	if (end == ANSWERED)
		end = look_ask(&once, element->frame, json_build("{ask:'frame'}"), NULL);
	input_drag_files(&input, "dragOver", aimed.point, uploading->files);
	if (input_finish(&input, x->deadline) == ANSWERED && end == ANSWERED)
		look_ask(&once, element->frame, json_build("{ask:'takesDrop'}"), &zone);
	input_drag_files(&input, json_bool(zone, "takes") ? "drop" : "dragCancel", aimed.point,
			 uploading->files);
	int64_t deadline = x->deadline;
	outcome = action_deliver(x, &input);
	if (outcome != ATTEMPT_DONE || json_bool(zone, "takes"))
		return outcome;
	x->deadline = deadline;
	x->look_again_at = clock_ms() + 200;
	fail(x, REASON_NO_EFFECT, "it does not take dropped files");
	x->culprit = *element;
	return ATTEMPT_AGAIN;
}

/* Chrome refuses to read a path with ".." in it. A link keeps its own name. */
static char *plain_path(const struct execution *x, const char *written)
{
	AUTO_FREE char *path = command_path(x, written);
	AUTO_FREE char *folder = path_folder(path);
	AUTO_FREE char *real = realpath(folder, NULL);

	return path_join(real ? real : folder, path_name(path));
}

int command_upload(struct execution *x)
{
	AUTO_JSON cJSON *files = cJSON_CreateArray();
	struct uploading uploading = {.files = files};
	struct error err = {0};

	for (int i = 0; i < cJSON_GetArraySize(json_get(x->command, "args")); i++) {
		AUTO_FREE char *path = plain_path(x, command_arg(x, i));

		/* Chrome would hand the page an empty file. */
		if (access(path, R_OK) < 0) {
			error_system(&err, EXIT_INVALID, "cannot upload '%s'", command_arg(x, i));
			return fail_with_error(x, &err);
		}
		sent_expect_file(x, path);
		cJSON_AddItemToArray(files, cJSON_CreateString(path));
	}
	int outcome = with_target(x, json_bool(x->options, "drop") ? attempt_drop : attempt_upload,
				  &uploading);
	if (outcome == 0 && uploading.choosing && x->acted_in)
		outcome = wait_beside_page(x, attempt_chooser, &uploading);
	if (uploading.choosing)
		x->browser->can->catch_choosers(x->browser, uploading.choosing, false);
	return outcome;
}
