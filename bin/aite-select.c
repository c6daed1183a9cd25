/* Keeps the tests that have a tag, a name, or a place in this shard. */
#include <unistd.h>

#include "core/base/file.h"
#include "core/results/runs.h"
#include "core/settings/program.h"
#include "core/stream/filter.h"
#include "language/script/script.h"

struct selection {
	const cJSON *tags;
	const cJSON *names;
	cJSON *unseen_names;
	const char *shard;
	long index;
	long total;
	long seen;
	long matched; /* in any shard */
	long kept;
	bool tagged;   /* a test has had a wanted tag */
	cJSON *failed; /* under --failed, the set of those tests */
};

static bool has_tag(const cJSON *test, const cJSON *tags)
{
	JSON_EACH (tag, tags) {
		if (json_list_has(json_get(test, "tags"), tag->valuestring) ||
		    json_list_has(json_get(test, "covers"), tag->valuestring))
			return true;
	}
	return !json_first(tags);
}

static char *identity_of(const cJSON *record)
{
	AUTO_FREE char *path = path_normal(json_text(record, "file"));

	return xformat("%s\n%s", path, json_text(record, "name"));
}

static int note_failed(cJSON *record, void *failed, struct error *err)
{
	(void)err;
	if (record_is(record, "result") && audit_counts_as_failed(record)) {
		AUTO_FREE char *identity = identity_of(record);

		json_set_bool(failed, identity, true);
	}
	return 0;
}

static int read_last_run(const struct settings *settings, cJSON *failed, struct error *err)
{
	AUTO_FREE char *folder = runs_find(settings_text(settings, SETTING_RESULTS), NULL, err);

	if (!folder || runs_each_record(folder, note_failed, failed, err) < 0)
		return error_prefix(err, "--failed");
	return 0;
}

static bool keeps(struct selection *selection, const cJSON *test)
{
	const char *name = json_text(test, "name");

	selection->seen++;
	if (!has_tag(test, selection->tags) ||
	    (json_first(selection->names) && !json_list_has(selection->names, name) &&
	     !json_list_has(selection->names, test_written_name(test))))
		return false;
	json_set(selection->unseen_names, name, NULL);
	json_set(selection->unseen_names, test_written_name(test), NULL);
	selection->tagged = true;
	AUTO_FREE char *identity = selection->failed ? identity_of(test) : NULL;
	if (identity && !json_get(selection->failed, identity))
		return false;
	return selection->matched++ % selection->total == selection->index - 1;
}

static int pass_selected(cJSON *record, void *arg, struct error *err)
{
	struct selection *selection = arg;

	if (record_is(record, "test") && !keeps(selection, record))
		return 0;
	selection->kept += record_is(record, "test");
	if (record_is(record, "parsed") && selection->failed && selection->seen &&
	    !selection->kept) {
		json_set_bool(record, "none_failed", true);
		program_say("aite-select", "none of these tests failed in the last run");
	}
	if (record_is(record, "parse") && selection->shard) {
		if (json_get(record, "shard") && !json_is(record, "shard", selection->shard))
			return error_set(err, EXIT_INVALID, "these tests are shard %s already",
					 json_text(record, "shard"));
		if (json_get(record, "shard"))
			selection->index = selection->total = 1;
		json_set_string(record, "shard", selection->shard);
	}
	return record_write(STDOUT_FILENO, record, err);
}

static int check_matched(const struct selection *selection, struct error *err)
{
	const cJSON *name = json_first(selection->unseen_names);

	if (name)
		return error_set(err, EXIT_INVALID, "no selected test is named '%s'", name->string);
	if (selection->tagged || !json_first(selection->tags))
		return 0;
	AUTO_FREE char *tags = json_print(selection->tags);
	return error_set(err, EXIT_INVALID, "none of the %ld tests has a tag among %s",
			 selection->seen, tags);
}

/* Nobody typed this shard, so the tests that it leaves out must not go unmentioned. */
static void mention_gitlab_shard(const struct selection *selection)
{
	const char *index = getenv("CI_NODE_INDEX");

	if (index && strtol(index, NULL, 10) == selection->index &&
	    selection->kept < selection->matched)
		program_say(
			"aite-select",
			"running %ld of %ld tests: shard %s, as CI_NODE_INDEX and CI_NODE_TOTAL "
			"say (--shard 1/1 runs all)",
			selection->kept, selection->matched, selection->shard);
}

static int select_tests(const struct settings *settings, struct error *err)
{
	AUTO_JSON cJSON *unseen = cJSON_CreateObject();
	struct selection selection = {settings_get(settings, SETTING_TAG),
				      settings_get(settings, SETTING_NAME), unseen, .index = 1,
				      .total = 1};
	AUTO_JSON cJSON *failed = cJSON_CreateObject();
	struct audit audit = {0};

	if (settings_flag(settings, SETTING_FAILED))
		selection.failed = failed;
	if (selection.failed && read_last_run(settings, failed, err) < 0)
		return -1;
	if ((selection.shard = settings_text(settings, SETTING_SHARD))) {
		char *slash;

		selection.index = strtol(selection.shard, &slash, 10);
		selection.total = strtol(slash + 1, NULL, 10);
	}
	JSON_EACH (name, selection.names)
		json_set_bool(unseen, name->valuestring, true);
	int outcome = filter_each(STDIN_FILENO, &audit, pass_selected, &selection, err);
	audit_release(&audit);
	if (outcome < 0)
		return -1;
	mention_gitlab_shard(&selection);
	return audit.worst_error ? (int)audit.worst_error : check_matched(&selection, err);
}

int main(int argc, char **argv)
{
	static const struct program program = {
		.name = "aite-select",
		.summary = "Keep the test records with a tag, a name, or a place in a shard.",
		.details = "A test needs one of the tags and one of the names. Shards are dealt in "
			   "turn from\nwhat is left. A selection that matches nothing is an error.",
		.writes_records = true,
		.run = select_tests,
	};

	return program_main(&program, argc, argv);
}
