#include "repair/accept/offers.h"

#include "core/results/result.h"
#include "core/results/runs.h"
#include "language/script/edit.h"
#include "language/script/lexer.h"
#include "language/script/script.h"

struct gathering {
	cJSON *offers;
	cJSON *outcomes; /* by place: the one target that it needs, "" for its own, true for several
			  */
	bool with_proposals;
};

/* One name for a line, however a test spelt the way to its fragment. */
static char *place_of(const char *file, int line)
{
	AUTO_FREE char *real = realpath(file, NULL);

	return xformat("%d:%s", line, real ? real : file);
}

/* Returns whether the place is new to this target. */
static bool note_outcome(cJSON *outcomes, const char *file, int line, const char *target)
{
	AUTO_FREE char *place = place_of(file, line);
	const cJSON *known = json_get(outcomes, place);

	if (json_is(outcomes, place, target) || cJSON_IsTrue(known))
		return false;
	json_set(outcomes, place, known ? cJSON_CreateTrue() : cJSON_CreateString(target));
	return true;
}

static cJSON *offer_for(cJSON *offers, const cJSON *repair)
{
	JSON_EACH (offer, offers) {
		if (json_is(offer, "from", json_text(repair, "from")) &&
		    json_is(offer, "to", json_text(repair, "to")) &&
		    text_equals(json_text(offer, "refused"), json_text(repair, "refused")))
			return offer;
	}
	cJSON *offer = json_build("{kind:%s, from:%s, to:%s, refused:%s, testid:%s, edits:[]}",
				  json_text(repair, "kind"), json_text(repair, "from"),
				  json_text(repair, "to"), json_string(repair, "refused"),
				  json_string(repair, "testid"));
	cJSON_AddItemToArray(offers, offer);
	return offer;
}

/* `where` is a command or a failure. */
static void add_edit(struct gathering *gathering, const cJSON *result, const cJSON *where,
		     const cJSON *repair)
{
	const char *file = json_text(json_string(where, "file") ? where : result, "file");
	const char *target = json_string(repair, "target");
	int line = json_int(where, "line", 0);
	bool is_new = note_outcome(gathering->outcomes, file, line,
				   !repair  ? ""
				   : target ? target
					    : "?");

	if (!repair || !is_new)
		return;
	json_append(offer_for(gathering->offers, repair), "edits",
		    json_build("{file:%s, line:%d, written:%s, target:%s, problem:%s}", file, line,
			       json_text(repair, "written"), target,
			       target ? NULL : "no target finds the new element alone"));
}

static int gather(cJSON *record, void *arg, struct error *err)
{
	struct gathering *gathering = arg;
	const cJSON *failure = json_get(record, "failure");

	(void)err;
	if (!record_is(record, "result"))
		return 0;
	JSON_EACH (step, json_get(record, "steps")) {
		JSON_EACH (command, json_get(step, "commands")) {
			const cJSON *repair = json_get(command, "repair");

			/* Only a green test has shown that its repair was right. */
			if (status_is(command, STATUS_PASSED) &&
			    (!repair || result_is_green(record) || gathering->with_proposals))
				add_edit(gathering, record, command, repair);
		}
	}
	if (gathering->with_proposals && json_get(failure, "proposal"))
		add_edit(gathering, record, failure, json_get(failure, "proposal"));
	return 0;
}

cJSON *offers_from_run(const char *folder, bool with_proposals, struct error *err)
{
	AUTO_JSON cJSON *offers = cJSON_CreateArray();
	AUTO_JSON cJSON *outcomes = cJSON_CreateObject();
	struct gathering gathering = {offers, outcomes, with_proposals};

	if (runs_each_record(folder, gather, &gathering, err) < 0)
		return NULL;
	JSON_EACH (offer, offers) {
		JSON_EACH (edit, json_get(offer, "edits")) {
			AUTO_FREE char *place =
				place_of(json_text(edit, "file"), json_int(edit, "line", 0));

			if (json_bool(outcomes, place))
				json_set_string(
					edit, "problem",
					"the tests that share this line need different targets");
		}
	}
	return json_steal(&offers);
}

static bool has_target(struct span span, const char *target)
{
	struct error ignored;
	AUTO_FREE char *line = span_text(span);
	AUTO_JSON cJSON *command = script_parse_command(line, &ignored);

	return json_is(json_get(command, "target"), "source", target);
}

char *offer_edit_text(const char *text, const cJSON *edit, struct error *err)
{
	const char *target = json_text(edit, "target");
	int wanted = json_int(edit, "line", 0);
	const char *cursor = text;
	struct span span;

	if (json_string(edit, "problem")) {
		error_set(err, EXIT_INVALID, "%s", json_text(edit, "problem"));
		return NULL;
	}
	for (int number = 1; line_next(&cursor, &span); number++) {
		if (number == wanted && has_target(span, json_text(edit, "written")))
			return script_retarget(text, number, target, err);
		if (number == wanted && has_target(span, target))
			return xstrdup(text);
	}
	error_set(err, EXIT_INVALID, "the line has changed since the run; run the script again");
	return NULL;
}
