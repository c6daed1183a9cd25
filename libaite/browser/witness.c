#include "browser/witness.h"

#include "core/base/file.h"

enum {
	SOURCE_MAX_BYTES = 1 << 20
};

static const char *const parts[] = {"threads.js", "timers.js",    "messages.js", "requests.js",
				    "chores.js",  "internals.js", "roots.js"};

/* A page that already has a witness cancels the question. */
static const char OPENING[] =
	"(() => {\n'use strict';\n"
	"if (!performance.dispatchEvent(new Event('aite:asked', {cancelable: true}))) return;\n";
static const char CLOSING[] = "})();\n//# sourceURL=aite:witness\n";

static char *read_source(struct error *err)
{
	AUTO_FREE char *folder = path_installed("share/aite/extension/witness");
	AUTO_BUF struct buf source = {0};

	buf_add_text(&source, OPENING);
	for (size_t i = 0; i < COUNT_OF(parts); i++) {
		AUTO_FREE char *file = path_join(folder, parts[i]);

		if (file_read(file, SOURCE_MAX_BYTES, &source, err) < 0)
			return NULL;
	}
	buf_add_text(&source, CLOSING);
	return buf_detach(&source);
}

void witness_install(struct browser *browser, const char *session)
{
	struct error err = {0};

	if (browser->hands_off)
		return;
	AUTO_FREE char *source = read_source(&err);
	if (!source) {
		browser->lost = true;
		browser_trouble(browser, LOST, "%s", err.text);
		return;
	}
	browser_send(browser, session, "Page.addScriptToEvaluateOnNewDocument",
		     json_build("{source:%s, runImmediately:true}", source));
}
