/* Dialogs, errors, downloads and the agent's notices, on their way into the journal. */
#include "browser/events.h"
#include "browser/operations.h"
#include "browser/traffic.h"

enum {
	LONGEST_MESSAGE = 16384 /* far beyond what a result shows, so no secret is cut unmasked */
};

void page_opened_dialog(struct browser *browser, struct frame *frame, const struct dialog *dialog)
{
	struct journal *journal = browser->journal;
	AUTO_JSON cJSON *announced = json_steal(&journal->announced);
	const char *answer = json_string(announced, "answer");
	bool leaving = text_equals(dialog->type, "beforeunload");
	bool accept = json_bool(announced, "accept");

	browser->changes++;
	replace_string(&journal->last_dialog, dialog->message);
	journal->dialog_used_at = 0;
	journal_add_effect(journal, json_build("{kind:'dialog', text:%s}", dialog->message));
	if (browser->hands_off)
		return;
	if (!announced && !journal->unannounced)
		journal->unannounced =
			json_build("{kind:%s, text:%s}", dialog->type, dialog->message);
	if (leaving && !accept) {
		frame->navigation = NAVIGATION_NONE;
		frame->navigations++;
	}
	browser->can->answer_dialog(browser, frame, accept, answer ? answer : dialog->suggestion);
}

static void add_message(struct browser *browser, const char *list, const char *words)
{
	AUTO_FREE char *text = text_shorten(words, LONGEST_MESSAGE);

	journal_add(browser->journal, list, json_build("{text:%s}", text));
}

void page_logged_error(struct browser *browser, const char *text)
{
	add_message(browser, "console", text);
}

void page_threw(struct browser *browser, const char *text)
{
	add_message(browser, "errors", text);
}

void page_sent_notice(struct browser *browser, const struct frame *frame, const char *worker,
		      const cJSON *notice)
{
	struct journal *journal = browser->journal;

	if (json_get(json_get(notice, "witness"), "copied"))
		browser->copied = true;
	else if (json_get(json_get(notice, "witness"), "outlives"))
		browser->deep_state = true;
	else if (json_get(notice, "witness"))
		traffic_hear_witness(browser, frame, worker, json_get(notice, "witness"));
	if (json_string(notice, "pasted"))
		replace_string(&journal->pasted, json_string(notice, "pasted"));
	if (json_string(notice, "typed"))
		replace_string(&journal->typed, json_string(notice, "typed"));
	if (json_is(notice, "input", "delivered"))
		journal->delivery =
			journal->delivery == DELIVERY_BLOCKED ? DELIVERY_CUT_SHORT : DELIVERY_MADE;
	else if (json_is(notice, "input", "blocked"))
		journal->delivery =
			journal->delivery >= DELIVERY_MADE ? DELIVERY_CUT_SHORT : DELIVERY_BLOCKED;
}

void page_opened_chooser(struct browser *browser, cJSON *input, bool multiple)
{
	browser->changes++;
	cJSON_Delete(browser->journal->chooser);
	browser->journal->chooser = json_build("{input:%J, multiple:%b}", input, multiple);
}

void download_began(struct browser *browser, struct frame *frame, const char *id, const char *name)
{
	browser->changes++;
	if (frame && frame->navigation == NAVIGATION_REQUESTED)
		frame->navigation = NAVIGATION_NONE;
	journal_add(browser->journal, "downloads",
		    json_build("{name:%s, guid:%s, state:'inProgress', folder:%s}", name, id,
			       browser->folder));
	journal_add_effect(browser->journal, json_build("{kind:'download', name:%s}", name));
}

void download_ended(struct browser *browser, const char *id, bool is_whole)
{
	JSON_EACH (download, json_get(browser->journal->entries, "downloads")) {
		if (json_is(download, "guid", id))
			json_set_string(download, "state", is_whole ? "completed" : "canceled");
	}
	browser->changes++;
}
