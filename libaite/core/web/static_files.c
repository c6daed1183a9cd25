#include "core/web/static_files.h"

#include <sys/stat.h>

#include "core/base/file.h"

enum {
	MAX_FILE_BYTES = 256 * 1024 * 1024
};

static const struct {
	const char *endings;
	const char *type;
} media_types[] = {
	{".html .htm", "text/html"},
	{".css", "text/css"},
	{".js .mjs", "text/javascript"},
	{".txt .md .aite", "text/plain"},
	{".csv", "text/csv"},
	{".json .map", "application/json"},
	{".webmanifest", "application/manifest+json"},
	{".xml", "application/xml"},
	{".xhtml", "application/xhtml+xml"},
	{".pdf", "application/pdf"},
	{".zip", "application/zip"},
	{".wasm", "application/wasm"},
	{".svg", "image/svg+xml"},
	{".png", "image/png"},
	{".jpg .jpeg", "image/jpeg"},
	{".gif", "image/gif"},
	{".webp", "image/webp"},
	{".avif", "image/avif"},
	{".ico", "image/x-icon"},
	{".woff", "font/woff"},
	{".woff2", "font/woff2"},
	{".ttf", "font/ttf"},
	{".mp3", "audio/mpeg"},
	{".wav", "audio/wav"},
	{".mp4", "video/mp4"},
	{".webm", "video/webm"},
};

static bool is_utf8(const struct buf *content)
{
	AUTO_FREE char *valid = text_from_bytes(buf_text(content), content->length);

	return strlen(valid) == content->length && text_equals(valid, buf_text(content));
}

char *media_type(const char *file, const struct buf *content)
{
	const char *dot = strrchr(path_name(file), '.');
	AUTO_FREE char *ending = text_fold(dot ? dot : "");

	for (size_t i = 0; i < COUNT_OF(media_types); i++) {
		const char *type = media_types[i].type;

		if (text_has_word(media_types[i].endings, ending))
			return xformat("%s%s", type,
				       text_starts(type, "text/") && is_utf8(content)
					       ? "; charset=utf-8"
					       : "");
	}
	return xstrdup("application/octet-stream");
}

/* The real path, if it lies in the folder and passes through no dot file. */
static char *find_inside(const char *folder, const char *path)
{
	AUTO_FREE char *root = realpath(folder, NULL);
	AUTO_FREE char *slashed = xformat("/%s", path);

	if (!root || strstr(slashed, "/."))
		return NULL;
	AUTO_FREE char *joined = xformat("%s%s", root, slashed);
	AUTO_FREE char *real = realpath(joined, NULL);
	if (!text_starts(real, root))
		return NULL;
	const char *below = real + (text_equals(root, "/") ? 0 : strlen(root));
	if ((*below && *below != '/') || strstr(below, "/."))
		return NULL;
	return xstrdup(real);
}

/* Relative, since a target that starts with two slashes would name another host. */
static void redirect_to_slash(struct http_request *request)
{
	AUTO_FREE char *path = xstrndup(request->target, strcspn(request->target, "?"));
	AUTO_FREE char *location =
		xformat("./%s/%s", path_name(path), request->target + strlen(path));

	http_redirect(request, 301, location);
}

static void reply_with_index(struct http_request *request, const char *folder, const char *path)
{
	AUTO_FREE char *index = xformat("%s/index.html", path);

	if (text_ends(request->path, "/"))
		http_reply_file(request, folder, index);
	else
		redirect_to_slash(request);
}

void http_reply_file(struct http_request *request, const char *folder, const char *path)
{
	AUTO_FREE char *file = find_inside(folder, path);
	AUTO_BUF struct buf content = {0};
	struct error unreadable;
	struct stat info;

	if (file && folder_exists(file)) {
		reply_with_index(request, folder, path);
		return;
	}
	if (!file || stat(file, &info) < 0 || !S_ISREG(info.st_mode) ||
	    file_read(file, MAX_FILE_BYTES, &content, &unreadable) < 0) {
		http_reply_text(request, 404, "Not found\n");
		return;
	}
	AUTO_FREE char *type = media_type(file, &content);
	http_reply(request, 200, type, content.data, content.length);
}
