#include "language/guard/tree.h"

#include <unistd.h>

#include "core/base/file.h"
#include "core/base/git.h"
#include "language/script/bounds.h"

static int list_paths(struct tree *tree, struct error *err)
{
	AUTO_BUF struct buf out = {0};

	if (git_run(tree->commit
			    ? GIT("ls-tree", "-r", "-z", "--name-only", tree->commit)
			    : GIT("ls-files", "-z", "--cached", "--others", "--exclude-standard"),
		    NULL, &out, err) < 0)
		return -1;
	tree->paths = cJSON_CreateArray();
	for (size_t at = 0; at < out.length; at += strlen(out.data + at) + 1) {
		if (tree->commit || file_exists(out.data + at))
			cJSON_AddItemToArray(tree->paths, cJSON_CreateString(out.data + at));
	}
	return 0;
}

int tree_open_range(const char *range, struct tree *old, struct tree *new, struct error *err)
{
	AUTO_FREE char *top = git_line(GIT("rev-parse", "--show-toplevel"), err);
	const char *dots = strstr(range, "..");
	AUTO_FREE char *left = xstrndup(range, dots ? (size_t)(dots - range) : strlen(range));

	if (!top)
		return -1;
	if (chdir(top) < 0)
		return error_system(err, EXIT_OUTSIDE, "cannot enter '%s'", top);
	if (!(old->commit = git_resolve(left, err)))
		return -1;
	if (dots && !(new->commit = git_resolve(dots + strspn(dots, "."), err)))
		return -1;
	if (text_starts(dots, "...")) {
		AUTO_FREE char *tip = old->commit;

		if (!(old->commit = git_line(GIT("merge-base", tip, new->commit), err)))
			return -1;
	}
	return list_paths(old, err) < 0 ? -1 : list_paths(new, err);
}

/* Git follows "..", but not ".". */
static char *without_dots(const char *path)
{
	AUTO_FREE char *copy = xstrdup(path);
	struct buf out = {0};

	for (char *rest = copy; rest;) {
		const char *part = strsep(&rest, "/");

		if (*part && !text_equals(part, "."))
			buf_format(&out, "%s%s", part, rest ? "/" : "");
	}
	return buf_detach(&out);
}

int tree_read(const char *path, struct buf *out, void *arg, struct error *err)
{
	const struct tree *tree = arg;
	AUTO_BUF struct buf reply = {0};

	if (!tree->commit || *path == '/')
		return file_read(path, SCRIPT_MAX_BYTES, out, err);
	AUTO_FREE char *plain = without_dots(path);
	AUTO_FREE char *request = xformat("%s:%s\n", tree->commit, plain);
	if (git_run(GIT("cat-file", "--batch=%(objecttype)", "--follow-symlinks"), request, &reply,
		    err) < 0)
		return -1;
	if (!text_starts(buf_text(&reply), "blob\n") || strchr(path, '\n'))
		return error_set(err, EXIT_INVALID, "there is no '%s' in %.12s", path,
				 tree->commit);
	buf_add(out, reply.data + strlen("blob\n"), reply.length - strlen("blob\n\n"));
	return 0;
}

void tree_release(struct tree *tree)
{
	free(tree->commit);
	cJSON_Delete(tree->paths);
}
