/* Runs a shell pipeline with its options resolved once. `aite NAME` calls this. */
#include "core/base/file.h"
#include "core/settings/option.h"
#include "core/settings/pipeline.h"
#include "core/settings/program.h"

static int explain_use(const struct settings *settings, struct error *err)
{
	(void)settings;
	return error_set(err, EXIT_INVALID, "name a pipeline file first");
}

static int run_with_options(const char *path, const struct pipeline *pipeline, int argc,
			    char **argv, struct error *err)
{
	struct settings settings;
	int code = settings_load(&settings, pipeline->options, argc, argv, err);

	if (code == 0 && settings.help) {
		printf("usage: %s\n\n%s\n\nOptions:\n", pipeline->usage, pipeline->summary);
		option_print_help(stdout, pipeline->options);
	} else if (code == 0 && settings.version) {
		printf("aite %s\n", AITE_VERSION);
	} else if (code == 0) {
		code = pipeline_run(path, &settings, err);
	}
	settings_release(&settings);
	return code;
}

int main(int argc, char **argv)
{
	static const struct program program = {
		.name = "aite-pipeline",
		.operands = "PIPELINE [ARGUMENT]...",
		.summary = "Run a pipeline file, handing every filter the same settings.",
		.details = "The file's '# options:' comment names the programs whose options it "
			   "takes.",
		.run = explain_use,
	};
	struct pipeline pipeline = {0};
	struct error err = {0};

	if (argc < 2 || argv[1][0] == '-')
		return program_main(&program, argc, argv);
	int code = pipeline_read(argv[1], &pipeline, &err);
	if (code == 0)
		code = run_with_options(argv[1], &pipeline, argc - 1, argv + 1, &err);
	pipeline_release(&pipeline);
	if (code >= 0)
		return code;
	AUTO_FREE char *name = xformat("aite %s", path_name(argv[1]));
	program_say(name, "%s", err.text);
	return (int)err.exit;
}
