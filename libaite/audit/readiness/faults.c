/* Breaking each action and each write in turn, to see whether the script's own checks notice. */
#include "audit/readiness/gate.h"
#include "audit/readiness/waivers.h"
#include "browser/writes.h"
#include "core/base/url.h"
#include "core/stages/stages.h"
#include "repair/lock/effects.h"
#include "run/suite/reset.h"

/* `scroll` is left out: it only waits, and any later action scrolls for itself. */
static const char actions[] =
	"click doubleClick rightClick hover type press select check uncheck drag upload";

/* Takes the trial, and adds where its command stands. */
static void add_trial(cJSON *trials, const cJSON *test, const cJSON *command, cJSON *trial)
{
	const char *file = json_string(command, "file");

	json_set_string(trial, "file", file ? file : json_text(test, "file"));
	json_set_number(trial, "line", json_int(command, "line", 0));
	json_set_string(trial, "name", json_text(test, "name"));
	json_set_string(trial, "waiver", waiver_for(command, json_string(trial, "request")));
	if (json_get(command, "via"))
		json_set_bool(trial, "included", true);
	cJSON_AddItemToArray(trials, trial);
}

/* Like a scroll, it changes nothing in the app, and whether it was needed shows in that action. */
static bool only_reveals(const cJSON *command)
{
	return json_is(command, "verb", "hover") &&
	       text_has_word(actions, json_text(command->next, "verb"));
}

/* An optional action is one that the script can do without, and a box may be ticked already. */
static bool can_withhold(const cJSON *command, const cJSON *as_run)
{
	return text_has_word(actions, json_text(command, "verb")) && !only_reveals(command) &&
	       !json_bool(json_get(command, "options"), "optional") &&
	       !text_starts(json_text(as_run, "note"), "already ");
}

/* A broken `finally` would leave behind what the run has made. */
static const cJSON *commands_to_try(const cJSON *step)
{
	return json_bool(step, "finally") ? NULL : json_get(step, "commands");
}

static void list_actions(cJSON *trials, const cJSON *test, const cJSON *result)
{
	int step_number = 0;

	JSON_EACH (step, json_get(test, "steps")) {
		const cJSON *report = cJSON_GetArrayItem(json_get(result, "steps"), step_number++);
		int position = 0;

		JSON_EACH (command, commands_to_try(step)) {
			const cJSON *as_run =
				cJSON_GetArrayItem(json_get(report, "commands"), position++);
			AUTO_FREE char *what =
				xformat("withheld: %s", json_text(command, "source"));

			if (can_withhold(command, as_run))
				add_trial(trials, test, command,
					  json_build("{what:%s, fault:{kind:'withhold', step:%d, "
						     "command:%d}}",
						     what, step_number, position));
		}
	}
}

static bool has_write_by_hand(const cJSON *result)
{
	bool found = false;

	JSON_EACH (step, json_get(result, "steps")) {
		JSON_EACH (command, commands_to_try(step)) {
			JSON_EACH (effect, json_get(command, "effects"))
				found |= json_is(effect, "kind", "write") &&
					 !json_bool(effect, "on_load");
		}
	}
	return found;
}

/* A write as a waiver names it. */
static char *request_of(const cJSON *result, const cJSON *effect)
{
	AUTO_JSON cJSON *values = json_build("{runid:%s}", json_string(result, "runid"));
	AUTO_FREE char *path = effect_path(values, json_text(effect, "url"));

	return xformat("%s %s", json_text(effect, "method"), path);
}

struct listing {
	cJSON *trials;
	const cJSON *test;
	const cJSON *result;
	bool past_load;
	int writes;
};

/* How many writes to that address are listed, so that one sent only at times shifts no other. */
static int count_alike(const cJSON *trials, const char *request)
{
	int count = 0;

	JSON_EACH (trial, trials)
		count += json_is(trial, "request", request) &&
			 json_is(json_get(trial, "fault"), "kind", "error");
	return count;
}

static void list_writes(struct listing *listing, const cJSON *command, const cJSON *as_run)
{
	static const char *const kinds[][2] = {{"error", "answered 500"},
					       {"swallow", "answered success, never saved"}};

	JSON_EACH (effect, json_get(as_run, "effects")) {
		AUTO_FREE char *path = url_path(json_text(effect, "url"));
		AUTO_FREE char *request = request_of(listing->result, effect);

		if (!json_is(effect, "kind", "write"))
			continue;
		if (listing->past_load && json_bool(effect, "on_load")) {
			gate_say("  not tried, as its page sends it on loading: %s %s",
				 json_text(effect, "method"), path);
			continue;
		}
		listing->writes++;
		int turn = count_alike(listing->trials, request) + 1;
		for (size_t i = 0; i < COUNT_OF(kinds); i++) {
			AUTO_FREE char *what = xformat("%s: %s %s", kinds[i][1],
						       json_text(effect, "method"), path);

			add_trial(
				listing->trials, listing->test, command,
				json_build(
					"{what:%s, path:%s, request:%s, fault:{kind:%s, write:%d, "
					"request:%s, turn:%d, past_load:%b}}",
					what, path, request, kinds[i][0], listing->writes, request,
					turn, listing->past_load));
		}
	}
}

cJSON *faults_list(const cJSON *test, const cJSON *result)
{
	/* A heartbeat or a saved preference is no part of a test that has writes of its own. */
	struct listing listing = {cJSON_CreateArray(), test, result,
				  .past_load = has_write_by_hand(result)};
	int step_number = 0;

	list_actions(listing.trials, test, result);
	JSON_EACH (step, json_get(test, "steps")) {
		const cJSON *report = cJSON_GetArrayItem(json_get(result, "steps"), step_number++);
		int position = 0;

		JSON_EACH (command, commands_to_try(step))
			list_writes(&listing, command,
				    cJSON_GetArrayItem(json_get(report, "commands"), position++));
	}
	return listing.trials;
}

static void record_trial(struct gate *gate, cJSON *trial, const cJSON *result)
{
	const cJSON *failure = json_get(result, "failure");
	const char *outcome;
	AUTO_FREE char *objection = judge_fault(result, &outcome);
	AUTO_FREE char *place = xformat("%s:%d: %s", json_text(trial, "file"),
					json_int(trial, "line", 0), json_text(trial, "what"));

	json_set_string(trial, "outcome", outcome);
	json_set_string(trial, "why", objection);
	json_set(json_get(trial, "fault"), "reply", NULL);
	json_set(json_get(trial, "fault"), "listed", NULL);
	if (!json_bool(result, "fault_injected"))
		json_set_bool(trial, "unreached", true);
	json_set(trial, "stopped", json_copy(json_get(result, "stopped")));
	if (text_equals(outcome, "unnoticed") && json_get(trial, "waiver")) {
		json_set_string(trial, "outcome", "waived");
		gate_say("  waived %s (%s)", place, json_text(trial, "waiver"));
	} else if (objection) {
		json_set(trial, "failed_line", json_copy(json_get(failure, "line")));
		gate_object(gate, "%s %s (%s)", outcome, place, objection);
	} else if (text_equals(outcome, "stopped")) {
		gate_say("  not judged %s", place);
	} else {
		json_set(trial, "noticed_by",
			 json_build("{line:%j, source:%j}", json_get(failure, "line"),
				    json_get(failure, "source")));
		gate_say("  noticed %s (by line %d)", place, json_int(failure, "line", 0));
	}
	JSON_EACH (request, json_get(result, "stopped"))
		gate_say("    %s, as it may touch what a clean run leaves alone: %s %s",
			 json_bool(request, "finally") ? "not cleaned up" : "stopped",
			 json_text(request, "method"), url_after_origin(json_text(request, "url")));
	json_append(gate->evidence, "faults", json_copy(trial));
}

/* The paths that the page writes to of its own accord, which no action answers for. */
static cJSON *polled_paths(const cJSON *result, const cJSON *trials)
{
	cJSON *paths = cJSON_CreateArray();

	JSON_EACH (request, json_get(json_get(result, "evidence"), "requests")) {
		AUTO_FREE char *path = url_path(json_text(request, "url"));
		bool known =
			!method_writes(json_text(request, "method")) || json_list_has(paths, path);

		JSON_EACH (trial, trials)
			known |= json_is(trial, "path", path);
		if (!known)
			cJSON_AddItemToArray(paths, cJSON_CreateString(path));
	}
	return paths;
}

static cJSON *listed_requests(const cJSON *trials)
{
	cJSON *requests = cJSON_CreateArray();

	JSON_EACH (trial, trials) {
		const char *request = json_string(trial, "request");

		if (request && !json_list_has(requests, request))
			cJSON_AddItemToArray(requests, cJSON_CreateString(request));
	}
	return requests;
}

/* What the server answered to the trial's write in the rehearsal, or NULL. */
static cJSON *reply_to(const cJSON *trial, const cJSON *replies)
{
	int turn = json_int(json_get(trial, "fault"), "turn", 0);

	JSON_EACH (reply, turn ? replies : NULL) {
		if (json_same_field(reply, trial, "request") && --turn == 0)
			return reply;
	}
	return NULL;
}

static cJSON *with_fault(struct gate *gate, const cJSON *test, const cJSON *fault)
{
	cJSON *faulty = json_copy(test);
	cJSON *data = data_set_next(gate);

	json_set(faulty, "fault", json_copy(fault));
	json_set(json_get(faulty, "fault"), "own", data_set_varying(gate, data));
	json_merge(data, json_get(test, "each") ? json_get(test, "vars") : NULL);
	json_set(faulty, "vars", data);
	return faulty;
}

/* One at a time: trials that shared the app could turn each other red. */
static cJSON *run_trials(const struct gate *gate, const cJSON *tests, struct error *err)
{
	AUTO_JSON cJSON *overrides = json_build("{jobs:%d}", 1);

	json_set_string(overrides, "fail-on", "nothing");
	if (reset_app(gate->settings, err) < 0)
		return NULL;
	return stages_run_aside(gate->settings, tests, overrides, err);
}

/*
 * Some apps follow a save with a second POST whose only work is to redirect to where the first
 * one's answer said to go. It saves nothing, so no script could notice its loss.
 */
static bool only_travels(const cJSON *trials, const cJSON *trial, const cJSON *replies)
{
	int write = json_int(json_get(trial, "fault"), "write", 0);
	const cJSON *reply = reply_to(trial, replies);
	const char *location = json_string(reply, "location");
	const char *body =
		json_text(reply && reply != json_first(replies) ? reply->prev : NULL, "body");
	struct error not_json;
	AUTO_JSON cJSON *answer = json_parse(body, strlen(body), &not_json);
	bool same_action = false;

	JSON_EACH (other, trials)
		same_action |= json_int(json_get(other, "fault"), "write", 0) == write - 1 &&
			       json_same_field(other, trial, "line") &&
			       json_same_field(other, trial, "file");
	JSON_EACH (field, location && same_action ? answer : NULL) {
		const char *said = cJSON_GetStringValue(field);

		if (said && strcasestr(field->string ? field->string : "", "redirect") &&
		    text_equals(url_after_origin(said), url_after_origin(location)))
			return true;
	}
	return false;
}

static const char *why_idle(const cJSON *trials, const cJSON *trial, const cJSON *replies)
{
	const cJSON *fault = json_get(trial, "fault");
	const cJSON *reply = reply_to(trial, replies);

	if (json_is(fault, "kind", "swallow") && json_int(reply, "status", 0) >= 400)
		return "the server refuses it anyway";
	return only_travels(trials, trial, replies) ? "it only redirects" : NULL;
}

static void drop_idle(cJSON *trials, const cJSON *replies)
{
	for (int i = cJSON_GetArraySize(trials) - 1; i >= 0; i--) {
		const cJSON *trial = cJSON_GetArrayItem(trials, i);
		const char *why = why_idle(trials, trial, replies);

		if (!why)
			continue;
		gate_say("  not tried, as %s: %s", why, json_text(trial, "what"));
		cJSON_DeleteItemFromArray(trials, i);
	}
}

/* The rehearsal saw the page just before each action, which is as it would be without it. */
static void settle_foreseen(struct gate *gate, cJSON *trials, const cJSON *foreseen)
{
	for (cJSON *next, *trial = json_first(trials); trial; trial = next) {
		const cJSON *fault = json_get(trial, "fault");
		AUTO_FREE char *place =
			xformat("%d.%d", json_int(fault, "step", 0), json_int(fault, "command", 0));
		AUTO_JSON cJSON *result =
			json_build("{status:'failed', fault_injected:%b, failure:%j}", true,
				   json_get(foreseen, place));

		next = trial->next;
		if (!json_get(foreseen, place))
			continue;
		record_trial(gate, trial, result);
		cJSON_Delete(cJSON_DetachItemViaPointer(trials, trial));
	}
}

/*
 * One more run records what the trials may send. It also records what the server really answers: a
 * made-up success would often break the page by itself, and so flatter the script.
 */
static int rehearse(struct gate *gate, const cJSON *test, const cJSON *clean, cJSON *trials,
		    cJSON **precedent, struct error *err)
{
	AUTO_JSON cJSON *fault = json_build("{kind:'rehearse', polled:%J, listed:%J, past_load:%b}",
					    polled_paths(clean, trials), listed_requests(trials),
					    has_write_by_hand(clean));
	AUTO_JSON cJSON *tests = json_build("[%J]", with_fault(gate, test, fault));
	AUTO_JSON cJSON *results = run_trials(gate, tests, err);
	const cJSON *result = json_first(results);
	cJSON *values = json_get(json_first(tests), "vars");

	if (!results)
		return -1;
	AUTO_FREE char *objection = judge_clean(result);
	if (objection)
		gate_object(gate, "%s: with no fault yet, \"%s\" %s", json_text(test, "file"),
			    json_text(test, "name"), objection);
	json_set_string(values, "runid", json_text(result, "runid"));
	drop_idle(trials, json_get(result, "replies"));
	settle_foreseen(gate, trials, objection ? NULL : json_get(result, "foreseen"));
	*precedent = json_copy(json_get(result, "precedent"));
	JSON_EACH (trial, trials) {
		cJSON *own = json_get(trial, "fault");
		cJSON *reply = reply_to(trial, json_get(result, "replies"));
		int status = json_int(reply, "status", 0);

		json_set(own, "past_load", json_copy(json_get(fault, "past_load")));
		json_set(own, "listed", json_copy(json_get(fault, "listed")));
		if (json_first(json_get(fault, "polled")))
			json_set(own, "polled", json_copy(json_get(fault, "polled")));
		if (!json_is(own, "kind", "swallow") || status < 200)
			continue;
		json_set(reply, "values", json_copy(values));
		json_set(own, "reply", json_copy(reply));
	}
	return 0;
}

/* Runs up to `most` trials in one aite-exec, and returns the first that is left through *next. */
static int run_batch(struct gate *gate, const cJSON *test, const cJSON *precedent, cJSON **next,
		     int most, struct error *err)
{
	AUTO_JSON cJSON *tests = cJSON_CreateArray();

	for (const cJSON *trial = *next; trial && most-- > 0; trial = trial->next)
		cJSON_AddItemToArray(tests, with_fault(gate, test, json_get(trial, "fault")));
	JSON_EACH (faulty, tests)
		json_set(json_get(faulty, "fault"), "precedent", json_copy(precedent));
	AUTO_JSON cJSON *results = run_trials(gate, tests, err);
	JSON_EACH (result, results) {
		record_trial(gate, *next, result);
		*next = (*next)->next;
	}
	return results ? 0 : -1;
}

int faults_check(struct gate *gate, struct error *err)
{
	/* Trials share a Chrome, a few at a time so that progress shows. */
	int batch = settings_get(gate->settings, SETTING_RESET_CMD) ? 1 : 4;

	json_set(gate->evidence, "faults", cJSON_CreateArray());
	JSON_EACH (test, gate->tests) {
		const cJSON *clean = gate_last_result(gate, test);
		AUTO_JSON cJSON *trials = faults_list(test, clean);
		AUTO_JSON cJSON *precedent = NULL;

		gate_say("faults: %d to try on \"%s\"", cJSON_GetArraySize(trials),
			 json_text(test, "name"));
		if (json_first(trials) && rehearse(gate, test, clean, trials, &precedent, err) < 0)
			return -1;
		for (cJSON *next = json_first(trials); next;) {
			if (run_batch(gate, test, precedent, &next, batch, err) < 0)
				return -1;
		}
	}
	return 0;
}
