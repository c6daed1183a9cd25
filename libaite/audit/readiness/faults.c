/* Breaking each action and each write in turn, to see whether the script's own checks notice. */
#include "audit/readiness/gate.h"
#include "browser/writes.h"
#include "core/base/url.h"
#include "core/stages/stages.h"
#include "run/reset.h"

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

static void list_actions(cJSON *trials, const cJSON *test, const cJSON *result)
{
	int step_number = 0;

	JSON_EACH (step, json_get(test, "steps")) {
		const cJSON *report = cJSON_GetArrayItem(json_get(result, "steps"), step_number++);
		int position = 0;

		JSON_EACH (command, json_get(step, "commands")) {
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
		JSON_EACH (command, json_get(step, "commands")) {
			JSON_EACH (effect, json_get(command, "effects"))
				found |= json_is(effect, "kind", "write") &&
					 !json_bool(effect, "on_load");
		}
	}
	return found;
}

static void list_writes(cJSON *trials, const cJSON *test, const cJSON *command, bool past_load,
			int *count)
{
	static const char *const kinds[][2] = {{"error", "answered 500"},
					       {"swallow", "answered success, never saved"}};

	JSON_EACH (effect, json_get(command, "effects")) {
		AUTO_FREE char *path = url_path(json_text(effect, "url"));

		if (!json_is(effect, "kind", "write"))
			continue;
		if (past_load && json_bool(effect, "on_load")) {
			gate_say("  not tried, as its page sends it on loading: %s %s",
				 json_text(effect, "method"), path);
			continue;
		}
		++*count;
		for (size_t i = 0; i < COUNT_OF(kinds); i++) {
			AUTO_FREE char *what = xformat("%s: %s %s", kinds[i][1],
						       json_text(effect, "method"), path);

			add_trial(trials, test, command,
				  json_build("{what:%s, path:%s, fault:{kind:%s, write:%d, "
					     "past_load:%b}}",
					     what, path, kinds[i][0], *count, past_load));
		}
	}
}

cJSON *faults_list(const cJSON *test, const cJSON *result)
{
	cJSON *trials = cJSON_CreateArray();
	/* A heartbeat or a saved preference is no part of a test that has writes of its own. */
	bool past_load = has_write_by_hand(result);
	int writes = 0;

	list_actions(trials, test, result);
	JSON_EACH (step, json_get(result, "steps")) {
		JSON_EACH (command, json_get(step, "commands"))
			list_writes(trials, test, command, past_load, &writes);
	}
	return trials;
}

/* The last, since the trials meet the app in the state that it left. */
static const cJSON *last_result(const struct gate *gate, const cJSON *test)
{
	const cJSON *last = NULL;

	JSON_EACH (result, gate->results) {
		if (json_is(result, "file", json_text(test, "file")) &&
		    json_int(result, "line", 0) == json_int(test, "line", 0))
			last = result;
	}
	return last;
}

static void record_trial(struct gate *gate, cJSON *trial, const cJSON *result)
{
	const cJSON *failure = json_get(result, "failure");
	const char *outcome;
	AUTO_FREE char *objection = judge_fault(result, &outcome);
	AUTO_FREE char *place = xformat("%s:%d: %s", json_text(trial, "file"),
					json_int(trial, "line", 0), json_text(trial, "what"));

	json_set_string(trial, "outcome", outcome);
	json_set(json_get(trial, "fault"), "reply", NULL);
	if (objection) {
		gate_object(gate, "%s %s (%s)", outcome, place, objection);
	} else {
		json_set(trial, "noticed_by",
			 json_build("{line:%j, source:%j}", json_get(failure, "line"),
				    json_get(failure, "source")));
		gate_say("  noticed %s (by line %d)", place, json_int(failure, "line", 0));
	}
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

static cJSON *with_fault(struct gate *gate, const cJSON *test, const cJSON *fault)
{
	cJSON *faulty = json_copy(test);

	json_set(faulty, "fault", json_copy(fault));
	json_set(faulty, "vars", data_set_next(gate));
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
	const char *location = json_string(cJSON_GetArrayItem(replies, write - 1), "location");
	const char *body = json_text(cJSON_GetArrayItem(replies, write - 2), "body");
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

static void drop_travels(cJSON *trials, const cJSON *replies)
{
	for (int i = cJSON_GetArraySize(trials) - 1; i >= 0; i--) {
		const cJSON *trial = cJSON_GetArrayItem(trials, i);

		if (!only_travels(trials, trial, replies))
			continue;
		gate_say("  not tried, as it only redirects: %s", json_text(trial, "what"));
		cJSON_DeleteItemFromArray(trials, i);
	}
}

/*
 * A made-up success would often break the page by itself, and so flatter the script. One more run
 * records what the server really answers, for each swallowed write to be answered with.
 */
static int rehearse(struct gate *gate, const cJSON *test, const cJSON *clean, cJSON *trials,
		    struct error *err)
{
	AUTO_JSON cJSON *fault = json_build("{kind:'rehearse', polled:%J, past_load:%b}",
					    polled_paths(clean, trials), has_write_by_hand(clean));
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
	drop_travels(trials, json_get(result, "replies"));
	JSON_EACH (trial, trials) {
		cJSON *own = json_get(trial, "fault");
		cJSON *reply = cJSON_GetArrayItem(json_get(result, "replies"),
						  json_int(own, "write", 0) - 1);
		int status = json_int(reply, "status", 0);

		if (json_get(own, "write") && json_first(json_get(fault, "polled")))
			json_set(own, "polled", json_copy(json_get(fault, "polled")));
		if (!json_is(own, "kind", "swallow") || status < 200 || status >= 400)
			continue;
		json_set(reply, "values", json_copy(values));
		json_set(own, "reply", json_copy(reply));
	}
	return 0;
}

/* Runs up to `most` trials in one aite-exec, and returns the first that is left through *next. */
static int run_batch(struct gate *gate, const cJSON *test, cJSON **next, int most,
		     struct error *err)
{
	AUTO_JSON cJSON *tests = cJSON_CreateArray();

	for (const cJSON *trial = *next; trial && most-- > 0; trial = trial->next)
		cJSON_AddItemToArray(tests, with_fault(gate, test, json_get(trial, "fault")));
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
		const cJSON *clean = last_result(gate, test);
		AUTO_JSON cJSON *trials = faults_list(test, clean);
		const cJSON *last = cJSON_GetArrayItem(trials, cJSON_GetArraySize(trials) - 1);

		gate_say("faults: %d to try on \"%s\"", cJSON_GetArraySize(trials),
			 json_text(test, "name"));
		if (json_get(last, "path") && rehearse(gate, test, clean, trials, err) < 0)
			return -1;
		for (cJSON *next = json_first(trials); next;) {
			if (run_batch(gate, test, &next, batch, err) < 0)
				return -1;
		}
	}
	return 0;
}
