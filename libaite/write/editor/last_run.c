#include "write/editor/last_run.h"

#include "core/base/file.h"
#include "core/results/result.h"
#include "core/results/runs.h"
#include "core/settings/config.h"
#include "language/script/script.h"
#include "repair/accept/offers.h"
#include "triage/verdict/green.h"

struct reading {
	const struct document *document;
	char *script; /* the document's real path */
	const char *results;
	const char *run; /* the folder of the run being read */
	char *ran_in;    /* the current folder of that run */
	cJSON *offers;   /* of that run, once they are needed */
	cJSON *trails;
	cJSON *greens;
};

static char *results_under(const char *folder)
{
	AUTO_FREE char *config = path_join(folder, "aite.config.json");
	AUTO_JSON cJSON *values = json_build("{}");
	const char *named = getenv("AITE_RESULTS");
	struct error unreadable;

	if (!named && file_exists(config) && config_read(config, values, &unreadable) == 0)
		named = json_string(values, "results");
	return path_join(folder, named ? named : "results");
}

static bool holds(const char *folder, const char *name)
{
	AUTO_FREE char *path = path_join(folder, name);

	return file_exists(path) || folder_exists(path);
}

/* The nearest folder above the script that is a project's, or has runs. NULL if there is none. */
static char *find_project(const char *below)
{
	AUTO_FREE char *folder = path_folder(below);

	if (text_equals(folder, below))
		return NULL;
	if (holds(folder, "aite.config.json") || holds(folder, ".git") ||
	    holds(folder, "results/.history"))
		return xstrdup(folder);
	return find_project(folder);
}

/* A result's `dir` is the way from where it ran to its run's folder. */
static char *folder_ran_in(const struct reading *reading, const cJSON *result, const char *fallback)
{
	AUTO_FREE char *ending = xformat("/%s", json_text(result, "dir"));

	if (ending[1] == '/' || !text_ends(reading->run, ending))
		return xstrdup(fallback);
	return xstrndup(reading->run, strlen(reading->run) - strlen(ending));
}

static bool is_script(const struct reading *reading, const char *file)
{
	if (!file || !text_equals(path_name(file), path_name(reading->document->path)))
		return false;
	AUTO_FREE char *path = path_join(reading->ran_in, file);
	AUTO_FREE char *real = realpath(path, NULL);
	return text_equals(real, reading->script);
}

static bool is_here(const struct reading *reading, const cJSON *result, const cJSON *command)
{
	return is_script(reading,
			 json_string(json_get(command, "file") ? command : result, "file"));
}

static cJSON *offer_at(struct reading *reading, int line)
{
	struct error unreadable;

	if (!reading->offers)
		reading->offers = offers_from_run(reading->run, true, &unreadable);
	JSON_EACH (offer, reading->offers) {
		JSON_EACH (edit, json_get(offer, "edits")) {
			if (json_int(edit, "line", 0) != line ||
			    !is_script(reading, json_string(edit, "file")))
				continue;
			cJSON *found = json_copy(offer);
			json_set(found, "edits", NULL);
			json_merge(found, edit);
			return found;
		}
	}
	return NULL;
}

static cJSON *brief_failure(const cJSON *result, bool is_elsewhere)
{
	const cJSON *failure = result_failure(result);
	AUTO_FREE char *sentence = failure_sentence(failure);
	AUTO_FREE char *place = failure_place(result, failure);

	return json_build("{sentence:%s, remark:%s, verb:%s, inside:%s, flaky:%b}", sentence,
			  json_get(failure, "found") ? failure_remark(failure) : NULL,
			  json_text(failure, "verb"), is_elsewhere ? place : NULL,
			  result_is_green(result));
}

/* A page with no `text` is as it was at the command before. */
static const cJSON *targets_after(const cJSON *targets, const cJSON *page)
{
	return json_get(page, "text") ? json_get(page, "targets") : targets;
}

/* Targets are kept only where they differ from those of the last command that was kept. */
static cJSON *add_command(cJSON *trail, const char *source, const cJSON *page, const cJSON *targets,
			  const cJSON **kept)
{
	cJSON *command = json_build("{source:%s, seen:%b}", source, page && targets);

	if (targets != *kept)
		json_set(command, "targets", json_copy(targets));
	*kept = targets;
	json_append(trail, "commands", command);
	return command;
}

static cJSON *new_trail(const char *test, const cJSON *record, const char *folder)
{
	const cJSON *steps = json_get(record, "steps");
	const cJSON *last = json_first(steps) ? json_first(steps)->prev : NULL;

	return json_build("{test:%s, run:%s, runid:%s, folder:%s, commands:[], targets:%j}", test,
			  json_text(record, "run"), json_text(record, "runid"), folder,
			  json_get(json_get(last, "page"), "targets"));
}

static bool is_failing(const cJSON *failure, int step, const cJSON *command)
{
	return json_int(failure, "step", 0) == step && json_same_field(failure, command, "line") &&
	       json_same_field(failure, command, "file");
}

/* A failure inside a fragment is shown on the `run` line that led to it. */
static cJSON *result_trail(struct reading *reading, const cJSON *result, const char *test)
{
	const cJSON *failure = result_failure(result);
	cJSON *trail = new_trail(test, result, reading->run);
	cJSON *latest = *test ? trail : NULL;
	const cJSON *targets = NULL;
	const cJSON *kept = NULL;
	int number = 0;

	JSON_EACH (step, json_get(result, "steps")) {
		number++;
		JSON_EACH (command, json_get(step, "commands")) {
			bool fails = is_failing(failure, number, command);
			const cJSON *page = json_get(fails ? failure : command, "page");
			bool here = is_here(reading, result, command);

			targets = targets_after(targets, page);
			if (here)
				latest = add_command(trail, json_text(command, "source"), page,
						     targets, &kept);
			if (here &&
			    json_get(fails ? failure : command, fails ? "proposal" : "repair"))
				json_set(latest, "offer",
					 offer_at(reading, json_int(command, "line", 0)));
			if (fails && (here || *test)) {
				json_set(latest, "failure", brief_failure(result, !here));
				failure = NULL;
			}
		}
	}
	if (failure && *test)
		json_set(trail, "failure", brief_failure(result, false));
	return trail;
}

/* A result that passed has left its moments here. Commands of fragments cannot be told apart. */
static cJSON *green_trail(const struct reading *reading, const cJSON *result, const char *test)
{
	AUTO_JSON cJSON *green = NULL;
	const cJSON *targets = NULL;
	const cJSON *kept = NULL;
	struct error unreadable;

	if (green_load(reading->results, result, &green, &unreadable) <= 0)
		return NULL;
	cJSON *trail = new_trail(test, green, NULL);
	JSON_EACH (step, json_get(green, "steps")) {
		const cJSON *source = json_first(json_get(step, "sources"));

		for (const cJSON *command = json_first(json_get(step, "commands"));
		     command && cJSON_IsString(source);
		     command = command->next, source = source->next) {
			targets = targets_after(targets, json_get(command, "page"));
			add_command(trail, source->valuestring, json_get(command, "page"), targets,
				    &kept);
		}
	}
	return trail;
}

static cJSON *trail_named(const cJSON *trails, const char *test)
{
	JSON_EACH (trail, trails) {
		if (json_is(trail, "test", test))
			return trail;
	}
	return NULL;
}

static bool has_failure(const cJSON *trail)
{
	JSON_EACH (command, json_get(trail, "commands")) {
		if (json_get(command, "failure"))
			return true;
	}
	return json_get(trail, "failure");
}

/* Of one run's rows of a test, or its tests that share a fragment, one that failed is kept. */
static void take_result(struct reading *reading, const cJSON *result)
{
	bool own = is_script(reading, json_string(result, "file"));
	const char *test = own ? test_written_name(result) : "";
	cJSON *known = trail_named(reading->trails, test);

	if (result_outcome(result) == OUTCOME_SKIPPED ||
	    (known && (has_failure(known) || !json_is(known, "folder", reading->run))))
		return;
	AUTO_JSON cJSON *trail = result_trail(reading, result, test);
	if (!json_first(json_get(trail, "commands")) || (known && !has_failure(trail)))
		return;
	if (known)
		cJSON_Delete(cJSON_DetachItemViaPointer(reading->trails, known));
	else
		cJSON_AddItemToArray(reading->greens, green_trail(reading, result, test));
	cJSON_AddItemToArray(reading->trails, json_steal(&trail));
}

/* Most lines are about other scripts, and are not worth parsing. */
static void read_run(struct reading *reading, struct last_run *last)
{
	AUTO_FREE char *path = path_join(reading->run, RUN_RECORDS);
	AUTO_FREE char *line = NULL;
	FILE *records = fopen(path, "re");
	struct error damaged;
	size_t room = 0;

	for (ssize_t length; records && (length = getline(&line, &room, records)) > 0;) {
		if (!strstr(line, path_name(reading->document->path)))
			continue;
		AUTO_JSON cJSON *record = record_parse(line, (size_t)length, &damaged);
		if (!record_is(record, "result"))
			continue;
		free(reading->ran_in);
		reading->ran_in = folder_ran_in(reading, record, last->folder);
		take_result(reading, record);
	}
	if (records)
		fclose(records);
	json_free_indirect(&reading->offers);
}

static bool has_every_test(const struct reading *reading)
{
	const struct document *document = reading->document;

	for (int i = 0; i < document->count; i++) {
		AUTO_FREE char *name =
			document->rows[i].kind == ROW_TEST ? row_name(&document->rows[i]) : NULL;

		if (name && !trail_named(reading->trails, name))
			return false;
	}
	return json_first(reading->trails);
}

static void read_runs(struct last_run *last, const struct document *document, const char *results,
		      const cJSON *runs)
{
	struct reading reading = {document, realpath(document->path, NULL), results,
				  .trails = cJSON_CreateArray(), .greens = cJSON_CreateArray()};

	for (const cJSON *run = json_first(runs); run && reading.script; run = run->next) {
		reading.run = run->valuestring;
		read_run(&reading, last);
		if (has_every_test(&reading))
			break;
	}
	while (json_first(reading.greens))
		cJSON_AddItemToArray(reading.trails, cJSON_DetachItemFromArray(reading.greens, 0));
	cJSON_Delete(last->trails);
	last->trails = reading.trails;
	cJSON_Delete(reading.greens);
	free(reading.ran_in);
	free(reading.script);
}

bool last_run_refresh(struct last_run *last, const struct document *document)
{
	if (!document->path)
		return false;
	free(last->folder);
	if (!(last->folder = find_project(document->path)))
		last->folder = path_folder(document->path);
	AUTO_FREE char *results = results_under(last->folder);
	AUTO_JSON cJSON *runs = runs_list(results);
	AUTO_FREE char *newest = NULL;
	JSON_EACH (run, runs) {
		if (!newest && holds(run->valuestring, "run.json"))
			newest = path_join(run->valuestring, "run.json");
	}
	AUTO_FREE char *stamp = newest ? file_stamp(newest) : xstrdup("");
	if (text_equals(stamp, last->stamp))
		return false;
	replace_string(&last->stamp, stamp);
	read_runs(last, document, results, runs);
	return true;
}

void last_run_release(struct last_run *last)
{
	free(last->stamp);
	free(last->folder);
	cJSON_Delete(last->trails);
	*last = (struct last_run){0};
}
