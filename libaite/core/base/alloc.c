#include "core/base/base.h"

#include <stdarg.h>
#include <unistd.h>

static void *must_have(void *memory)
{
	if (memory)
		return memory;
	fputs("aite: out of memory\n", stderr);
	abort();
}

void *xcalloc(size_t count, size_t size)
{
	return must_have(calloc(count ? count : 1, size ? size : 1));
}

void *xreallocarray(void *items, size_t count, size_t size)
{
	size_t bytes;

	if (__builtin_mul_overflow(count ? count : 1, size, &bytes))
		return must_have(NULL);
	return must_have(realloc(items, bytes));
}

char *xstrdup(const char *text)
{
	return must_have(strdup(text));
}

char *xstrndup(const char *text, size_t length)
{
	return must_have(strndup(text, length));
}

char *xformat(const char *format, ...)
{
	va_list args;
	char *text = NULL;

	va_start(args, format);
	int length = vasprintf(&text, format, args);
	va_end(args);
	return must_have(length < 0 ? NULL : text);
}

void replace_string(char **slot, const char *text)
{
	char *copy = text ? xstrdup(text) : NULL;

	free(*slot);
	*slot = copy;
}

void free_indirect(void *pointer_variable)
{
	free(*(void **)pointer_variable);
}

void close_indirect(int *fd)
{
	if (*fd >= 0)
		close(*fd);
	*fd = -1;
}
