/* An app that now wants something more of a person works, and has left the script behind. */
#include "core/stream/status.h"
#include "triage/verdict/demands.h"
#include "triage/verdict/inquiry.h"
#include "triage/verdict/tone.h"

/* New words with a new control by which to answer, where nothing has gone wrong. */
static const char *new_question(struct inquiry *inquiry)
{
	struct scene *scene = &inquiry->scene;
	bool is_covered = reason_is(inquiry->failure, REASON_COVERED);
	bool is_put_off = reason_is(inquiry->failure, REASON_NO_EFFECT) &&
			  scene_action_brought_control(scene) &&
			  !json_first(json_get(inquiry->changes, "errors"));
	const char *question = NULL;

	if (!json_first(scene->controls.gained) || !(is_covered || is_put_off) ||
	    inquiry_request(inquiry, "fault") || json_first(json_get(scene->now, "alerts")))
		return NULL;
	JSON_EACH (line, scene->text.gained) {
		if (has_tone(line->valuestring, TONE_TROUBLE, &scene->usual_words))
			return NULL;
		if (!question && !json_list_has(scene->text.was, line->valuestring) &&
		    (is_covered || !bag_has(&scene->earlier_lines, line->valuestring)))
			question = line->valuestring;
	}
	return question;
}

static bool server_broke(const struct inquiry *inquiry)
{
	return text_starts(json_text(inquiry_request(inquiry, "fault"), "now"), "5");
}

static bool weigh_dialog(struct inquiry *inquiry)
{
	const cJSON *dialog = json_get(inquiry->failure, "dialog");
	bool tells = json_is(dialog, "kind", "alert");

	if (tells && has_tone(json_text(dialog, "text"), TONE_TROUBLE, NULL))
		find_for(inquiry, SIDE_APP, CLEAR, "The page raises an alert about an error.");
	else if (dialog)
		find_for(inquiry, SIDE_SCRIPT, tells ? SLIGHT : CLEAR,
			 "The page opens a dialog that the script does not announce.");
	else
		find_for(inquiry, SIDE_NONE, SLIGHT,
			 "The dialog that the script announces is gone.");
	return dialog && !tells;
}

bool weigh_new_demands(struct inquiry *inquiry)
{
	if (server_broke(inquiry))
		return false;
	if (reason_is(inquiry->failure, REASON_DIALOG))
		return weigh_dialog(inquiry);
	AUTO_FREE char *field = demanded_field(&inquiry->scene, inquiry->failure);
	const char *question = new_question(inquiry);
	if (field)
		find_for(inquiry, SIDE_SCRIPT, DECISIVE,
			 "The form now wants a field that the script leaves empty:%s.",
			 field + strcspn(field, " "));
	else if (question)
		find_for(inquiry, SIDE_SCRIPT, DECISIVE,
			 "The page asks something new, which the script does not answer: \"%s\"",
			 question);
	return field || question;
}
