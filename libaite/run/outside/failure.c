#include "run/outside/failure.h"

enum {
	MAX_MESSAGE_BYTES = 900
};

static PRINTF_LIKE(4, 0) void fill(const struct outside *outside, struct error *err,
				   enum exit_code exit, const char *format, va_list args)
{
	AUTO_BUF struct buf whole = {0};

	buf_vformat(&whole, format, args);
	AUTO_FREE char *masked = mask_text(outside->variables->mask, buf_text(&whole));
	AUTO_FREE char *shortened = text_shorten(masked, MAX_MESSAGE_BYTES);
	error_set(err, exit, "%s", shortened);
}

int outside_found(const struct outside *outside, struct error *err, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	fill(outside, err, EXIT_FAILED, format, args);
	va_end(args);
	return -1;
}

int outside_wrong(const struct outside *outside, struct error *err, const char *code,
		  const char *format, ...)
{
	va_list args;

	va_start(args, format);
	fill(outside, err, EXIT_INVALID, format, args);
	va_end(args);
	err->code = code;
	return -1;
}
