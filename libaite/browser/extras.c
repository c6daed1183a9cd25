#include "browser/extras.h"

#include "browser/agent.h"
#include "core/base/file.h"

enum {
	SOURCE_MAX_BYTES = 1024 * 1024
};

static int add_source(struct buf *source, const char *folder, const char *file, struct error *err)
{
	AUTO_FREE char *installed = path_installed(folder);
	AUTO_FREE char *path = path_join(installed, file);

	if (file_read(path, SOURCE_MAX_BYTES, source, err) < 0)
		return -1;
	buf_add_text(source, "\n;");
	return 0;
}

static int read_source(struct buf *source, const char *name, const char *library, struct error *err)
{
	AUTO_FREE char *file = xformat("%s.js", name);

	if (library && add_source(source, "share/aite", library, err) < 0)
		return -1;
	return add_source(source, "share/aite/extension/agent", file, err);
}

int extras_load(struct browser *browser, const struct tab *tab, const char *name,
		const char *library, int64_t deadline, struct error *err)
{
	AUTO_BUF struct buf source = {0};

	for (struct frame *frame = browser->frames; frame; frame = frame->next) {
		AUTO_JSON cJSON *reply = NULL;

		if (frame->tab != tab || frame->gone ||
		    agent_ask(browser, frame, json_build("{ask:'knows', name:%s}", name), deadline,
			      &reply) ||
		    json_bool(reply, "known"))
			continue;
		if (!source.length && read_source(&source, name, library, err) < 0)
			return -1;
		agent_load(browser, frame, buf_text(&source), deadline);
	}
	return 0;
}
