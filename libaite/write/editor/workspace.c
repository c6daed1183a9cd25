#include "write/editor/workspace.h"

#include <sys/stat.h>

#include "core/base/encoding.h"
#include "core/base/file.h"
#include "core/base/url.h"
#include "language/script/bounds.h"

static char *path_from_uri(const char *uri)
{
	const char *path =
		text_starts(uri, "file://") ? strchr(uri + strlen("file://"), '/') : NULL;
	AUTO_FREE char *decoded = path ? url_decode(path, strlen(path)) : NULL;

	return decoded ? path_normal(decoded) : NULL;
}

char *uri_from_path(const char *path)
{
	AUTO_FREE char *copy = xstrdup(path);
	struct buf uri = {0};
	char *rest = NULL;

	buf_add_text(&uri, "file://");
	for (char *name = strtok_r(copy, "/", &rest); name; name = strtok_r(NULL, "/", &rest)) {
		AUTO_FREE char *encoded = url_encode(name);

		buf_format(&uri, "/%s", encoded);
	}
	return buf_detach(&uri);
}

struct buffer *workspace_find(const struct workspace *workspace, const char *uri)
{
	struct buffer *buffer = workspace->buffers;

	while (buffer && !text_equals(buffer->uri, uri))
		buffer = buffer->next;
	return buffer;
}

struct buffer *workspace_put(struct workspace *workspace, const char *uri, const char *text)
{
	struct buffer *buffer = workspace_find(workspace, uri);
	AUTO_FREE char *path = workspace->sealed ? NULL : path_from_uri(uri);

	if (!buffer) {
		buffer = xcalloc(1, sizeof(*buffer));
		buffer->uri = xstrdup(uri);
		buffer->next = workspace->buffers;
		workspace->buffers = buffer;
	}
	document_release(&buffer->document);
	document_read(&buffer->document, path, text);
	buffer->unchecked = true;
	return buffer;
}

void workspace_close(struct workspace *workspace, struct buffer *buffer)
{
	struct buffer **slot = &workspace->buffers;

	while (*slot != buffer)
		slot = &(*slot)->next;
	*slot = buffer->next;
	document_release(&buffer->document);
	last_run_release(&buffer->last_run);
	cJSON_Delete(buffer->findings);
	free(buffer->uri);
	free(buffer);
}

static int load(const struct workspace *workspace, const char *path, struct buf *out,
		struct error *err)
{
	AUTO_FREE char *whole = path_normal(path);
	struct stat info;

	for (const struct buffer *buffer = workspace->buffers; buffer; buffer = buffer->next) {
		if (text_equals(buffer->document.path, whole)) {
			buf_add_text(out, buffer->document.text);
			return 0;
		}
	}
	if (workspace->sealed || (stat(path, &info) == 0 && !S_ISREG(info.st_mode)))
		return error_set(err, EXIT_INVALID, "'%s' is not a plain file", path);
	return file_read(path, SCRIPT_MAX_BYTES, out, err);
}

int workspace_load(const char *path, struct buf *out, void *workspace, struct error *err)
{
	return load(workspace, path, out, err);
}

char *workspace_text(const struct workspace *workspace, const char *path)
{
	AUTO_BUF struct buf content = {0};
	struct error err;

	if (!path || load(workspace, path, &content, &err) < 0 ||
	    encoding_to_utf8(&content, &err) < 0)
		return NULL;
	return buf_detach(&content);
}
