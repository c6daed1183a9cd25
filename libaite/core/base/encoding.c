#include "core/base/encoding.h"

#include <iconv.h>
#include <utf8proc.h>

static const struct mark {
	const char *bytes;
	size_t length;
	const char *encoding;
} marks[] = {
	{"\xEF\xBB\xBF", 3, NULL},       {"\xFF\xFE\0\0", 4, "UTF-32LE"},
	{"\0\0\xFE\xFF", 4, "UTF-32BE"}, {"\xFF\xFE", 2, "UTF-16LE"},
	{"\xFE\xFF", 2, "UTF-16BE"},
};

static int convert(struct buf *content, const char *encoding, struct error *err)
{
	iconv_t converter = iconv_open("UTF-8", encoding);
	size_t room = 2 * content->length;
	AUTO_FREE char *converted = xcalloc(room, 1);
	char *from = content->data;
	char *to = converted;
	size_t left = content->length;

	if ((intptr_t)converter == -1)
		return error_system(err, EXIT_OUTSIDE, "cannot read %s", encoding);
	size_t outcome = iconv(converter, &from, &left, &to, &room);
	iconv_close(converter);
	if (outcome == (size_t)-1)
		return error_set(err, EXIT_INVALID, "not valid %s; save it as UTF-8", encoding);
	buf_truncate(content, 0);
	buf_add(content, converted, to - converted);
	return 0;
}

static int validate(const struct buf *content, struct error *err)
{
	const uint8_t *bytes = (const uint8_t *)content->data;
	int line = 1;

	for (size_t at = 0; at < content->length;) {
		int32_t codepoint;
		ssize_t used =
			utf8proc_iterate(bytes + at, (ssize_t)(content->length - at), &codepoint);

		if (used < 1 || codepoint == 0)
			return error_set(
				err, EXIT_INVALID,
				"line %d is not UTF-8 text (byte 0x%02X); save it as UTF-8", line,
				bytes[at]);
		line += codepoint == '\n';
		at += used;
	}
	return 0;
}

int encoding_to_utf8(struct buf *content, struct error *err)
{
	for (const struct mark *mark = marks; mark < marks + COUNT_OF(marks); mark++) {
		if (content->length < mark->length ||
		    memcmp(content->data, mark->bytes, mark->length) != 0)
			continue;
		buf_drop_front(content, mark->length);
		if (mark->encoding && convert(content, mark->encoding, err) < 0)
			return -1;
		break;
	}
	return validate(content, err);
}
