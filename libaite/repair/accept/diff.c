#include "repair/accept/diff.h"

#include <unistd.h>

#include "core/base/file.h"
#include "core/base/spawn.h"

enum {
	DIFF_MS = 30000,
	MAX_DIFF_BYTES = 64 * 1024 * 1024,
};

static void print_lines(FILE *out, const char *text)
{
	if (!isatty(fileno(out))) {
		fputs(text, out);
		return;
	}
	for (; *text; text += *text == '\n') {
		AUTO_FREE char *line = xstrndup(text, strcspn(text, "\r\n"));
		AUTO_FREE char *printable = text_printable(line);

		fprintf(out, "%s\n", printable);
		text += strcspn(text, "\n");
	}
}

static int run_diff(FILE *out, const char *name, const char *old_file, const char *after,
		    struct error *err)
{
	const char *argv[] = {"diff", "-U2", "-L", name, "-L", name, old_file, "-", NULL};
	struct spawn spawn = {.argv = argv,
			      .extra_environment = (const char *[]){"LC_ALL=C", NULL}};
	struct spawn_output output;

	if (spawn_capture(&spawn, after, clock_ms() + DIFF_MS, MAX_DIFF_BYTES, &output, err) < 0)
		return -1;
	int outcome = output.status == 1 ? 0
					 : error_set(err, EXIT_OUTSIDE, "diff failed: %s",
						     buf_text(&output.err));
	print_lines(out, buf_text(&output.out));
	spawn_output_release(&output);
	return outcome;
}

int diff_print(FILE *out, const char *path, const char *before, const char *after,
	       struct error *err)
{
	if (text_equals(before, after))
		return 0;
	AUTO_FREE char *name = text_printable(path);
	AUTO_FREE char *folder = folder_make_temporary("aite-diff", err);
	if (!folder)
		return -1;
	AUTO_FREE char *old_file = path_join(folder, "before");
	int outcome = file_write(old_file, before, strlen(before), 0600, err);
	if (outcome == 0)
		outcome = run_diff(out, name, old_file, after, err);
	folder_remove(folder);
	return outcome;
}
