#include "run/suite/run.h"

#include <sys/time.h>
#include <time.h>
#include <unistd.h>

#include "core/base/file.h"
#include "core/base/git.h"

/* Sorts by time, and differs between two runs that start together. */
static char *new_run_id(void)
{
	AUTO_FREE char *random = text_random(4);
	struct timeval now;
	struct tm parts;
	char stamp[32];

	gettimeofday(&now, NULL);
	strftime(stamp, sizeof(stamp), "%Y%m%d-%H%M%S", gmtime_r(&now.tv_sec, &parts));
	return xformat("%s-%03d%s", stamp, (int)(now.tv_usec / 1000), random);
}

/* The top of the git repository that holds this folder, or NULL. */
static char *repository_root(void)
{
	char *folder = realpath(".", NULL);

	for (char *slash; folder && (slash = strrchr(folder, '/')); *slash = '\0') {
		AUTO_FREE char *mark = path_join(folder, ".git");

		if (access(mark, F_OK) == 0)
			return folder;
	}
	free(folder);
	return NULL;
}

cJSON *run_begin(const struct settings *settings, struct error *err)
{
	struct error no_commit;
	AUTO_FREE char *id = new_run_id();
	AUTO_FREE char *folder = path_join(settings_text(settings, SETTING_RESULTS), id);
	AUTO_FREE char *repository = repository_root();
	AUTO_FREE char *here = realpath(".", NULL);
	AUTO_FREE char *commit = repository ? git_resolve("", &no_commit) : NULL;
	const char *root = repository ? repository : here ? here : "/";
	const char *project = settings_text(settings, SETTING_PROJECT);

	if (folder_make(folder, 0777, err) < 0)
		return NULL;
	return json_build("{run:%s, dir:%s, project:%s, root:%s, commit:%s}", id, folder,
			  project ? project : path_name(root), root,
			  commit ? commit : getenv("CI_COMMIT_SHA"));
}
