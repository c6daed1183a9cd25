/* An app that now wants something more of a person works, and has left the script behind. */
#include "core/stream/status.h"
#include "triage/verdict/inquiry.h"
#include "triage/verdict/tone.h"
#include "triage/verdict/trace.h"

static int count_fields(const cJSON *controls)
{
	int count = 0;

	JSON_EACH (control, controls)
		count += !text_starts(control->valuestring, "control ");
	return count;
}

/* The name of an empty field that the green run's form did not have, or NULL. */
static char *new_field(const struct inquiry *inquiry)
{
	const struct scene *scene = &inquiry->scene;
	bool is_disabled = reason_is(inquiry->failure, REASON_DISABLED);
	bool went_nowhere = scene->stayed || json_first(json_get(scene->now, "alerts")) ||
			    reason_is(inquiry->failure, REASON_NO_EFFECT);
	const cJSON *form = is_disabled ? scene->was : scene->was_before;
	const cJSON *met = is_disabled ? scene->now : scene->before;

	if (!json_get(form, "controls") || !(is_disabled || went_nowhere))
		return NULL;
	AUTO_JSON cJSON *was = trace_lines(NULL, json_text(form, "controls"));
	AUTO_JSON cJSON *now = trace_lines(NULL, json_text(met, "controls"));
	AUTO_JSON cJSON *gained = lines_only_in(now, was);
	JSON_EACH (field, count_fields(now) > count_fields(was) ? gained : NULL) {
		if (json_list_has(json_get(scene->now, "unfilled"), field->valuestring))
			return xstrdup(field->valuestring + strcspn(field->valuestring, " "));
	}
	return NULL;
}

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
	AUTO_FREE char *field = new_field(inquiry);
	const char *question = new_question(inquiry);
	if (field)
		find_for(inquiry, SIDE_SCRIPT, DECISIVE,
			 "The form has a new field, which the script leaves empty:%s.", field);
	else if (question)
		find_for(inquiry, SIDE_SCRIPT, DECISIVE,
			 "The page asks something new, which the script does not answer: \"%s\"",
			 question);
	return field || question;
}
