#include "core/results/store.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>

#include "core/base/file.h"
#include "core/results/result.h"
#include "core/stream/record.h"

char *store_path(const char *folder, const char *shelf, const cJSON *result)
{
	AUTO_FREE char *key = result_key(result);
	AUTO_FREE char *name = xformat("%s/%s.json", shelf, key);

	return path_join(folder, name);
}

int store_load(const char *path, cJSON **content, struct error *err)
{
	*content = NULL;
	if (!file_exists(path))
		return 0;
	AUTO_JSON cJSON *stored = file_read_json(path, RECORD_MAX_BYTES, err);
	if (!stored)
		return -1;
	int version = json_int(stored, "version", 0);
	if (version > STORE_VERSION)
		return error_set(
			err, EXIT_INVALID,
			"%s is of version %d, from a newer aite; this one reads version %d", path,
			version, STORE_VERSION);
	if (version != STORE_VERSION)
		return error_set(err, EXIT_INVALID, "%s is damaged: it has no version", path);
	*content = json_steal(&stored);
	return 1;
}

int store_save(const char *path, cJSON *content, struct error *err)
{
	json_set_number(content, "version", STORE_VERSION);
	return file_write_json(path, content, 0666, err);
}

int store_lock(const char *path, struct error *err)
{
	AUTO_FREE char *folder = path_folder(path);

	if (folder_make(folder, 0777, err) < 0)
		return -1;
	int fd = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
	if (fd < 0)
		return error_system(err, EXIT_OUTSIDE, "cannot open '%s'", folder);
	/* Where the file system has no locks, going on without one is the best there is. */
	while (flock(fd, LOCK_EX) < 0 && errno == EINTR)
		continue;
	return fd;
}

cJSON *store_list(const char *folder, const char *ending)
{
	AUTO_FREE struct dirent **entries = NULL;
	int count = scandir(folder, &entries, NULL, alphasort);
	cJSON *paths = cJSON_CreateArray();

	for (int i = 0; i < count; i++) {
		AUTO_FREE char *path = path_join(folder, entries[i]->d_name);

		if (entries[i]->d_name[0] != '.' && text_ends(path, ending))
			cJSON_AddItemToArray(paths, cJSON_CreateString(path));
		free(entries[i]);
	}
	return paths;
}
