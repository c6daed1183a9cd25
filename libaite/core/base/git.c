#include "core/base/git.h"

#include "core/base/spawn.h"

enum {
	GIT_TIMEOUT_MS = 60000,
	GIT_MAX_BYTES = 256 * 1024 * 1024,
};

int git_run(const char *const *argv, const char *input, struct buf *out, struct error *err)
{
	struct spawn spawn = {.argv = argv};
	struct spawn_output output = {0};
	int outcome = spawn_capture(&spawn, input, clock_ms() + GIT_TIMEOUT_MS, GIT_MAX_BYTES,
				    &output, err);
	const char *complaint = buf_text(&output.err);

	if (outcome == 0 && (output.status || output.timed_out || output.too_long))
		outcome = error_set(err, EXIT_INVALID, "git %s failed: %.*s",
				    argv[text_equals(argv[1], "-C") ? 3 : 1],
				    (int)strcspn(complaint, "\n"), complaint);
	buf_add(out, buf_text(&output.out), output.out.length);
	spawn_output_release(&output);
	return outcome;
}

char *git_line(const char *const *argv, struct error *err)
{
	AUTO_BUF struct buf out = {0};

	if (git_run(argv, NULL, &out, err) < 0)
		return NULL;
	return xstrndup(buf_text(&out), out.length - text_ends(buf_text(&out), "\n"));
}

int git_paths(const char *const *argv, cJSON *paths, struct error *err)
{
	AUTO_BUF struct buf out = {0};

	if (git_run(argv, NULL, &out, err) < 0)
		return -1;
	for (size_t at = 0; at < out.length; at += strlen(out.data + at) + 1)
		cJSON_AddItemToArray(paths, cJSON_CreateString(out.data + at));
	return 0;
}

char *git_resolve(const char *revision, struct error *err)
{
	AUTO_FREE char *name = xformat("%s^{commit}", *revision ? revision : "HEAD");
	char *commit = git_line(GIT("rev-parse", "--verify", "--end-of-options", name), err);

	if (!commit)
		error_set(err, EXIT_INVALID, "'%s' is not a revision of this repository", revision);
	return commit;
}
