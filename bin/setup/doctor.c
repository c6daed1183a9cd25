#include "setup/doctor.h"

#include <sys/param.h>

static void print_finding(const char *mark, const char *subject, const char *text)
{
	AUTO_FREE char *printable = text_printable(text);

	printf("%-8s%-11s%s\n", mark, subject, printable);
	fflush(stdout);
}

PRINTF_LIKE(3, 0)
static void print_formatted(const char *mark, const char *subject, const char *format, va_list args)
{
	AUTO_BUF struct buf text = {0};

	buf_vformat(&text, format, args);
	print_finding(mark, subject, buf_text(&text));
}

void doctor_good(const char *subject, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	print_formatted("ok", subject, format, args);
	va_end(args);
}

void doctor_absent(const char *subject, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	print_formatted("-", subject, format, args);
	va_end(args);
}

void doctor_advice(const char *text)
{
	print_finding("", "  advice:", text);
}

void doctor_problem(struct doctor *doctor, const char *subject, const struct error *err,
		    const char *mend)
{
	doctor->problems++;
	doctor->exit = MAX(doctor->exit, MAX(err->exit, EXIT_INVALID));
	print_finding("PROBLEM", subject, err->text);
	if (mend)
		print_finding("", "  to mend:", mend);
}
