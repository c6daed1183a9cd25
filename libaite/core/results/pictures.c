#include "core/results/pictures.h"

#include <unistd.h>

#include "core/base/file.h"
#include "core/results/store.h"

enum {
	MAX_PICTURE_BYTES = 256 * 1024 * 1024
};

struct gathering {
	const cJSON *result;
	const char *folder;
	const char *moved_to;
	const char *results;
	struct error *err;
	int outcome;
};

const char *picture_ending(const char *path)
{
	if (!text_ends(path, ".png") && !text_ends(path, SNAPSHOTS_ENDING))
		return NULL;
	size_t before = path_name(path) - path;
	if (before < strlen("shots/"))
		return NULL;
	const char *ending = path + before - strlen("shots/");
	return text_starts(ending, "shots/") && (ending == path || ending[-1] == '/') ? ending
										      : NULL;
}

static char *find_in(const char *folder, const char *ending)
{
	char *path = folder && ending ? path_join(folder, ending) : NULL;

	if (path && file_exists(path))
		return path;
	free(path);
	return NULL;
}

char *picture_find(const cJSON *result, const char *path, const char *moved_to, const char *results)
{
	const char *ending = picture_ending(path);
	char *found = find_in(moved_to, ending);

	if (found)
		return found;
	if ((text_ends(path, ".png") || ending) && file_exists(path))
		return xstrdup(path);
	AUTO_FREE char *beside = path_join(results, path_name(json_text(result, "dir")));
	return find_in(beside, ending);
}

static int copy_picture(const char *from, const char *to, struct error *err)
{
	AUTO_FREE char *folder = path_folder(to);
	AUTO_BUF struct buf bytes = {0};

	if (folder_make(folder, 0777, err) < 0)
		return -1;
	if (file_exists(to) || link(from, to) == 0)
		return 0;
	if (file_read(from, MAX_PICTURE_BYTES, &bytes, err) < 0)
		return -1;
	return file_write(to, bytes.data, bytes.length, 0666, err);
}

/* Runs number their pictures alike, so a gathered one's name starts with its run. */
static void gather(struct gathering *gathering, cJSON *owner, const char *key)
{
	const char *path = json_string(owner, key);

	if (!path || gathering->outcome < 0)
		return;
	AUTO_FREE char *found =
		picture_find(gathering->result, path, gathering->moved_to, gathering->results);
	if (!found)
		return;
	AUTO_FREE char *run = path_safe_name(json_text(gathering->result, "run"));
	AUTO_FREE char *prefix = xformat("%s-", run);
	const char *name = path_name(path);
	AUTO_FREE char *copy = xformat("%s/shots/%s%s", gathering->folder,
				       text_starts(name, prefix) ? "" : prefix, name);
	gathering->outcome = copy_picture(found, copy, gathering->err);
	if (gathering->outcome == 0)
		json_set_string(owner, key, copy);
}

static void gather_failure(struct gathering *gathering, cJSON *failure)
{
	gather(gathering, failure, "shot");
	gather(gathering, failure, "outlined");
	gather(gathering, failure, "crop");
	JSON_EACH (picture, json_get(failure, "compared"))
		gather(gathering, picture, "path");
}

static void gather_steps(struct gathering *gathering, const cJSON *trace)
{
	JSON_EACH (step, json_get(trace, "steps")) {
		gather(gathering, step, "shot");
		JSON_EACH (command, json_get(step, "commands"))
			gather(gathering, command, "shot");
	}
}

int pictures_gather_green(cJSON *result, const char *results, struct error *err)
{
	const cJSON *green = json_get(result, "green");
	struct gathering gathering = {green, json_text(result, "dir"), NULL, results, err, 0};

	if (folder_exists(gathering.folder))
		gather_steps(&gathering, green);
	return gathering.outcome;
}

int pictures_gather(cJSON *result, const char *folder, const char *moved_to, const char *results,
		    struct error *err)
{
	struct gathering gathering = {result, folder, moved_to, results, err, 0};

	gather(&gathering, result, "shot");
	gather_failure(&gathering, json_get(result, "failure"));
	gather(&gathering, json_get(result, "snapshots"), "path");
	JSON_EACH (failure, json_get(result, "earlier")) {
		gather_failure(&gathering, failure);
		gather_steps(&gathering, json_get(failure, "course"));
		gather(&gathering, json_get(json_get(failure, "course"), "snapshots"), "path");
	}
	gather_steps(&gathering, result);
	gather_steps(&gathering, json_get(result, "green"));
	JSON_EACH (shot, json_get(result, "shots"))
		gather(&gathering, shot, "path");
	json_set_string(result, "dir", folder);
	return gathering.outcome;
}
