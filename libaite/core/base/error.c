#include "core/base/base.h"

#include <errno.h>

static int store(struct error *err, const char *cause, const char *format, va_list args)
	PRINTF_LIKE(3, 0);

static int store(struct error *err, const char *cause, const char *format, va_list args)
{
	AUTO_BUF struct buf message = {0};

	buf_vformat(&message, format, args);
	if (cause)
		buf_format(&message, ": %s", cause);
	AUTO_FREE char *fitting = text_shorten(buf_text(&message), sizeof(err->text) - 8);
	snprintf(err->text, sizeof(err->text), "%s", fitting);
	return -1;
}

int error_set(struct error *err, enum exit_code exit, const char *format, ...)
{
	va_list args;

	err->exit = exit;
	err->code = NULL;
	va_start(args, format);
	store(err, NULL, format, args);
	va_end(args);
	return -1;
}

int error_system(struct error *err, enum exit_code exit, const char *format, ...)
{
	va_list args;

	err->exit = exit;
	err->code = NULL;
	va_start(args, format);
	store(err, strerror(errno), format, args);
	va_end(args);
	return -1;
}

int error_prefix(struct error *err, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	store(err, err->text, format, args);
	va_end(args);
	return -1;
}
