/* Says whether a script got weaker. */
#include "core/settings/program.h"
#include "language/guard/guard.h"
#include "language/script/script.h"

/* Returns the number of tests compared, or -1. */
static int compare_files(char *const *paths, cJSON *objections, struct error *err)
{
	AUTO_SCRIPT struct script old = {.allow_fragment = true, .allow_unnamed = true};
	AUTO_SCRIPT struct script new = {.allow_fragment = true, .allow_unnamed = true};

	if (script_parse_file(&old, paths[0]) + script_parse_file(&new, paths[1]) < 0) {
		script_print_errors(&old, stderr);
		script_print_errors(&new, stderr);
		return error_set(err, EXIT_INVALID, "a script with an error cannot be compared");
	}
	if (!json_first(old.tests))
		return error_set(err, EXIT_INVALID, "'%s' is empty: nothing to compare", paths[0]);
	guard_compare(old.tests, new.tests, objections);
	return cJSON_GetArraySize(old.tests);
}

static int guard(const struct settings *settings, struct error *err)
{
	AUTO_JSON cJSON *objections = cJSON_CreateArray();

	if (settings->operand_count < 1 || settings->operand_count > 2)
		return error_set(err, EXIT_INVALID, "name two scripts, or one git revision");
	int compared = settings->operand_count == 2
			       ? compare_files(settings->operands, objections, err)
			       : guard_compare_revisions(settings->operands[0], objections, err);
	if (compared < 0)
		return -1;
	JSON_EACH (objection, objections) {
		AUTO_FREE char *text = guard_objection_text(objection);

		puts(text);
	}
	fflush(stdout);
	program_say("aite-guard", "%d %s compared: %s", compared, compared == 1 ? "test" : "tests",
		    json_first(objections) ? "weaker, so a person must approve this change"
					   : "nothing got weaker");
	return json_first(objections) ? EXIT_FAILED : EXIT_PASSED;
}

int main(int argc, char **argv)
{
	static const struct program program = {
		.name = "aite-guard",
		.operands = "OLD NEW | REV | REV..REV | REV...REV",
		.summary = "Fail when a script got weaker, and say why.",
		.details = "Compares two scripts, or every script at a git revision with the "
			   "working tree.\nA changed action target, a renamed step and an added "
			   "check all pass.",
		.run = guard,
	};

	return program_main(&program, argc, argv);
}
