#include "core/base/base.h"

#include <unistd.h>

enum {
	READ_SIZE = 64 * 1024
};

static void reserve(struct buf *buf, size_t extra)
{
	size_t needed = buf->length + extra + 1;

	if (buf->data && needed <= buf->capacity)
		return;
	buf->capacity = needed > 2 * buf->capacity ? needed + 32 : 2 * buf->capacity;
	buf->data = xreallocarray(buf->data, buf->capacity, 1);
}

static void grew(struct buf *buf, size_t length)
{
	buf->length += length;
	buf->data[buf->length] = '\0';
}

void buf_add(struct buf *buf, const void *bytes, size_t length)
{
	reserve(buf, length);
	if (length)
		memcpy(buf->data + buf->length, bytes, length);
	grew(buf, length);
}

void buf_add_text(struct buf *buf, const char *text)
{
	buf_add(buf, text, strlen(text));
}

void buf_add_char(struct buf *buf, char c)
{
	buf_add(buf, &c, 1);
}

void buf_vformat(struct buf *buf, const char *format, va_list args)
{
	va_list again;

	va_copy(again, args);
	int length = vsnprintf(NULL, 0, format, args);
	if (length >= 0) {
		reserve(buf, length);
		vsnprintf(buf->data + buf->length, (size_t)length + 1, format, again);
		grew(buf, length);
	}
	va_end(again);
}

void buf_format(struct buf *buf, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	buf_vformat(buf, format, args);
	va_end(args);
}

ssize_t buf_read(struct buf *buf, int fd)
{
	reserve(buf, READ_SIZE);
	ssize_t got = read(fd, buf->data + buf->length, READ_SIZE);
	grew(buf, got > 0 ? got : 0);
	return got;
}

const char *buf_text(const struct buf *buf)
{
	return buf->data ? buf->data : "";
}

void buf_truncate(struct buf *buf, size_t length)
{
	if (length >= buf->length)
		return;
	buf->length = length;
	buf->data[length] = '\0';
}

void buf_drop_front(struct buf *buf, size_t length)
{
	if (length >= buf->length) {
		buf_truncate(buf, 0);
	} else if (length) {
		buf->length -= length;
		memmove(buf->data, buf->data + length, buf->length + 1);
	}
}

char *buf_detach(struct buf *buf)
{
	char *text = buf->data ? buf->data : xstrdup("");

	*buf = (struct buf){0};
	return text;
}

void buf_release(struct buf *buf)
{
	free(buf->data);
	*buf = (struct buf){0};
}
