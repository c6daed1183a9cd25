/* Scripts to `test` records. */
#include <unistd.h>

#include "core/base/file.h"
#include "core/base/text_set.h"
#include "core/settings/program.h"
#include "core/stream/record.h"
#include "language/script/script.h"

struct tally {
	int tests;
	int errors;
	void *seen; /* a text_set of the files read so far */
};

/* A file's tests are held back, as text, until all of it is known to be sound. */
struct held {
	struct buf lines;
	int count;
};

static void hold(const cJSON *test, void *arg)
{
	struct held *held = arg;
	AUTO_FREE char *line = json_print(test);

	buf_format(&held->lines, "%s\n", line);
	held->count++;
}

static int report_errors(const struct script *script, struct tally *tally, struct error *err)
{
	script_print_errors(script, stderr);
	JSON_EACH (error, script->errors) {
		json_set(error, "excerpt", NULL);
		tally->errors++;
		if (record_write(STDOUT_FILENO, error, err) < 0)
			return -1;
	}
	return 0;
}

/* A file named twice, or also through its folder, would give two tests with one id. */
static bool is_new(struct tally *tally, const char *path)
{
	AUTO_FREE char *folder = path_folder(path);
	AUTO_FREE char *real = realpath(folder, NULL);
	AUTO_FREE char *identity = path_join(real ? real : folder, path_name(path));

	return text_set_add(&tally->seen, identity);
}

static int parse_file(const char *path, bool named, struct tally *tally, struct error *err)
{
	struct held held = {0};
	AUTO_SCRIPT struct script script = {.each_test = hold, .arg = &held};
	int outcome = script_parse_file(&script, path);
	AUTO_BUF struct buf lines = held.lines;

	if (script.is_fragment ? !named : !is_new(tally, path))
		return 0;
	if (outcome < 0)
		return report_errors(&script, tally, err);
	tally->tests += held.count;
	if (fd_write_all(STDOUT_FILENO, lines.data, lines.length) < 0)
		return error_system(err, EXIT_OUTSIDE, "cannot write a record");
	return 0;
}

static int parse_operand(const char *operand, struct tally *tally, struct error *err)
{
	AUTO_JSON cJSON *paths = cJSON_CreateArray();

	if (script_find(operand, paths, err) < 0)
		return -1;
	JSON_EACH (path, paths) {
		if (parse_file(path->valuestring, text_equals(path->valuestring, operand), tally,
			       err) < 0)
			return -1;
	}
	return 0;
}

static int parse(const struct settings *settings, struct error *err)
{
	AUTO_JSON cJSON *opening = record_new("parse");
	struct tally tally = {0};
	const char *usual =
		settings->operand_count ? NULL : settings_text(settings, SETTING_SCRIPTS);

	if (usual && !folder_exists(usual))
		return error_set(err, EXIT_INVALID,
				 "name a script, a folder, or - for stdin: there is no folder '%s'",
				 usual);
	int outcome = record_write(STDOUT_FILENO, opening, err);
	if (outcome == 0 && usual)
		outcome = parse_operand(usual, &tally, err);
	for (int i = 0; outcome == 0 && i < settings->operand_count; i++)
		outcome = parse_operand(settings->operands[i], &tally, err);
	text_set_release(&tally.seen);
	if (outcome < 0)
		return -1;
	AUTO_JSON cJSON *closing = json_build("{type:'parsed', v:%d, tests:%d, errors:%d}",
					      RECORD_VERSION, tally.tests, tally.errors);
	if (record_write(STDOUT_FILENO, closing, err) < 0)
		return -1;
	if (tally.tests + tally.errors == 0)
		return error_set(err, EXIT_INVALID, "there is no test under '%s'",
				 usual ? usual : settings->operands[0]);
	return tally.errors ? EXIT_INVALID : EXIT_PASSED;
}

int main(int argc, char **argv)
{
	static const struct program program = {
		.name = "aite-parse",
		.operands = "[FILE|FOLDER|-]...",
		.summary = "Turn scripts into test records.",
		.details = "A folder gives every *.aite under it, in order, less the fragments.\n"
			   "A file with an error gives error records and none of its tests.",
		.writes_records = true,
		.run = parse,
	};

	return program_main(&program, argc, argv);
}
