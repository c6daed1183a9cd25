#include "core/results/runs.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include "core/base/file.h"
#include "core/base/platform.h"
#include "core/results/store.h"

struct dated_run {
	const char *folder;
	int64_t written_ns;
};

static int newest_first(const void *left, const void *right)
{
	const struct dated_run *a = left;
	const struct dated_run *b = right;

	if (a->written_ns != b->written_ns)
		return a->written_ns < b->written_ns ? 1 : -1;
	return strcmp(b->folder, a->folder);
}

cJSON *runs_list(const char *results)
{
	AUTO_JSON cJSON *entries = store_list(results, "");
	AUTO_FREE struct dated_run *runs =
		xcalloc((size_t)cJSON_GetArraySize(entries) + 1, sizeof(*runs));
	cJSON *folders = cJSON_CreateArray();
	size_t count = 0;

	JSON_EACH (entry, entries) {
		AUTO_FREE char *records = path_join(entry->valuestring, RUN_RECORDS);
		struct stat info;

		if (stat(records, &info) < 0)
			continue;
		struct timespec saved = platform_modified(&info);
		runs[count++] = (struct dated_run){entry->valuestring,
						   saved.tv_sec * 1000000000 + saved.tv_nsec};
	}
	qsort(runs, count, sizeof(*runs), newest_first);
	for (size_t i = 0; i < count; i++)
		cJSON_AddItemToArray(folders, cJSON_CreateString(runs[i].folder));
	return folders;
}

static bool holds(const char *folder, const char *name)
{
	AUTO_FREE char *path = path_join(folder, name);

	return file_exists(path);
}

static char *find_newest(const char *results, struct error *err)
{
	AUTO_JSON cJSON *folders = runs_list(results);

	JSON_EACH (folder, folders) {
		if (holds(folder->valuestring, "run.json"))
			return xstrdup(folder->valuestring);
	}
	error_set(err, EXIT_INVALID, "there is no run under '%s'; `aite run` makes one", results);
	return NULL;
}

char *runs_find(const char *results, const char *name, struct error *err)
{
	if (!name)
		return find_newest(results, err);
	AUTO_FREE char *by_id = path_join(results, name);
	AUTO_FREE char *by_file = path_folder(name);

	if (holds(name, RUN_RECORDS))
		return xstrndup(name, strlen(name) - (text_ends(name, "/") && name[1]));
	if (holds(by_id, RUN_RECORDS))
		return xstrdup(by_id);
	if (file_exists(name) && holds(by_file, RUN_RECORDS))
		return xstrdup(by_file);
	error_set(err, EXIT_INVALID, "'%s' is neither a run's folder nor a run under '%s'", name,
		  results);
	return NULL;
}

int runs_each_record(const char *folder, record_handler *handle, void *arg, struct error *err)
{
	AUTO_FREE char *path = path_join(folder, RUN_RECORDS);
	AUTO_CLOSE int fd = open(path, O_RDONLY | O_CLOEXEC);
	struct record_reader reader = {.fd = fd};
	int outcome = 1;

	if (fd < 0)
		return error_system(err, EXIT_INVALID, "cannot read '%s'", path);
	while (outcome > 0) {
		AUTO_JSON cJSON *record = NULL;

		outcome = record_read(&reader, &record, err);
		if (outcome < 0)
			error_prefix(err, "%s", path);
		else if (outcome > 0 && handle(record, arg, err) < 0)
			outcome = -1;
	}
	record_reader_release(&reader);
	return outcome;
}

/* A folder of someone else's, or a run that was renamed to be kept, may have such a file too. */
static bool is_own_run(const char *folder, int records)
{
	AUTO_FREE char *mention = xformat("\"run\":\"%s\"", path_name(folder));
	AUTO_BUF struct buf start = {0};

	buf_read(&start, records);
	return text_starts(path_name(folder), MERGED_PREFIX) || strstr(buf_text(&start), mention);
}

static void remove_unless_in_use(const char *folder)
{
	AUTO_FREE char *path = path_join(folder, RUN_RECORDS);
	AUTO_CLOSE int fd = open(path, O_RDONLY | O_CLOEXEC);

	if (fd >= 0 && is_own_run(folder, fd) &&
	    (flock(fd, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK))
		folder_remove(folder);
}

void runs_prune(const char *results, int64_t keep)
{
	AUTO_JSON cJSON *folders = runs_list(results);

	JSON_EACH (folder, folders) {
		if (keep-- <= 0)
			remove_unless_in_use(folder->valuestring);
	}
}
