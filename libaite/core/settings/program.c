#include "core/settings/program.h"

#include <errno.h>
#include <signal.h>
#include <unistd.h>

#include "core/settings/option.h"
#include "core/stream/record.h"

void program_say(const char *name, const char *format, ...)
{
	AUTO_BUF struct buf message = {0};
	va_list args;

	va_start(args, format);
	buf_vformat(&message, format, args);
	va_end(args);
	AUTO_FREE char *line = text_printable(buf_text(&message));
	fprintf(stderr, "%s: %s\n", name, line);
}

static const char *option_users(const struct program *program)
{
	return program->options ? program->options : program->name + strlen("aite-");
}

static void print_help(const struct program *program)
{
	printf("usage: %s [OPTION]...%s%s\n\n%s\n\n", program->name, program->operands ? " " : "",
	       program->operands ? program->operands : "", program->summary);
	if (program->details)
		printf("%s\n\n", program->details);
	puts("Options:");
	option_print_help(stdout, option_users(program));
}

static int dispatch(const struct program *program, const struct settings *settings,
		    struct error *err)
{
	if (settings->help) {
		print_help(program);
		return EXIT_PASSED;
	}
	if (settings->version) {
		printf("aite %s\n", AITE_VERSION);
		return EXIT_PASSED;
	}
	if (settings->operand_count && !program->operands)
		return error_set(err, EXIT_INVALID, "unexpected argument '%s'",
				 settings->operands[0]);
	return program->run(settings, err);
}

static int report(const struct program *program, struct error *err)
{
	if (err->exit == EXIT_PASSED)
		err->exit = EXIT_OUTSIDE;
	AUTO_JSON cJSON *record = record_from_error(program->name, err);
	struct error unwritable;

	program_say(program->name, "%s", err->text);
	if (program->writes_records && !isatty(STDOUT_FILENO))
		record_write(STDOUT_FILENO, record, &unwritable);
	return (int)err->exit;
}

int program_main(const struct program *program, int argc, char **argv)
{
	struct settings settings;
	struct error err = {0};

	/* A closed pipe is an error to return, so that Chrome and files are still put away. */
	signal(SIGPIPE, SIG_IGN);
	signal(SIGXFSZ, SIG_IGN);
	int code = settings_load(&settings, option_users(program), argc, argv, &err);
	if (code == 0)
		code = dispatch(program, &settings, &err);
	/* Whoever stops reading a text, as `head` does, has had what they wanted. */
	if (code == 0 && (fflush(stdout) != 0 || ferror(stdout)) && errno != EPIPE)
		code = error_system(&err, EXIT_OUTSIDE, "cannot write the output");
	settings_release(&settings);
	return code < 0 ? report(program, &err) : code;
}
