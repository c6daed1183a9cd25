/* `aite help`, `aite --version`, and the answer to a command that does not exist. */
#include "core/base/file.h"
#include "core/base/nearest.h"
#include "core/base/spawn.h"
#include "core/settings/program.h"
#include "setup/commands.h"

struct group {
	const char *title;
	const char *names; /* NULL takes every command that is left */
};

/* Only an order for reading: what is listed is what is installed. */
static const struct group groups[] = {
	{"Start here", "demo init run doctor help"},
	{"Write scripts", "open look try undo save close record fmt lsp mcp export"},
	{"Debug a test", "debug step continue"},
	{"Write with a model", "do assert author explore repair model ask"},
	{"Keep a suite honest", "check coverage mutate guard accept confirm"},
	{"Run at scale", "browser session parallel nightly escalate file gitlab gitea github"},
	{"Filters, for your own pipelines",
	 "parse select exec shot verdict diagnose lock report tally locate pipeline"},
	{"Other commands", NULL},
};

static const struct group *group_of(const char *name)
{
	const struct group *group = groups;

	while (group->names && !text_has_word(group->names, name))
		group++;
	return group;
}

static void print_group(const struct group *group, const cJSON *commands)
{
	int printed = 0;

	JSON_EACH (command, commands) {
		if (group_of(command->valuestring) != group)
			continue;
		AUTO_FREE char *summary = command_summary(command->valuestring);
		if (!printed++)
			printf("\n%s:\n", group->title);
		printf("  %-10s  %s\n", command->valuestring, summary);
	}
}

static int print_overview(const cJSON *commands)
{
	puts("usage: aite COMMAND [OPTION]... [ARGUMENT]...\n\n"
	     "Test web apps with small scripts that drive a real Chrome.\n\n"
	     "'aite help COMMAND' lists a command's options. A setting comes from its flag,\n"
	     "then its AITE_* variable, then aite.config.json.");
	for (size_t at = 0; at < COUNT_OF(groups); at++)
		print_group(&groups[at], commands);
	puts("\nExit codes:\n"
	     "  0  passed\n"
	     "  1  a test failed\n"
	     "  2  the script, config or options are wrong\n"
	     "  3  Chrome, the extension or an outside service could not be reached, or died");
	return EXIT_PASSED;
}

static int print_names(const cJSON *commands)
{
	JSON_EACH (command, commands)
		puts(command->valuestring);
	return EXIT_PASSED;
}

static int refuse(const char *name, const cJSON *commands)
{
	struct nearest nearest = {.word = name};

	JSON_EACH (command, commands)
		nearest_offer(&nearest, command->valuestring);
	if (text_ends(name, ".aite") || folder_exists(name))
		program_say("aite", "'%s' is not a command; did you mean 'aite run %s'?", name,
			    name);
	else if (name[0] == '-')
		program_say("aite", "name a command before '%s'; 'aite help' lists them", name);
	else if (nearest.best)
		program_say("aite", "unknown command '%s'; did you mean '%s'?", name, nearest.best);
	else
		program_say("aite", "unknown command '%s'; 'aite help' lists them", name);
	return EXIT_INVALID;
}

static int explain(const char *name, struct error *err)
{
	AUTO_FREE char *wrapper = path_installed("bin/aite");
	struct spawn spawn = {.argv = (const char *[]){wrapper, name, "--help", NULL}};
	pid_t pid = spawn_start(&spawn, err);

	return pid < 0 ? -1 : spawn_wait(pid);
}

static int help(const struct settings *settings, struct error *err)
{
	AUTO_JSON cJSON *commands = commands_list();

	if (settings_text(settings, SETTING_UNKNOWN))
		return refuse(settings_text(settings, SETTING_UNKNOWN), commands);
	if (settings_flag(settings, SETTING_LIST))
		return print_names(commands);
	return settings->operand_count ? explain(settings->operands[0], err)
				       : print_overview(commands);
}

int main(int argc, char **argv)
{
	static const struct program program = {
		.name = "aite-help",
		.operands = "[COMMAND]",
		.summary = "List the commands, or explain one.",
		.run = help,
	};

	/* Help must come even where the config file is broken, so settings count as resolved. */
	setenv("AITE_SETTINGS", "{}", 1);
	return program_main(&program, argc, argv);
}
