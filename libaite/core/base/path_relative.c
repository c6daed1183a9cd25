/* Relating paths by their spelling alone: neither needs to exist. */
#include "core/base/file.h"

char *path_normal(const char *path)
{
	AUTO_FREE char *absolute = path_absolute(path);
	struct buf out = {0};
	char *rest = absolute;

	for (const char *part; (part = strsep(&rest, "/"));) {
		if (text_equals(part, "..") && out.length)
			buf_truncate(&out, strrchr(out.data, '/') - out.data);
		else if (*part && !text_has_word(". ..", part))
			buf_format(&out, "/%s", part);
	}
	if (!out.length)
		buf_add_char(&out, '/');
	return buf_detach(&out);
}

static char *with_final_slash(const char *path)
{
	AUTO_FREE char *normal = path_normal(path);

	return xformat("%s%s", normal, normal[1] ? "/" : "");
}

char *path_relative(const char *folder, const char *path)
{
	AUTO_FREE char *from = with_final_slash(folder);
	AUTO_FREE char *to = with_final_slash(path);
	struct buf out = {0};
	size_t shared = 0;

	for (size_t i = 0; from[i] && from[i] == to[i]; i++) {
		if (from[i] == '/')
			shared = i + 1;
	}
	for (const char *at = from + shared; (at = strchr(at, '/')); at++)
		buf_add_text(&out, "../");
	buf_add_text(&out, to + shared);
	if (!out.length)
		return xstrdup(".");
	buf_truncate(&out, out.length - 1);
	return buf_detach(&out);
}
