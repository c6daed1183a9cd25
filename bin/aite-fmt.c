/* Rewrites scripts in one layout. */
#include <sys/stat.h>
#include <unistd.h>

#include "core/base/encoding.h"
#include "core/base/file.h"
#include "core/settings/program.h"
#include "language/script/bounds.h"
#include "language/script/format.h"
#include "language/script/script.h"

/* Through a link, and with the mode that the file has. */
static int rewrite(const char *path, const char *text, struct error *err)
{
	AUTO_FREE char *real = realpath(path, NULL);
	struct stat info;

	if (!real || stat(real, &info) < 0 || access(real, W_OK) < 0)
		return error_system(err, EXIT_OUTSIDE, "cannot write '%s'", path);
	umask(0);
	return file_write(real, text, strlen(text), info.st_mode & 0777, err);
}

static bool parses(const char *path, const struct buf *saved)
{
	AUTO_SCRIPT struct script script = {.allow_fragment = true, .allow_unnamed = true};
	int outcome = script_parse(&script, path, buf_text(saved), saved->length);

	script_print_errors(&script, stderr);
	return outcome == 0;
}

/* Returns the exit code that this file calls for, or -1. */
static int format_file(const char *path, bool check, struct error *err)
{
	bool piped = text_equals(path, "-");
	AUTO_BUF struct buf saved = {0};
	AUTO_BUF struct buf text = {0};

	if ((piped ? fd_read_all(STDIN_FILENO, SCRIPT_MAX_BYTES, &saved, err)
		   : file_read(path, SCRIPT_MAX_BYTES, &saved, err)) < 0)
		return -1;
	if (!parses(path, &saved))
		return EXIT_INVALID;
	buf_add(&text, buf_text(&saved), saved.length);
	if (encoding_to_utf8(&text, err) < 0)
		return -1;
	AUTO_FREE char *formatted = script_format(buf_text(&text));
	AUTO_FREE char *name = text_printable(path);
	if (piped && !check) {
		fputs(formatted, stdout);
	} else if (!text_equals(formatted, buf_text(&saved))) {
		puts(name);
		return check ? EXIT_FAILED : rewrite(path, formatted, err);
	}
	return EXIT_PASSED;
}

static int format(const struct settings *settings, struct error *err)
{
	AUTO_JSON cJSON *paths = script_find_all(settings->operands, err);
	int worst = EXIT_PASSED;

	if (!paths)
		return -1;
	JSON_EACH (path, paths) {
		int code =
			format_file(path->valuestring, settings_flag(settings, SETTING_CHECK), err);

		if (code < 0)
			return -1;
		worst = code > worst ? code : worst;
	}
	return worst;
}

int main(int argc, char **argv)
{
	static const struct program program = {
		.name = "aite-fmt",
		.operands = "FILE|FOLDER|-...",
		.summary = "Rewrite scripts in one layout.",
		.details = "Prints the name of each file that it changes; - goes from stdin to "
			   "stdout.\nComments stay. A script with an error is left alone.",
		.run = format,
	};

	return program_main(&program, argc, argv);
}
