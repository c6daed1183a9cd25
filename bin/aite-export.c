/* Compiles scripts to @playwright/test specs. */
#include "core/base/file.h"
#include "core/settings/program.h"
#include "language/export/export.h"
#include "language/lock/lock.h"
#include "language/script/bounds.h"
#include "language/script/script.h"

struct job {
	const char *folder;
	cJSON *sources; /* by output name */
	int exported;
};

static int write_flow(const char *path, const char *text, struct error *err)
{
	AUTO_BUF struct buf old = {0};
	struct error absent;

	if (file_read(path, SCRIPT_MAX_FILE_BYTES, &old, &absent) == 0 &&
	    !text_starts(buf_text(&old), "// Generated from "))
		return error_set(err, EXIT_INVALID, "'%s' is not a generated file, so it stays",
				 path);
	return file_write(path, text, strlen(text), 0666, err);
}

static int write_spec(const char *path, const struct export *export, struct error *err)
{
	AUTO_BUF struct buf old = {0};

	if (!file_exists(path))
		return file_create(path, export->spec, strlen(export->spec), 0666, err);
	if (file_read(path, SCRIPT_MAX_FILE_BYTES, &old, err) < 0)
		return -1;
	JSON_EACH (function, export->functions) {
		if (!strstr(buf_text(&old), function->valuestring))
			program_say("aite-export", "%s is yours, and does not call %s()", path,
				    function->valuestring);
	}
	return 0;
}

static int write_files(struct job *job, const char *name, const struct export *export,
		       struct error *err)
{
	AUTO_FREE char *stem = path_join(job->folder, name);
	AUTO_FREE char *flow = xformat("%s.flow.ts", stem);
	AUTO_FREE char *spec = xformat("%s.spec.ts", stem);
	AUTO_FREE char *shown = text_printable(spec);

	if (job->exported++ == 0 && export_support(job->folder, err) < 0)
		return -1;
	if (write_flow(flow, export->flow, err) < 0 || write_spec(spec, export, err) < 0)
		return -1;
	puts(shown);
	return EXIT_PASSED;
}

static int export_tests(struct job *job, const char *path, const cJSON *tests, struct error *err)
{
	const char *file = path_name(path);
	AUTO_FREE char *name = xstrndup(file, strlen(file) - (text_ends(file, ".aite") ? 5 : 0));
	AUTO_JSON cJSON *lock = lock_read(path, err);
	struct export export;

	if (!lock)
		return -1;
	if (json_get(job->sources, name) && !json_is(job->sources, name, path))
		return error_set(err, EXIT_INVALID, "'%s' and '%s' would both be %s.flow.ts",
				 json_text(job->sources, name), path, name);
	json_set_string(job->sources, name, path);
	export_script(tests, lock, name, job->folder, &export);
	script_print_errors(&(struct script){.errors = export.refusals}, stderr);
	int code =
		json_first(export.refusals) ? EXIT_INVALID : write_files(job, name, &export, err);
	export_release(&export);
	return code;
}

static int export_file(struct job *job, const char *path, bool named, struct error *err)
{
	AUTO_SCRIPT struct script script = {0};

	if (script_parse_file(&script, path) == 0)
		return export_tests(job, path, script.tests, err);
	if (script.is_fragment && !named)
		return EXIT_PASSED;
	script_print_errors(&script, stderr);
	return EXIT_INVALID;
}

static int export_all(const struct settings *settings, struct error *err)
{
	AUTO_JSON cJSON *named = cJSON_CreateStringArray((const char *const *)settings->operands,
							 settings->operand_count);
	AUTO_JSON cJSON *paths = script_find_all(settings->operands, err);
	AUTO_JSON cJSON *sources = cJSON_CreateObject();
	struct job job = {settings_text(settings, SETTING_OUT), sources, 0};
	int worst = EXIT_PASSED;

	if (!paths)
		return -1;
	if (!job.folder)
		return error_set(err, EXIT_INVALID, "name the folder to write to with --out DIR");
	JSON_EACH (path, paths) {
		int code = export_file(&job, path->valuestring,
				       json_list_has(named, path->valuestring), err);

		if (code < 0)
			return -1;
		worst = code > worst ? code : worst;
	}
	if (!worst && !job.exported)
		return error_set(err, EXIT_INVALID, "there is no test under '%s'",
				 settings->operands[0]);
	return worst;
}

int main(int argc, char **argv)
{
	static const struct program program = {
		.name = "aite-export",
		.operands = "FILE|FOLDER...",
		.summary = "Compile scripts to Playwright tests that need nothing of aite.",
		.details = "Writes NAME.flow.ts and flow-support/, which the next export replaces, "
			   "and NAME.spec.ts,\nwhich is yours and is never overwritten. A script "
			   "with a line that has no faithful\nequivalent is refused.",
		.run = export_all,
	};

	return program_main(&program, argc, argv);
}
