/* An action's target is missing, is there twice, or will not work. */
#include "core/stream/status.h"
#include "language/script/grammar.h"
#include "triage/verdict/inquiry.h"
#include "triage/verdict/tone.h"
#include "triage/verdict/trace.h"

enum {
	DOUBLED_LINES = 3,
	REDESIGNED_CONTROLS = 3,
};

bool weigh_lost_record(struct inquiry *inquiry)
{
	const char *names[] = {inquiry_scope_words(inquiry), inquiry_target_words(inquiry)};
	struct scene *scene = &inquiry->scene;
	AUTO_FREE char *text = trace_text(inquiry->result, json_text(scene->now, "text"));

	for (size_t i = 0; inquiry->passed_before && i < COUNT_OF(names); i++) {
		bool is_message = i == 1 && json_is(inquiry->failure, "verb", "verify");

		if (!is_message && scene_names_own_data(scene, names[i]) &&
		    contrast_lost_with(&scene->text, names[i]) && !strcasestr(text, names[i])) {
			find_for(inquiry, SIDE_APP, CLEAR,
				 "\"%s\", which the test entered, is not there.", names[i]);
			return true;
		}
	}
	return false;
}

/* Returns whether something stands in the target's place. */
static bool weigh_proposal(struct inquiry *inquiry)
{
	const cJSON *proposal = json_get(inquiry->failure, "proposal");
	const char *rule = json_text(proposal, "rule");
	const char *successor = json_text(proposal, "to");
	bool did_nothing = json_bool(proposal, "idle");

	if (text_equals(rule, "strict"))
		find_for(inquiry, SIDE_SCRIPT, DECISIVE,
			 "The control is still there, as %s, and only --strict refused it.",
			 successor);
	else if (text_has_word("destructive other-record", rule) || did_nothing)
		find_for(inquiry, SIDE_NONE, SLIGHT,
			 "In the target's place is %s, but %s. Only a person can tell whether "
			 "that was meant.",
			 successor, json_text(proposal, "refused"));
	else if (text_has_word("meaning effect", rule))
		find_for(inquiry, SIDE_SCRIPT, CLEAR,
			 "In the target's place is %s, which was not used because %s.", successor,
			 json_text(proposal, "refused"));
	else if (text_equals(rule, "reworded") ||
		 (text_equals(rule, "weak") && !scene_only_lost_controls(&inquiry->scene)) ||
		 (text_equals(rule, "tie") && json_first(inquiry->scene.controls.gained)))
		find_for(inquiry, SIDE_SCRIPT, CLEAR,
			 "The target is gone, and %s may have taken its place.%s", successor,
			 json_get(proposal, "reworded")
				 ? " The run did not press it. If its words mean "
				   "something else, the app is broken."
				 : "");
	else
		return false;
	return true;
}

static bool is_button_or_link(const char *control)
{
	return text_starts(control, "control");
}

/* A scene's `control More` as `control "More"`. */
static char *quoted(const char *control)
{
	int kind = (int)strcspn(control, " ");

	return xformat("%.*s \"%s\"", kind, control, control + kind + (control[kind] == ' '));
}

/* Another record in a list is no new control, and nor is one that every page has gained. */
static const char *new_control(struct inquiry *inquiry)
{
	struct scene *scene = &inquiry->scene;
	const cJSON *lost = contrast_lost_with(&scene->controls, inquiry_target_words(inquiry));
	const char *successor = lost ? contrast_successor(&scene->controls, lost) : NULL;
	bool presses = lost ? is_button_or_link(lost->valuestring)
			    : !command_has(inquiry->failure, TRAIT_ENTERS);

	if (successor && is_button_or_link(successor) == presses && !has_digit(successor))
		return successor;
	JSON_EACH (control, scene->controls.gained) {
		if (is_button_or_link(control->valuestring) == presses &&
		    !has_digit(control->valuestring) &&
		    !bag_has(&scene->elsewhere, control->valuestring))
			return control->valuestring;
	}
	return NULL;
}

/* What the line with the target's words says now, if that is neither less nor an excuse. */
static const char *new_wording(struct inquiry *inquiry)
{
	struct scene *scene = &inquiry->scene;
	bool chooses = json_is(inquiry->failure, "verb", "select");
	const char *option = cJSON_GetStringValue(json_first(json_get(inquiry->command, "args")));
	const cJSON *lost = contrast_lost_with(&scene->text, inquiry_target_words(inquiry));

	if (!lost && chooses && option)
		lost = contrast_lost_with(&scene->text, option);
	const char *now = lost ? contrast_successor(&scene->text, lost) : NULL;
	bool stands_alone = !json_first(scene->controls.lost) || !scene->controls.was;
	return now && stands_alone && scene_has_new_word(scene, now) &&
			       !has_tone(now, TONE_REFUSAL, &scene->usual_words) &&
			       !has_tone(now, TONE_TROUBLE, &scene->usual_words)
		       ? now
		       : NULL;
}

static void weigh_gap(struct inquiry *inquiry)
{
	const struct scene *scene = &inquiry->scene;
	int gained = cJSON_GetArraySize(scene->controls.gained);

	if (has_digit(inquiry_scope_words(inquiry)) || has_digit(inquiry_target_words(inquiry))) {
		find_for(inquiry, SIDE_NONE, SLIGHT,
			 "The target names a record, and the data may have changed.");
		return;
	}
	find_for(inquiry, SIDE_APP, CLEAR, "The target is gone, and nothing takes its place.");
	if (gained >= REDESIGNED_CONTROLS || (gained && json_bool(inquiry->failure, "hidden")))
		find_for(inquiry, SIDE_SCRIPT, TELLING,
			 "The page has new controls, so it may have moved behind one.");
}

void weigh_other_page(struct inquiry *inquiry)
{
	const struct scene *scene = &inquiry->scene;

	if (scene->stayed)
		find_for(inquiry, SIDE_APP, CLEAR,
			 "The last action used to lead on to another page, and no longer does.");
	else
		find_for(inquiry, SIDE_NONE, SLIGHT,
			 "The test is on a different page from the one it used to be on.");
}

static void weigh_same_page(struct inquiry *inquiry)
{
	const struct scene *scene = &inquiry->scene;
	const char *control = new_control(inquiry);
	const char *wording = new_wording(inquiry);
	AUTO_FREE char *named = control ? quoted(control) : NULL;

	if (control)
		find_for(inquiry, SIDE_SCRIPT, CLEAR,
			 "The target is gone, and the page has a new %s.", named);
	else if (wording)
		find_for(inquiry, SIDE_SCRIPT, CLEAR,
			 "The target is gone, and in its place the page says \"%s\".", wording);
	else if (!json_first(scene->text.lost) && !json_first(scene->controls.lost))
		find_for(inquiry, SIDE_SCRIPT, scene->controls.was ? CLEAR : SLIGHT,
			 "The page shows all that it did; only its markup has changed.");
	else
		weigh_gap(inquiry);
}

/* Returns whether the very target is still on the page. */
static bool weigh_move(struct inquiry *inquiry)
{
	/* If the page has one such control fewer, the one that is left was there all along. */
	bool is_twin = contrast_lost_with(&inquiry->scene.controls, inquiry_target_words(inquiry));
	const cJSON *elsewhere = is_twin ? NULL : json_get(inquiry->failure, "elsewhere");
	const char *opener = json_bool(inquiry->failure, "hidden") ? new_control(inquiry) : NULL;
	AUTO_FREE char *named = opener ? quoted(opener) : NULL;

	if (elsewhere)
		find_for(inquiry, SIDE_SCRIPT, CLEAR,
			 "The target has moved to another part of the page: %s",
			 json_text(elsewhere, "target"));
	else if (opener)
		find_for(inquiry, SIDE_SCRIPT, CLEAR,
			 "The target is now hidden, and the page has a new %s that may show it.",
			 named);
	return elsewhere || opener;
}

void weigh_missing_target(struct inquiry *inquiry)
{
	if (weigh_lost_record(inquiry) || (!inquiry->scene.moved && weigh_move(inquiry)))
		return;
	if (inquiry->scene.stayed ||
	    (inquiry->scene.moved && !json_get(inquiry->failure, "proposal")))
		weigh_other_page(inquiry);
	else if (weigh_proposal(inquiry))
		return;
	else if (inquiry->scene.compared && inquiry->passed_before && !inquiry->scene.moved)
		weigh_same_page(inquiry);
	else
		find_for(inquiry, SIDE_NONE, SLIGHT, "The target is not on the page.");
}

static int count_doubled_lines(const struct contrast *text)
{
	int doubled = 0;

	JSON_EACH (line, text->gained) {
		if (!json_list_has(text->was, line->valuestring))
			return 0;
		doubled++;
	}
	return doubled;
}

static bool is_doubled(struct scene *scene, const char *own_data)
{
	JSON_EACH (line, scene_names_own_data(scene, own_data) ? scene->text.gained : NULL) {
		if (strstr(line->valuestring, own_data) &&
		    json_list_has(scene->text.was, line->valuestring))
			return true;
	}
	return false;
}

void weigh_ambiguous_target(struct inquiry *inquiry)
{
	struct scene *scene = &inquiry->scene;
	int doubled = count_doubled_lines(&scene->text);

	if (!json_first(json_get(inquiry->failure, "near"))) {
		find_for(inquiry, SIDE_NONE, SLIGHT,
			 "What the command reads can be taken in more than one way.");
		return;
	}
	if (is_doubled(scene, inquiry_target_words(inquiry)) ||
	    is_doubled(scene, inquiry_scope_words(inquiry))) {
		find_for(inquiry, SIDE_APP, CLEAR, "What the test entered once is there twice.");
		return;
	}
	find_for(inquiry, SIDE_SCRIPT, CLEAR,
		 "The target %s several elements: within: can pick one out.",
		 inquiry->passed_before ? "used to match one element, and now matches" : "matches");
	if (doubled >= DOUBLED_LINES)
		find_for(inquiry, SIDE_APP, CLEAR, "A whole part of the page is shown twice.");
}

void weigh_stuck_control(struct inquiry *inquiry)
{
	if (reason_is(inquiry->failure, REASON_COVERED) && !inquiry->passed_before)
		find_for(inquiry, SIDE_NONE, SLIGHT,
			 "Something covers the control. The script may have to close it first.");
	else if (reason_is(inquiry->failure, REASON_COVERED))
		find_for(inquiry, SIDE_APP, CLEAR,
			 "Something covers the control, so nobody could use it.");
	else if (!reason_is(inquiry->failure, REASON_DISABLED))
		find_for(inquiry, SIDE_APP, CLEAR,
			 "The action reached the control, and did not do what it should.");
	else if (inquiry->passed_before)
		find_for(inquiry, SIDE_APP, CLEAR,
			 "The control stays disabled, where the same steps used to enable it.");
	else
		find_for(inquiry, SIDE_NONE, SLIGHT, "The control stays disabled.");
}
