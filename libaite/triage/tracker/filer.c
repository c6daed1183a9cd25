#include "triage/tracker/filer.h"

#include <unistd.h>

#include "core/base/interrupt.h"
#include "core/settings/program.h"
#include "core/stream/filter.h"
#include "triage/tracker/filing.h"
#include "triage/tracker/ledger.h"
#include "triage/tracker/tickets.h"

enum {
	MAX_TROUBLES = 3 /* with the tracker itself, in one project, before it is left alone */
};

struct filer {
	const struct forge *forge;
	const struct settings *settings;
	char *name;
	cJSON *results;
	bool whole;
	bool mute; /* stdout is a terminal, or has closed: filing goes on */
	int troubles;
	struct error trouble; /* the latest; earlier ones have been printed */
};

static const cJSON *own_setting(const struct forge *forge, const struct settings *settings,
				const char *name)
{
	AUTO_FREE char *option = xformat("%s-%s", forge->name, name);

	return settings_get(settings, setting_named(option));
}

static const char *own_text(const struct filer *filer, const char *name)
{
	return cJSON_GetStringValue(own_setting(filer->forge, filer->settings, name));
}

static bool names_a_project(const struct forge *forge, const struct settings *settings)
{
	return own_setting(forge, settings, "project") || own_setting(forge, settings, "suite");
}

int filer_choose(const struct settings *settings, const struct forge **forge, struct error *err)
{
	static const struct forge *const forges[] = {&gitlab_forge, &gitea_forge, &github_forge};

	*forge = NULL;
	for (size_t i = 0; i < COUNT_OF(forges); i++) {
		if (!names_a_project(forges[i], settings))
			continue;
		if (*forge)
			return error_set(err, EXIT_INVALID,
					 "both a %s and a %s project are set: unset one of them",
					 (*forge)->title, forges[i]->title);
		*forge = forges[i];
	}
	return 0;
}

int filer_check_settings(const struct forge *forge, const struct settings *settings,
			 struct error *err)
{
	const char *token = getenv(forge->token_variable);
	const char *label = settings_text(settings, SETTING_ISSUE_LABEL);
	int stem = (int)(strrchr(forge->token_variable, '_') - forge->token_variable);

	if (!*label || strchr(label, ','))
		return error_set(err, EXIT_INVALID, "--issue-label takes one label");
	if (settings_flag(settings, SETTING_DRY_RUN) && !(token && *token))
		return 0;
	if (!own_setting(forge, settings, "url") || !names_a_project(forge, settings) || !token ||
	    !token[strspn(token, " \t\r\n")])
		return error_set(err, EXIT_INVALID, "set %.*s_URL, %.*s_PROJECT and %s", stem,
				 forge->token_variable, stem, forge->token_variable,
				 forge->token_variable);
	return 0;
}

static void note_trouble(struct filer *filer, const struct error *err)
{
	if (filer->troubles++)
		program_say(filer->name, "%s", filer->trouble.text);
	filer->trouble = *err;
}

static void emit(struct filer *filer, const cJSON *record)
{
	struct error closed;

	if (!filer->mute && record_write(STDOUT_FILENO, record, &closed) < 0) {
		filer->mute = true;
		note_trouble(filer, &closed);
	}
}

static int collect(cJSON *record, void *arg, struct error *err)
{
	struct filer *filer = arg;

	(void)err;
	if (record_is(record, "result"))
		cJSON_AddItemToArray(filer->results, ticket_result(record));
	emit(filer, record);
	return 0;
}

static void announce(struct filer *filer, const cJSON *record)
{
	const char *action = json_string(record, "action");
	const char *file = json_string(record, "file");

	if (!action)
		return;
	emit(filer, record);
	program_say(filer->name, "%s: %s%s%s%s", file ? file : "outage", action,
		    json_get(record, "url") ? " " : "", json_text(record, "url"),
		    json_bool(record, "dry_run") ? " (dry run)" : "");
	if (json_string(record, "body") && isatty(STDOUT_FILENO))
		printf("%s\n", json_string(record, "body"));
}

/* By key. Of twins, which two filers at once can make, the oldest is the one kept up. */
static cJSON *index_issues(const cJSON *issues)
{
	cJSON *index = cJSON_CreateObject();

	JSON_EACH (issue, issues) {
		AUTO_FREE char *key = ledger_key(json_text(issue, "body"));
		const cJSON *twin = key ? json_get(index, key) : NULL;

		if (key && (!twin || json_int(issue, "number", 0) < json_int(twin, "number", 0)))
			json_set(index, key, json_copy(issue));
	}
	return index;
}

static char *address_of_run(const struct settings *settings)
{
	const char *named = settings_text(settings, SETTING_RUN_URL);
	const char *job = named ? named : getenv("CI_JOB_URL");
	const char *server = getenv("GITHUB_SERVER_URL");
	const char *repository = getenv("GITHUB_REPOSITORY");
	const char *run = getenv("GITHUB_RUN_ID");

	if (job)
		return xstrdup(job);
	return server && repository && run
		       ? xformat("%s/%s/actions/runs/%s", server, repository, run)
		       : NULL;
}

static void file_tickets(struct filer *filer, struct tracker *tracker, const cJSON *tickets,
			 const cJSON *issues)
{
	AUTO_FREE char *run_url = address_of_run(filer->settings);
	struct filing filing = {
		.tracker = tracker,
		.results = settings_text(filer->settings, SETTING_RESULTS),
		.run_url = run_url,
		.upload = settings_flag(filer->settings, SETTING_UPLOAD) && filer->forge->upload,
		.dry_run = settings_flag(filer->settings, SETTING_DRY_RUN),
		.may_close = filer->whole,
	};
	AUTO_JSON cJSON *index = index_issues(issues);
	int troubles = 0;

	JSON_EACH (ticket, tickets) {
		AUTO_JSON cJSON *record = record_new("issue");
		const cJSON *issue = json_get(index, json_text(ticket, "key"));
		int breakdowns = tracker->breakdowns;
		struct error err;

		json_set_string(record, "tracker", filer->forge->name);
		json_set_string(record, "project", json_string(ticket, "project"));
		json_set_string(record, "file", json_string(ticket, "file"));
		json_set(record, "dry_run", filing.dry_run ? cJSON_CreateTrue() : NULL);
		if (filing_apply(&filing, ticket, issue, record, &err) < 0) {
			note_trouble(filer, &err);
			/* An issue that is damaged or closed to the token says nothing of the next.
			 */
			troubles += !issue || tracker->breakdowns > breakdowns;
		}
		announce(filer, record);
		if (troubles == MAX_TROUBLES)
			return;
	}
}

static int file_project(struct filer *filer, const char *project, const cJSON *tickets,
			struct error *err)
{
	const char *token = getenv(filer->forge->token_variable);
	struct tracker tracker = {
		.forge = filer->forge,
		.project = project,
		.label = settings_text(filer->settings, SETTING_ISSUE_LABEL),
		.confidential = settings_flag(filer->settings, SETTING_CONFIDENTIAL),
	};
	AUTO_JSON cJSON *issues = NULL;

	if (token && *token && !*project)
		return error_set(err, EXIT_INVALID, "no --%s-project or --%s-suite covers '%s'",
				 filer->forge->name, filer->forge->name,
				 json_text(json_first(tickets), "file"));
	if (!token || !*token || tracker_connect(&tracker, own_text(filer, "url"), token, err) == 0)
		issues = tracker_issues(&tracker, err);
	if (tracker.moved)
		program_say(filer->name,
			    "'%s' has a new name, which was followed: correct --%s-project",
			    project, filer->forge->name);
	if (issues)
		file_tickets(filer, &tracker, tickets, issues);
	tracker_release(&tracker);
	return issues ? 0 : -1;
}

static void file_results(struct filer *filer)
{
	AUTO_JSON cJSON *tickets =
		tickets_sort(filer->results, own_text(filer, "project"),
			     own_setting(filer->forge, filer->settings, "suite"));
	AUTO_JSON cJSON *projects = cJSON_CreateObject();
	struct error err;

	JSON_EACH (ticket, tickets)
		json_append(projects, json_text(ticket, "project"), json_copy(ticket));
	JSON_EACH (project, projects) {
		if (file_project(filer, project->string, project, &err) < 0)
			note_trouble(filer, &err);
	}
}

/* A shard may file its own results; several shards must be all of them. */
static int read_stream(struct filer *filer, struct audit *audit, struct error *err)
{
	if (filter_each(STDIN_FILENO, audit, collect, filer, err) < 0 ||
	    (cJSON_GetArraySize(audit->shards) > 1 && audit_check_shards(audit, err) < 0))
		return -1;
	return audit_check_ran(audit, err);
}

int filer_run(const struct forge *forge, const struct settings *settings, struct error *err)
{
	AUTO_FREE char *name = xformat("aite-%s", forge->name);
	AUTO_JSON cJSON *results = cJSON_CreateArray();
	struct filer filer = {forge, settings, name, results, .mute = isatty(STDOUT_FILENO)};
	struct audit audit = {0};

	if (isatty(STDIN_FILENO))
		return error_set(err, EXIT_INVALID, "pipe results in: aite run --json FILE | %s",
				 name);
	interrupt_follow_wrapper();
	if (read_stream(&filer, &audit, err) < 0)
		note_trouble(&filer, err);
	filer.whole = !filer.troubles && !audit.break_reported;
	audit_release(&audit);
	/* Only now, so that a wrong setting does not cut the run short by closing its pipe. */
	if (filer_check_settings(forge, settings, err) < 0)
		note_trouble(&filer, err);
	else if (!interrupt_pending())
		file_results(&filer);
	*err = filer.trouble;
	return filer.troubles ? -1 : (int)audit.worst_error;
}
