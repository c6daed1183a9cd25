#include "run/failure.h"

#include "browser/tabs.h"
#include "core/base/interrupt.h"
#include "run/visitors/visitor.h"

void failure_clear(struct execution *x)
{
	json_free_indirect(&x->failure);
	json_free_indirect(&x->missing);
	matches_release(&x->rivals);
	x->culprit = (struct element){0};
}

int fail(struct execution *x, enum reason reason, const char *format, ...)
{
	AUTO_BUF struct buf message = {0};
	va_list args;

	va_start(args, format);
	buf_vformat(&message, format, args);
	va_end(args);
	cJSON *failure =
		json_build("{reason:%s, message:%s}", reason_word(reason), buf_text(&message));
	failure_clear(x);
	x->failure = failure;
	return -1;
}

int fail_at_limit(struct execution *x, const char *format, ...)
{
	AUTO_BUF struct buf message = {0};
	va_list args;

	va_start(args, format);
	buf_vformat(&message, format, args);
	va_end(args);
	fail(x, REASON_NO_EFFECT, "%s", buf_text(&message));
	json_set_bool(x->failure, "limit", true);
	return -1;
}

int fail_wanting(struct execution *x, const char *expected, const char *found)
{
	json_set_string(x->failure, "expected", expected);
	json_set_string(x->failure, "found", found);
	return -1;
}

int fail_with_error(struct execution *x, const struct error *err)
{
	bool is_script = err->exit == EXIT_INVALID;

	fail(x, is_script ? REASON_NONE : REASON_CRASHED, "%s", err->text);
	json_set_string(x->failure, "code", err->code ? err->code : is_script ? "E003" : "E010");
	json_set_number(x->failure, "exit", is_script ? EXIT_INVALID : EXIT_OUTSIDE);
	return -1;
}

int fail_with_call(struct execution *x, enum call_end end)
{
	const struct tab *tab = x->visitor->tab;
	const char *trouble = x->browser->trouble ? x->browser->trouble : "no answer in time";
	struct error err = {0};

	if (end == INVALID || interrupt_pending()) {
		error_set(&err, end == INVALID ? EXIT_INVALID : EXIT_OUTSIDE, "%s", trouble);
		return fail_with_error(x, &err);
	}
	if (end == LOST) {
		fail(x, REASON_CRASHED, "%s", trouble);
		json_set_number(x->failure, "exit", EXIT_OUTSIDE);
		return -1;
	}
	if (end == GONE)
		return fail(x, REASON_NAVIGATION, "%s", trouble);
	if (tab && (frame_is_leaving(tab->main) || !tab->main->loaded)) {
		AUTO_FREE char *limit = duration_format(x->browser->load_timeout);

		return fail(x, REASON_NAVIGATION, "the page did not load within %s", limit);
	}
	return fail(x, REASON_TIMEOUT, "the page stopped answering: its script may be stuck");
}

int fail_cut_off(struct execution *x, const struct frame *frame)
{
	fail(x, REASON_NAVIGATION, "%s broke off before its end: %s", frame->url, frame->error);
	return fail_wanting(x, "a whole page", frame->error);
}

static int fail_on_dialog(struct execution *x, const cJSON *dialog)
{
	AUTO_FREE char *words = json_is(dialog, "kind", "beforeunload")
					? xstrdup("beforeunload (the page asked before leaving)")
					: xformat("%s \"%s\"", json_text(dialog, "kind"),
						  json_text(dialog, "text"));

	fail(x, REASON_DIALOG,
	     "an unannounced dialog opened: %s (if it is meant to, add dialog:accept or "
	     "dialog:dismiss to the command that opens it)",
	     words);
	json_set(x->failure, "dialog", json_copy(dialog));
	return fail_wanting(x, "no dialog", words);
}

int fail_on_surprises(struct execution *x)
{
	const cJSON *thrown =
		cJSON_GetArrayItem(json_get(x->journal.entries, "errors"), x->excused_errors);

	if (x->browser && x->browser->unsupported)
		return fail_at_limit(x, "%s", x->browser->unsupported);
	if (x->journal.overflowed)
		return fail_at_limit(x,
				     "the test has caused more than %d writes and navigations, "
				     "which is all that aite follows: split it",
				     JOURNAL_MOST_EFFECTS);
	if (x->journal.unannounced)
		return fail_on_dialog(x, x->journal.unannounced);
	if (!thrown || !text_equals(settings_text(x->settings, SETTING_FAIL_ON), "page-error"))
		return 0;
	const char *text = json_text(thrown, "text");
	AUTO_FREE char *first_line = xstrndup(text, strcspn(text, "\n"));
	fail(x, REASON_MISMATCH, "the page threw an uncaught exception: %s", first_line);
	return fail_wanting(x, "no uncaught exception", first_line);
}
