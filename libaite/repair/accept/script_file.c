#include "repair/accept/script_file.h"

#include <iconv.h>
#include <sys/stat.h>

#include "core/base/encoding.h"
#include "core/base/file.h"
#include "language/script/bounds.h"

struct marked_encoding {
	const char *name;
	const char *mark;
	size_t mark_length;
};

/* UTF-32LE's mark starts with UTF-16LE's, so it comes first. The last row fits any file. */
static const struct marked_encoding encodings[] = {
	{"UTF-32LE", "\xff\xfe\0\0", 4}, {"UTF-32BE", "\0\0\xfe\xff", 4},
	{"UTF-16LE", "\xff\xfe", 2},     {"UTF-16BE", "\xfe\xff", 2},
	{"UTF-8", "\xef\xbb\xbf", 3},    {"UTF-8", "", 0},
};

static char *read_text(const char *path, const struct marked_encoding **encoding, struct error *err)
{
	AUTO_BUF struct buf content = {0};

	if (file_read(path, SCRIPT_MAX_BYTES, &content, err) < 0)
		return NULL;
	for (*encoding = encodings; (*encoding)->mark_length; ++*encoding) {
		if (content.length >= (*encoding)->mark_length &&
		    memcmp(content.data, (*encoding)->mark, (*encoding)->mark_length) == 0)
			break;
	}
	return encoding_to_utf8(&content, err) < 0 ? NULL : buf_detach(&content);
}

char *script_file_read(const char *path, struct error *err)
{
	const struct marked_encoding *encoding;

	return read_text(path, &encoding, err);
}

static int encode(const char *text, const struct marked_encoding *encoding, struct buf *out,
		  struct error *err)
{
	size_t left = strlen(text);
	size_t room = 4 * left;
	AUTO_FREE char *bytes = xcalloc(room + 1, 1);
	char *from = (char *)text;
	char *to = bytes;
	iconv_t converter = iconv_open(encoding->name, "UTF-8");

	if ((intptr_t)converter == -1)
		return error_system(err, EXIT_OUTSIDE, "cannot write %s", encoding->name);
	iconv(converter, &from, &left, &to, &room);
	iconv_close(converter);
	if (left > 0)
		return error_set(err, EXIT_INVALID, "the new text is not UTF-8");
	buf_add(out, encoding->mark, encoding->mark_length);
	buf_add(out, bytes, (size_t)(to - bytes));
	return 0;
}

int script_file_replace(const char *path, const char *before, const char *after, struct error *err)
{
	const struct marked_encoding *encoding;
	AUTO_FREE char *present = read_text(path, &encoding, err);
	AUTO_FREE char *real = realpath(path, NULL);
	AUTO_BUF struct buf bytes = {0};
	struct stat status;

	if (!present)
		return -1;
	if (!real || stat(real, &status) < 0)
		return error_system(err, EXIT_OUTSIDE, "cannot find %s", path);
	if (!text_equals(present, before))
		return error_set(err, EXIT_INVALID, "%s has just been edited, and is left alone",
				 path);
	if (encode(after, encoding, &bytes, err) < 0)
		return -1;
	return file_write(real, buf_text(&bytes), bytes.length, status.st_mode & 0777, err);
}
