#include "language/script/offset.h"

enum {
	MOST_PIXELS = 1000000
};

/* Returns what follows the length, or NULL if there is none. */
static const char *read_length(const char *text, enum offset_kind kind, double *length)
{
	const char *digits = text + strspn(text, kind == OFFSET_MOVE ? " +-" : " ");
	char *end = NULL;

	*length = strtod(text, &end);
	if (end == text || end != digits + strspn(digits, "0123456789.") || *length > MOST_PIXELS ||
	    *length < -MOST_PIXELS)
		return NULL;
	if (*end == '%' && kind == OFFSET_ON_TARGET)
		return *length <= 100 ? end + 1 : NULL;
	return text_starts(end, "px") ? end + 2 : end;
}

int offset_parse(const char *text, enum offset_kind kind, struct offset *offset, struct error *err)
{
	const char *rest = read_length(text, kind, &offset->x);

	rest = rest && *rest == ',' ? read_length(rest + 1, kind, &offset->y) : NULL;
	if (rest && !*rest)
		return 0;
	return error_set(err, EXIT_INVALID, "%s",
			 kind == OFFSET_MOVE
				 ? "'by:' takes pixels across and down, such as by:120,-40"
				 : "'at:' takes a point from the top left corner, such as at:10,20 "
				   "or at:50%,90%");
}
