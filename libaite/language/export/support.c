/* flow-support/: fixed TypeScript, and a copy of the page agent's rules for finding elements. */
#include <dirent.h>

#include "core/base/file.h"
#include "language/export/export.h"

enum {
	MAX_SOURCE_BYTES = 1024 * 1024
};

/* The parts of extension/agent that page-agent.ts.in needs. */
static const char *const agent_files[] = {"builtin",  "tree",  "census", "clips", "room", "visible",
					  "stacking", "cover", "text",   "role",  "name", "label",
					  "match",    "scope", "state",  "value", "find"};

static int read_installed(const char *folder, const char *name, struct buf *out, struct error *err)
{
	AUTO_FREE char *relative = xformat("share/aite/%s/%s", folder, name);
	AUTO_FREE char *path = path_installed(relative);

	return file_read(path, MAX_SOURCE_BYTES, out, err);
}

static int write_support(const char *folder, const char *name, const struct buf *text,
			 struct error *err)
{
	AUTO_FREE char *path = xformat("%s/flow-support/%s", folder, name);

	return file_write(path, text->data, text->length, 0666, err);
}

static int write_agent(const char *folder, struct error *err)
{
	static const char mark[] = "@AGENT@";
	AUTO_BUF struct buf frame = {0};
	AUTO_BUF struct buf text = {0};

	if (read_installed("share/export", "page-agent.ts.in", &frame, err) < 0)
		return -1;
	const char *hole = strstr(buf_text(&frame), mark);
	if (!hole)
		return error_set(err, EXIT_OUTSIDE, "page-agent.ts.in is damaged");
	buf_add(&text, frame.data, hole - frame.data);
	for (size_t i = 0; i < COUNT_OF(agent_files); i++) {
		AUTO_FREE char *name = xformat("%s.js", agent_files[i]);

		if (read_installed("extension/agent", name, &text, err) < 0)
			return -1;
		buf_add_char(&text, '\n');
	}
	buf_add_text(&text, hole + strlen(mark));
	return write_support(folder, "page-agent.ts", &text, err);
}

int export_support(const char *folder, struct error *err)
{
	AUTO_FREE char *source = path_installed("share/aite/share/export/flow-support");
	DIR *listing = opendir(source);
	int outcome = 0;

	if (!listing)
		return error_system(err, EXIT_OUTSIDE, "cannot read '%s'", source);
	for (const struct dirent *entry; outcome == 0 && (entry = readdir(listing));) {
		AUTO_BUF struct buf text = {0};

		if (text_ends(entry->d_name, ".ts") &&
		    (read_installed("share/export/flow-support", entry->d_name, &text, err) < 0 ||
		     write_support(folder, entry->d_name, &text, err) < 0))
			outcome = -1;
	}
	closedir(listing);
	return outcome < 0 ? -1 : write_agent(folder, err);
}
