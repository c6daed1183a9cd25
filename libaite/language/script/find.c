/* The scripts under a folder. */
#include <errno.h>
#include <fts.h>

#include "core/base/file.h"
#include "language/script/script.h"

static int by_name(const FTSENT **a, const FTSENT **b)
{
	return strcmp((*a)->fts_name, (*b)->fts_name);
}

static bool is_passed_over(const FTSENT *entry)
{
	return entry->fts_level > 0 &&
	       (entry->fts_name[0] == '.' || text_equals(entry->fts_name, "node_modules"));
}

static bool is_script(const FTSENT *entry)
{
	const char *dot = strrchr(entry->fts_name, '.');

	/* A dangling link is listed, so that it is an error rather than a test gone missing. */
	return (entry->fts_info == FTS_F || entry->fts_info == FTS_SLNONE) && dot &&
	       strcasecmp(dot, ".aite") == 0;
}

int script_find(const char *path, cJSON *paths, struct error *err)
{
	AUTO_FREE char *root = xstrdup(path);
	int outcome = 0;

	if (text_equals(path, "-") || !folder_exists(path)) {
		cJSON_AddItemToArray(paths, cJSON_CreateString(path));
		return 0;
	}
	FTS *walk = fts_open((char *[]){root, NULL}, FTS_LOGICAL, by_name);
	if (!walk)
		return error_system(err, EXIT_INVALID, "cannot read '%s'", path);
	for (FTSENT *entry; outcome == 0 && (entry = fts_read(walk));) {
		const char *found = entry->fts_path + (text_starts(entry->fts_path, "./") ? 2 : 0);

		errno = entry->fts_errno;
		if (is_passed_over(entry))
			fts_set(walk, entry, FTS_SKIP);
		else if (entry->fts_info == FTS_DNR || entry->fts_info == FTS_ERR ||
			 entry->fts_info == FTS_NS)
			outcome = error_system(err, EXIT_INVALID, "cannot read '%s'", found);
		else if (is_script(entry))
			cJSON_AddItemToArray(paths, cJSON_CreateString(found));
	}
	fts_close(walk);
	return outcome;
}

cJSON *script_find_all(char *const *operands, struct error *err)
{
	AUTO_JSON cJSON *paths = cJSON_CreateArray();

	for (char *const *operand = operands; *operand; operand++) {
		if (script_find(*operand, paths, err) < 0)
			return NULL;
	}
	if (json_first(paths))
		return json_steal(&paths);
	if (*operands)
		error_set(err, EXIT_INVALID, "there is no script under '%s'", *operands);
	else
		error_set(err, EXIT_INVALID, "name a script or a folder");
	return NULL;
}
