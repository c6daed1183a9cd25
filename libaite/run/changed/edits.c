#include "run/changed/edits.h"

#include "core/base/file.h"
#include "core/base/git.h"
#include "core/results/code.h"

static int by_path(const void *left, const void *right)
{
	const struct edit *a = left;
	const struct edit *b = right;

	return strcmp(a->path, b->path);
}

int edits_open(struct edits *edits, const char *revision, struct error *err)
{
	AUTO_JSON cJSON *paths = cJSON_CreateArray();

	if (!(edits->root = git_line(GIT("rev-parse", "--show-toplevel"), err)) ||
	    !(edits->commit = git_resolve(revision, err)) ||
	    git_paths(GIT("-C", edits->root, "diff", "-z", "--name-only", "--no-renames",
			  "--ignore-submodules=none", edits->commit, "--"),
		      paths, err) < 0 ||
	    git_paths(GIT("-C", edits->root, "ls-files", "-z", "--others", "--exclude-standard"),
		      paths, err) < 0)
		return -1;
	edits->all = xcalloc(cJSON_GetArraySize(paths) + 1, sizeof(*edits->all));
	JSON_EACH (path, paths)
		edits->all[edits->count++].path = xstrdup(path->valuestring);
	qsort(edits->all, edits->count, sizeof(*edits->all), by_path);
	return 0;
}

struct edit *edits_find(const struct edits *edits, const char *path)
{
	return bsearch(&(struct edit){.path = (char *)path}, edits->all, edits->count,
		       sizeof(*edits->all), by_path);
}

struct edit *edits_find_named(const struct edits *edits, const char *path)
{
	char *real = realpath(path, NULL);
	AUTO_FREE char *whole = real ? real : path_normal(path);
	AUTO_FREE char *below = path_relative(edits->root, whole);

	return edits_find(edits, below);
}

/* "-12,3" or "+12". With a count of 0, the number is of the line before. */
static struct lines read_lines(const char **at)
{
	char *end;
	int start = (int)strtol(*at + strlen(" -"), &end, 10);
	int count = *end == ',' ? (int)strtol(end + 1, &end, 10) : 1;
	int first = count ? start : start + 1;

	*at = end;
	return (struct lines){first, first + count - 1};
}

static void read_hunks(struct edit *edit, const char *diff)
{
	for (const char *at = diff; (at = strstr(at, "\n@@ -"));) {
		edit->hunks =
			xreallocarray(edit->hunks, edit->hunk_count + 1, sizeof(*edit->hunks));
		at += strlen("\n@@");
		edit->hunks[edit->hunk_count].before = read_lines(&at);
		edit->hunks[edit->hunk_count++].after = read_lines(&at);
	}
}

void edit_read(const struct edits *edits, struct edit *edit)
{
	if (edit->is_read)
		return;
	AUTO_FREE char *blob = xformat("%s:%s", edits->commit, edit->path);
	AUTO_FREE char *literal = xformat(":(literal)%s", edit->path);
	AUTO_FREE char *after = code_read_file(edits->root, edit->path);
	AUTO_BUF struct buf bytes = {0};
	AUTO_BUF struct buf diff = {0};
	struct error is_new;

	edit->is_read = true;
	if (git_run(GIT("-C", edits->root, "cat-file", "blob", blob), NULL, &bytes, &is_new) < 0 ||
	    git_run(GIT("-C", edits->root, "diff", "--unified=0", "--inter-hunk-context=0",
			"--text", "--no-color", "--no-ext-diff", "--no-textconv", edits->commit,
			"--", literal),
		    NULL, &diff, &is_new) < 0)
		return;
	AUTO_FREE char *before = text_from_bytes(buf_text(&bytes), bytes.length);
	AUTO_FREE char *hunks = text_from_bytes(buf_text(&diff), diff.length);
	edit->digest_before = code_digest(before);
	edit->digest_after = after ? code_digest(after) : 0;
	read_hunks(edit, hunks);
}

void edits_release(struct edits *edits)
{
	for (size_t i = 0; i < edits->count; i++) {
		free(edits->all[i].path);
		free(edits->all[i].hunks);
	}
	free(edits->all);
	free(edits->commit);
	free(edits->root);
}
