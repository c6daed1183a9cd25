/* An action's target is missing, is there twice, or will not work. */
#include "core/stream/status.h"
#include "triage/verdict/bag.h"
#include "triage/verdict/inquiry.h"

/* A target that names an id, an amount or a variable stands for data, which may simply be gone. */
static bool names_a_record(const cJSON *failure)
{
	const char *source = json_text(failure, "source");
	const char *scope = strstr(source, "within:");

	if (scope && (has_digit(scope) || strstr(scope, "{{")))
		return true;
	return json_is(failure, "verb", "click") && !strstr(source, "css:") &&
	       !strstr(source, "xpath:") && !strstr(source, "timeout:") &&
	       (has_digit(source) || strstr(source, "{{"));
}

/* A repair can be refused for want of certainty, or because the control now means something else.
 */
static bool means_something_else(const cJSON *proposal)
{
	return text_has_word("other-record destructive meaning effect",
			     json_string(proposal, "rule"));
}

/* A tie among things that were all there before is no sign of a new control. */
static bool has_stand_in(const struct inquiry *inquiry)
{
	const cJSON *proposal = json_get(inquiry->failure, "proposal");

	if (json_is(proposal, "rule", "tie"))
		return inquiry->page.new_words > 0;
	return proposal && !text_has_word("existed absent", json_text(proposal, "rule"));
}

static const char *judge_replacement(struct inquiry *inquiry)
{
	const cJSON *proposal = json_get(inquiry->failure, "proposal");

	if (!has_stand_in(inquiry) && !inquiry->page.new_words) {
		because(inquiry, "The target is gone, and nothing new stands in its place.");
		because(inquiry, "It may have been taken away on purpose, or lost.");
		return "unsure";
	}
	if (inquiry->page.refuses && !has_stand_in(inquiry)) {
		because(inquiry, "The target is gone, and the page now says: \"%s\"",
			inquiry->page.new_line);
		return "unsure";
	}
	if (has_stand_in(inquiry))
		because(inquiry, "The target is gone, and %s may have taken its place.",
			json_text(proposal, "to"));
	else
		because(inquiry, "The target is gone, and the page has new wording: \"%s\"",
			inquiry->page.new_line);
	because(inquiry,
		inquiry->page.compared
			? "The rest of the page is as it was, with no new error or failed request."
			: "The page shows no error or failed request.");
	return "script";
}

const char *judge_missing_target(struct inquiry *inquiry)
{
	const cJSON *proposal = json_get(inquiry->failure, "proposal");
	const struct page_clues *page = &inquiry->page;

	if (json_is(proposal, "rule", "strict")) {
		because(inquiry, "The control is still there, as %s, and only --strict refused it.",
			json_text(proposal, "to"));
		return "script";
	}
	if (means_something_else(proposal)) {
		because(inquiry, "In the target's place is %s, but %s.", json_text(proposal, "to"),
			json_text(proposal, "refused"));
		because(inquiry, "Only a person can tell whether that change was meant.");
	} else if (names_a_record(inquiry->failure) && !has_stand_in(inquiry)) {
		because(inquiry, "The target names a record, and the data may have changed.");
	} else if (page->stalled_step && !page->new_words) {
		because(inquiry, "Step %d used to change the page, and now changes nothing.",
			page->stalled_step);
		return "app";
	} else if (page->compared ? page->intact && inquiry->passed_before
				  : has_stand_in(inquiry)) {
		return judge_replacement(inquiry);
	} else if (page->compared && !page->intact) {
		because(inquiry, "The test is on a different page from the one it used to be on.");
	} else {
		because(inquiry, "The target is not on the page.");
	}
	return "unsure";
}

const char *judge_ambiguous_target(struct inquiry *inquiry)
{
	int matches = cJSON_GetArraySize(json_get(inquiry->failure, "near"));

	if (matches == 0 && text_starts(json_text(inquiry->failure, "verb"), "verify")) {
		because(inquiry, "What the check reads can be taken in more than one way.");
		return "unsure";
	}
	because(inquiry, inquiry->passed_before ? "The target used to match one element, and now "
						  "matches several."
						: "The target matches several elements.");
	if (inquiry->page.doubled) {
		because(inquiry, "A whole part of the page is shown twice, which may be a bug.");
		return "unsure";
	}
	because(inquiry,
		"The page shows no new error or failed request: within: can pick one out.");
	return "script";
}

const char *judge_stuck_control(struct inquiry *inquiry)
{
	const cJSON *failure = inquiry->failure;
	const struct page_clues *page = &inquiry->page;
	bool is_disabled = reason_is(failure, REASON_DISABLED);

	if (reason_is(failure, REASON_COVERED))
		because(inquiry, "Something covers the control, so nobody could use it.");
	else if (is_disabled)
		because(inquiry, "The control stays disabled%s.",
			inquiry->passed_before ? ", where the same steps used to enable it" : "");
	else
		because(inquiry, "The action reached the control, and did not do what it should.");
	if (page->asks || (is_disabled && page->new_words > 0)) {
		because(inquiry, "But the page may be asking for something new: \"%s\"",
			page->new_line);
		return "unsure";
	}
	return is_disabled && !inquiry->passed_before ? "unsure" : "app";
}
