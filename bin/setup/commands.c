#include "setup/commands.h"

#include <dirent.h>

#include "core/base/file.h"
#include "core/base/spawn.h"
#include "core/settings/pipeline.h"

enum {
	HELP_TIME_MS = 10000,
	HELP_MAX_BYTES = 64 * 1024,
};

static void insert_sorted(cJSON *names, const char *name)
{
	int place = 0;

	JSON_EACH (other, names)
		place += strcmp(other->valuestring, name) < 0;
	if (!json_list_has(names, name))
		json_insert(names, place, cJSON_CreateString(name));
}

static void add_folder(cJSON *names, const char *installed, const char *prefix)
{
	AUTO_FREE char *path = path_installed(installed);
	DIR *folder = opendir(path);

	if (!folder)
		return;
	for (const struct dirent *entry; (entry = readdir(folder));) {
		if (entry->d_name[0] != '.' && text_starts(entry->d_name, prefix))
			insert_sorted(names, entry->d_name + strlen(prefix));
	}
	closedir(folder);
}

cJSON *commands_list(void)
{
	cJSON *names = cJSON_CreateArray();

	add_folder(names, "share/aite/pipelines", "");
	add_folder(names, "bin", "aite-");
	return names;
}

static char *pipeline_summary(const char *name)
{
	AUTO_FREE char *folder = path_installed("share/aite/pipelines");
	AUTO_FREE char *path = path_join(folder, name);
	struct pipeline pipeline;
	struct error absent;

	if (pipeline_read(path, &pipeline, &absent) < 0)
		return NULL;
	char *summary = xstrdup(pipeline.summary);
	pipeline_release(&pipeline);
	return summary;
}

/* --help gives the usage, an empty line, then the summary. */
static char *program_summary(const char *name)
{
	AUTO_FREE char *bin = path_installed("bin");
	AUTO_FREE char *program = xformat("%s/aite-%s", bin, name);
	struct spawn spawn = {.argv = (const char *[]){program, "--help", NULL}};
	struct spawn_output help = {0};
	struct error ignored;

	spawn_capture(&spawn, NULL, clock_ms() + HELP_TIME_MS, HELP_MAX_BYTES, &help, &ignored);
	const char *gap = strstr(buf_text(&help.out), "\n\n");
	char *summary = gap ? xstrndup(gap + 2, strcspn(gap + 2, "\n")) : xstrdup("");
	spawn_output_release(&help);
	return summary;
}

char *command_summary(const char *name)
{
	char *summary = pipeline_summary(name);

	return summary ? summary : program_summary(name);
}
