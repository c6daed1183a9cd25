/* The one growable buffer. It starts as {0}, may hold any bytes, and is kept NUL-terminated. */
#pragma once

#include <stdarg.h>
#include <stddef.h>
#include <sys/types.h>

#include "core/base/alloc.h"

struct buf {
	char *data; /* NULL until something is added: read it with buf_text() */
	size_t length;
	size_t capacity;
};

#define AUTO_BUF __attribute__((cleanup(buf_release)))

void buf_add(struct buf *buf, const void *bytes, size_t length);
void buf_add_text(struct buf *buf, const char *text);
void buf_add_char(struct buf *buf, char c);
void buf_format(struct buf *buf, const char *format, ...) PRINTF_LIKE(2, 3);
void buf_vformat(struct buf *buf, const char *format, va_list args) PRINTF_LIKE(2, 0);
/* Appends the result of one read(2), and returns what read returned. */
ssize_t buf_read(struct buf *buf, int fd);

const char *buf_text(const struct buf *buf);
void buf_truncate(struct buf *buf, size_t length);
void buf_drop_front(struct buf *buf, size_t length);
/* Hands the text to the caller and leaves the buffer empty. Never NULL. */
char *buf_detach(struct buf *buf);
void buf_release(struct buf *buf);
