#include "write/author/destination.h"

#include <sys/stat.h>
#include <unistd.h>

#include "core/base/file.h"
#include "language/script/script.h"

enum {
	MOST_DRAFTS = 99
};

static int check_no_link(const char *top, const char *path, struct error *err)
{
	AUTO_FREE char *parent = path_folder(path);
	struct stat info;

	if (lstat(path, &info) == 0 && S_ISLNK(info.st_mode))
		return error_set(err, EXIT_INVALID,
				 "'%s' is a link; a script is never written through one", path);
	return text_equals(path, top) ? 0 : check_no_link(top, parent, err);
}

int destination_check(const char *scripts, const char *path, struct error *err)
{
	AUTO_FREE char *top = path_normal(scripts);
	AUTO_FREE char *inside = xformat("%s/", top);
	AUTO_FREE char *normal = path_normal(path);

	if (!text_starts(normal, inside))
		return error_set(err, EXIT_INVALID,
				 "'%s' is not inside '%s', where scripts are written", path,
				 scripts);
	if (!text_ends(normal, ".aite"))
		return error_set(err, EXIT_INVALID, "'%s' does not end in .aite", path);
	if (check_no_link(top, normal, err) < 0)
		return -1;
	if (file_exists(normal))
		return error_set(
			err, EXIT_INVALID,
			"'%s' exists, and is never overwritten; see aite repair, or choose "
			"another --out",
			path);
	return 0;
}

int destination_make_folder(const char *path, struct error *err)
{
	AUTO_FREE char *folder = path_folder(path);

	if (folder_exists(folder))
		return 0;
	int made = destination_make_folder(folder, err);
	return made < 0 || folder_make(folder, 0777, err) < 0 ? -1 : made + 1;
}

void destination_unmake_folder(const char *path, int made)
{
	AUTO_FREE char *folder = path_folder(path);

	if (made > 0 && rmdir(folder) == 0)
		destination_unmake_folder(folder, made - 1);
}

/* It writes the path that was checked: in the one given, ".." could follow a link elsewhere. */
int destination_write(const char *scripts, const char *path, const char *text, struct error *err)
{
	AUTO_FREE char *normal = path_normal(path);

	if (destination_check(scripts, path, err) < 0)
		return -1;
	return file_create(normal, text, strlen(text), 0666, err);
}

/* A file that does not parse, as one with no command does not, would stop every run of its folder.
 */
char *destination_write_draft(const char *scripts, const char *path, const char *text)
{
	int stem = (int)(strlen(path) - strlen(".aite"));
	AUTO_SCRIPT struct script script = {0};
	struct error taken;

	if (script_parse(&script, path, text, strlen(text)) < 0)
		return NULL;
	for (int number = 1; number <= MOST_DRAFTS; number++) {
		char *draft = number == 1 ? xformat("%.*s.draft.aite", stem, path)
					  : xformat("%.*s.draft-%d.aite", stem, path, number);

		if (destination_write(scripts, draft, text, &taken) == 0)
			return draft;
		free(draft);
	}
	return NULL;
}
