#include "triage/tracker/tickets.h"

#include "core/results/result.h"
#include "triage/tracker/ledger.h"
#include "triage/tracker/markdown.h"

#define OUTAGE "outage"

enum {
	/* Scripts that must fail alike: on plain evidence of an outage, and on weaker. */
	FEW_SCRIPTS = 2,
	MANY_SCRIPTS = 3,
};

static const char *without_dot_slash(const char *path)
{
	while (text_starts(path, "./"))
		path += 2;
	return path;
}

cJSON *ticket_result(const cJSON *result)
{
	static const char needed[] =
		"run dir id file line name commit started repeat status failure "
		"suggestion verdict held";
	cJSON *kept = cJSON_CreateObject();

	JSON_EACH (field, result) {
		if (text_has_word(needed, field->string))
			json_set(kept, field->string, json_copy(field));
	}
	JSON_EACH (step, json_get(result, "steps"))
		json_append(kept, "steps", json_build("{name:%s}", json_string(step, "name")));
	json_set(json_get(kept, "failure"), "page", NULL);
	json_set_string(kept, "file", without_dot_slash(json_text(result, "file")));
	return kept;
}

static const char *project_of(const char *file, const char *project, const cJSON *suites)
{
	size_t longest = 0;

	JSON_EACH (suite, suites) {
		const char *folder = without_dot_slash(suite->string);
		size_t length = strlen(folder) - text_ends(folder, "/");

		if (length > longest && strncmp(file, folder, length) == 0 &&
		    strchr("/", file[length])) {
			longest = length;
			project = cJSON_GetStringValue(suite);
		}
	}
	return project;
}

typedef bool symptom(const cJSON *result);

static bool blames_environment(const cJSON *result)
{
	return json_is(json_get(result, "suggestion"), "verdict", "environment");
}

static bool never_got_a_page(const cJSON *result)
{
	return blames_environment(result) ||
	       reason_is(json_get(result, "failure"),
			 REASON_NAVIGATION | REASON_CRASHED | REASON_SESSION);
}

/* As on a maintenance page that answers 200, or when signing in is broken. */
static bool fell_at_once(const cJSON *result)
{
	const cJSON *failure = json_get(result, "failure");

	return never_got_a_page(result) || (json_int(failure, "step", 0) == 1 &&
					    reason_is(failure, REASON_NOT_FOUND | REASON_TIMEOUT));
}

/* A failure that a person has judged stands on its own. */
static bool shows(const cJSON *result, symptom *sign)
{
	return sign && result_outcome(result) == OUTCOME_FAILED && !json_get(result, "verdict") &&
	       sign(result);
}

static bool scripts_show(const cJSON *results, symptom *sign, int least)
{
	AUTO_JSON cJSON *files = cJSON_CreateObject();

	JSON_EACH (result, results) {
		if (shows(result, sign) && cJSON_GetArraySize(files) < least)
			json_set_bool(files, json_text(result, "file"), true);
	}
	return cJSON_GetArraySize(files) == least;
}

static const cJSON *first_passed(const cJSON *results)
{
	JSON_EACH (result, results) {
		if (result_is_green(result))
			return result;
	}
	return NULL;
}

/* What marks the failures that belong to an outage, or NULL when there is none. */
static symptom *outage_sign(const cJSON *results)
{
	if (first_passed(results))
		return scripts_show(results, blames_environment, MANY_SCRIPTS) ? blames_environment
									       : NULL;
	if (scripts_show(results, fell_at_once, MANY_SCRIPTS))
		return fell_at_once;
	return scripts_show(results, never_got_a_page, FEW_SCRIPTS) ? never_got_a_page : NULL;
}

static cJSON *outage_ticket(const cJSON *example, const char *project)
{
	cJSON *result = json_copy(example);

	json_set_string(result, "id", OUTAGE);
	return json_build("{key:%s, title:'Outage, many browser tests are failing at once', "
			  "project:%s, results:[%J]}",
			  OUTAGE, project, result);
}

static void add_to_outage(cJSON *tickets, const cJSON *result, const char *project)
{
	AUTO_FREE char *line =
		xformat("%s: %s", json_text(result, "file"), json_text(result, "name"));

	if (!json_get(tickets, OUTAGE))
		json_set(tickets, OUTAGE, outage_ticket(result, project));
	cJSON *example = json_first(json_get(json_get(tickets, OUTAGE), "results"));
	json_append(example, "affected", cJSON_CreateString(line));
}

static void add_to_script(cJSON *tickets, const cJSON *result, const char *project)
{
	const char *file = json_text(result, "file");
	AUTO_FREE char *key = ledger_digest(file);
	AUTO_FREE char *words = xformat("%s fails (%s)", file, json_text(result, "name"));
	AUTO_FREE char *title = markdown_title(words);
	cJSON *ticket = json_get(tickets, key);

	if (!ticket) {
		ticket = json_build("{key:%s, file:%s, project:%s}", key, file, project);
		cJSON_AddItemToObject(tickets, key, ticket);
	}
	if (!json_get(ticket, "title") && result_outcome(result) == OUTCOME_FAILED)
		json_set_string(ticket, "title", title);
	json_append(ticket, "results", json_copy(result));
}

/* A test that passes ends the outage, in whichever project its issue is. */
static void end_outage(cJSON *tickets, const cJSON *passed, const char *project)
{
	AUTO_FREE char *slot = project ? xformat(OUTAGE " %s", project) : NULL;

	if (!slot || json_get(tickets, slot))
		return;
	cJSON *ticket = outage_ticket(passed, project);
	status_set(json_first(json_get(ticket, "results")), STATUS_PASSED);
	json_set(tickets, slot, ticket);
}

cJSON *tickets_sort(const cJSON *results, const char *project, const cJSON *suites)
{
	symptom *sign = outage_sign(results);
	const cJSON *passed = sign ? NULL : first_passed(results);
	cJSON *tickets = cJSON_CreateObject();

	JSON_EACH (result, results) {
		const char *own = project_of(json_text(result, "file"), project, suites);

		if (shows(result, sign))
			add_to_outage(tickets, result, project ? project : own);
		else
			add_to_script(tickets, result, own);
		if (passed)
			end_outage(tickets, passed, project ? project : own);
	}
	return tickets;
}
