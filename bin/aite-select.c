/* Keeps the tests that have a tag, a name, or a place in this shard. */
#include <inttypes.h>
#include <unistd.h>

#include "core/base/file.h"
#include "core/results/deal.h"
#include "core/results/failed.h"
#include "core/settings/program.h"
#include "core/stream/filter.h"
#include "language/script/script.h"
#include "run/changed/sift.h"

struct selection {
	const struct settings *settings;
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
	cJSON *held;   /* under --changed, the tests that wait to be sifted together */
	bool left_some_out;
	bool slow_first;
	bool dealing; /* between `parse` and `parsed`, tests wait to be dealt together */
	struct deal deal;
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

static bool matches(struct selection *selection, const cJSON *test)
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
	return !selection->failed || failed_has(selection->failed, test);
}

static int share_out(struct selection *selection, const cJSON *test, struct error *err)
{
	long turn = selection->matched++ % selection->total;
	if (selection->dealing)
		deal_add(&selection->deal, test);
	if (selection->dealing || turn != selection->index - 1)
		return 0;
	selection->kept++;
	return record_write(STDOUT_FILENO, test, err);
}

static int take_test(struct selection *selection, const cJSON *test, struct error *err)
{
	if (!matches(selection, test))
		return 0;
	if (!selection->held)
		return share_out(selection, test, err);
	cJSON_AddItemToArray(selection->held, json_copy(test));
	return 0;
}

/* A test that is left out goes on as a skipped one, so that the report counts it as not run. */
static int sift_held(struct selection *selection, struct error *err)
{
	if (!json_first(selection->held))
		return 0;
	AUTO_JSON cJSON *tests = selection->held;
	AUTO_JSON cJSON *remarks = cJSON_CreateArray();

	selection->held = cJSON_CreateArray();
	int left_out = sift_tests(selection->settings, tests, remarks, err);
	if (left_out < 0)
		return -1;
	JSON_EACH (remark, remarks)
		program_say("aite-select", "%s", remark->valuestring);
	selection->left_some_out = left_out > 0;
	JSON_EACH (test, tests) {
		if (share_out(selection, test, err) < 0)
			return -1;
	}
	return 0;
}

static int open_round(struct selection *selection, cJSON *parse, struct error *err)
{
	const char *earlier = json_string(parse, "shard");

	if (earlier && selection->shard && !text_equals(earlier, selection->shard))
		return error_set(err, EXIT_INVALID, "these tests are shard %s already", earlier);
	if (earlier)
		selection->index = selection->total = 1;
	if (selection->shard)
		json_set_string(parse, "shard", selection->shard);
	selection->dealing = selection->total > 1 || selection->slow_first;
	return 0;
}

static int close_round(struct selection *selection, struct error *err)
{
	struct deal *deal = &selection->deal;

	if (sift_held(selection, err) < 0)
		return -1;
	selection->dealing = false;
	deal->shards = selection->total;
	deal_out(deal);
	if (!selection->slow_first)
		deal_restore_order(deal);
	long kept = deal_hand(deal, selection->index - 1, STDOUT_FILENO, err);
	selection->kept += kept;
	return kept < 0 ? -1 : 0;
}

static void sign_off(const struct selection *selection, cJSON *parsed)
{
	AUTO_FREE char *split = xformat("%016" PRIx64, selection->deal.digest);

	if (selection->total > 1)
		json_set_string(parsed, "split", split);
	if (selection->left_some_out)
		json_set_bool(parsed, "unchanged", true);
	if (selection->failed && selection->seen && !selection->kept) {
		json_set_bool(parsed, "none_failed", true);
		program_say("aite-select", "none of these tests failed when it last ran");
	}
}

static int pass_selected(cJSON *record, void *arg, struct error *err)
{
	struct selection *selection = arg;

	if (record_is(record, "test"))
		return take_test(selection, record, err);
	if (record_is(record, "parse") && open_round(selection, record, err) < 0)
		return -1;
	if (record_is(record, "parsed")) {
		if (close_round(selection, err) < 0)
			return -1;
		sign_off(selection, record);
	}
	return record_write(STDOUT_FILENO, record, err);
}

static int read_times(const struct settings *settings, struct times *times, struct error *err)
{
	const char *named = settings_text(settings, SETTING_TIMES);
	AUTO_FREE char *usual = path_join(settings_text(settings, SETTING_RESULTS), TIMES_FILE);

	if (named && !file_exists(named))
		return error_set(err, EXIT_INVALID, "--times: there is no file '%s'", named);
	return times_load(times, named ? named : usual, err);
}

static int select_stream(struct selection *selection, const struct settings *settings,
			 struct audit *audit, struct error *err)
{
	struct times times = {0};
	bool in_parallel = settings_number(settings, SETTING_JOBS) != 1;
	int outcome = in_parallel || selection->total > 1 ? read_times(settings, &times, err) : 0;

	selection->deal.times = &times;
	selection->slow_first = in_parallel && times.count;
	if (outcome == 0)
		outcome = filter_each(STDIN_FILENO, audit, pass_selected, selection, err);
	/* A list that broke off still has the tests that came. */
	if (close_round(selection, outcome < 0 ? &(struct error){0} : err) < 0)
		outcome = -1;
	deal_release(&selection->deal);
	times_release(&times);
	return outcome;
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
	struct selection selection = {settings,
				      settings_get(settings, SETTING_TAG),
				      settings_get(settings, SETTING_NAME),
				      unseen,
				      .index = 1,
				      .total = 1};
	AUTO_JSON cJSON *failed = NULL;
	struct audit audit = {0};

	if (settings_flag(settings, SETTING_FAILED) &&
	    !(failed = failed_load(settings_text(settings, SETTING_RESULTS), err)))
		return error_prefix(err, "--failed");
	selection.failed = failed;
	if (settings_text(settings, SETTING_CHANGED))
		selection.held = cJSON_CreateArray();
	if ((selection.shard = settings_text(settings, SETTING_SHARD))) {
		char *slash;

		selection.index = strtol(selection.shard, &slash, 10);
		selection.total = strtol(slash + 1, NULL, 10);
	}
	JSON_EACH (name, selection.names)
		json_set_bool(unseen, name->valuestring, true);
	int outcome = select_stream(&selection, settings, &audit, err);
	audit_release(&audit);
	cJSON_Delete(selection.held);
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
		.details = "A test needs one of the tags and one of the names. What is left is "
			   "dealt to\n"
			   "the shards by its recorded times. A selection that matches nothing is "
			   "an error.",
		.writes_records = true,
		.run = select_tests,
	};

	return program_main(&program, argc, argv);
}
