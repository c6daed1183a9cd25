#include "run/code/repository.h"

#include <fts.h>
#include <sys/param.h>

#include "core/base/file.h"
#include "core/base/git.h"
#include "core/base/url.h"
#include "core/results/code.h"

static void list_folder(const char *root, cJSON *paths)
{
	FTS *walk = fts_open((char *[]){(char *)root, NULL}, FTS_PHYSICAL | FTS_NOCHDIR, NULL);

	for (FTSENT *entry; walk && (entry = fts_read(walk));) {
		bool is_hidden =
			*entry->fts_name == '.' || text_equals(entry->fts_name, "node_modules");
		const char *below = entry->fts_path + strlen(root);

		if (entry->fts_level > 0 && is_hidden)
			fts_set(walk, entry, FTS_SKIP);
		else if (entry->fts_info == FTS_F)
			cJSON_AddItemToArray(paths, cJSON_CreateString(below + (*below == '/')));
	}
	if (walk)
		fts_close(walk);
}

static int by_last_name(const void *left, const void *right)
{
	const struct source_file *a = left;
	const struct source_file *b = right;

	return strcmp(path_name(a->path), path_name(b->path));
}

void repository_open(struct repository *repository, const char *root)
{
	AUTO_JSON cJSON *paths = cJSON_CreateArray();
	struct error no_repository;

	if (git_paths(
		    GIT("-C", root, "ls-files", "-z", "--cached", "--others", "--exclude-standard"),
		    paths, &no_repository) < 0)
		list_folder(root, paths);
	repository->root = xstrdup(root);
	repository->files = xcalloc(cJSON_GetArraySize(paths) + 1, sizeof(*repository->files));
	JSON_EACH (path, paths)
		repository->files[repository->count++].path = xstrdup(path->valuestring);
	qsort(repository->files, repository->count, sizeof(*repository->files), by_last_name);
}

static uint64_t digest_of(const struct repository *repository, struct source_file *file)
{
	AUTO_FREE char *text = file->digest ? NULL : code_read_file(repository->root, file->path);

	if (!text)
		return file->digest;
	file->digest = code_digest(text);
	file->line_count = 1;
	for (const char *at = text; *at; at++)
		file->line_count += *at == '\n';
	return file->digest;
}

/* The path in "webpack://app/./src/a.ts?1f2e" or "../../src/a.ts", from its last "." or "..". */
static char *plain_path(const char *name)
{
	char *decoded = url_decode(name, strcspn(name, "?"));
	AUTO_FREE char *path = decoded ? decoded : xstrdup("");
	const char *start = path;

	for (const char *at = path; (at = strstr(at, "./")); at++) {
		if (at == path || at[-1] == '/' || at[-1] == '.')
			start = at + strlen("./");
	}
	return xstrdup(start + strspn(start, "/"));
}

/* How many names the two paths end with alike. `is_all` says whether one has no more. */
static int count_shared_names(const char *a, const char *b, bool *is_all)
{
	const char *in_a = a + strlen(a);
	const char *in_b = b + strlen(b);
	int count = 0;

	for (; in_a > a && in_b > b && in_a[-1] == in_b[-1]; in_a--, in_b--)
		count += in_a[-1] == '/';
	*is_all = (in_a == a || in_a[-1] == '/') && (in_b == b || in_b[-1] == '/');
	return count + *is_all;
}

static size_t first_with_name(const struct repository *repository, const char *name)
{
	size_t low = 0;

	for (size_t high = repository->count; low < high;) {
		size_t middle = (low + high) / 2;

		if (strcmp(path_name(repository->files[middle].path), name) < 0)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

int repository_find(struct repository *repository, const char *name, const char *content,
		    cJSON *doubtful)
{
	AUTO_FREE char *path = plain_path(name);
	size_t first = first_with_name(repository, path_name(path));
	size_t end = first;
	uint64_t digest = 0;
	int best = 0;
	int found = -1;

	for (; end < repository->count; end++) {
		struct source_file *file = &repository->files[end];
		bool is_all;
		int shared = count_shared_names(file->path, path, &is_all);

		if (!shared || strstr(name, "node_modules/"))
			break;
		digest = digest || !content ? digest : code_digest(content);
		if (!digest_of(repository, file) || !(content ? file->digest == digest : is_all))
			continue;
		if (shared >= best)
			found = shared > best ? (int)end : -1;
		best = MAX(best, shared);
	}
	for (size_t i = first; found < 0 && i < end; i++)
		cJSON_AddItemToArray(doubtful, cJSON_CreateString(repository->files[i].path));
	return found;
}

void repository_release(struct repository *repository)
{
	for (size_t i = 0; i < repository->count; i++)
		free(repository->files[i].path);
	free(repository->files);
	free(repository->root);
}
