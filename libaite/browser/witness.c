#include "browser/witness.h"

#include "core/base/file.h"

enum {
	SOURCE_MAX_BYTES = 1 << 20
};

static const char *const parts[] = {"natives.js",  "time.js",     "threads.js",   "works.js",
				    "timers.js",   "jumps.js",    "listeners.js", "requests.js",
				    "messages.js", "platform.js", "chores.js"};
static const char *const page_parts[] = {"document.js", "internals.js", "roots.js", "kindred.js"};

/* A page that already has a witness cancels the question. */
static const char OPENING[] =
	"(() => {\n'use strict';\n"
	"if (!performance.dispatchEvent(new Event('aite:asked', {cancelable: true}))) return;\n";
/* In a frame whose sandbox allows no script no callback runs, and there is no work to follow. */
static const char UNLESS_SANDBOXED[] =
	"{\nlet runs = false;\nconst probe = new EventTarget();\n"
	"probe.addEventListener('probe', () => (runs = true));\n"
	"probe.dispatchEvent(new Event('probe'));\nif (!runs) return;\n}\n";
static const char CLOSING[] = "})();\n//# sourceURL=aite:witness\n";

static int add_parts(struct buf *source, const char *const *names, size_t count, struct error *err)
{
	AUTO_FREE char *folder = path_installed("share/aite/extension/witness");

	for (size_t i = 0; i < count; i++) {
		AUTO_FREE char *file = path_join(folder, names[i]);

		if (file_read(file, SOURCE_MAX_BYTES, source, err) < 0)
			return -1;
	}
	return 0;
}

static char *source_of(struct browser *browser, bool for_worker, const char *last_words)
{
	AUTO_BUF struct buf source = {0};
	struct error err = {0};

	if (browser->hands_off)
		return NULL;
	buf_format(&source, "%s%s", OPENING, for_worker ? "" : UNLESS_SANDBOXED);
	if (add_parts(&source, parts, COUNT_OF(parts), &err) < 0 ||
	    add_parts(&source, page_parts, for_worker ? 0 : COUNT_OF(page_parts), &err) < 0) {
		browser->lost = true;
		browser_trouble(browser, LOST, "%s", err.text);
		return NULL;
	}
	buf_format(&source, "%s%s", last_words, CLOSING);
	return buf_detach(&source);
}

char *witness_for_page(struct browser *browser)
{
	return source_of(browser, false, "");
}

char *witness_for_worker(struct browser *browser, const cJSON *question)
{
	AUTO_FREE char *text = question ? json_print(question) : NULL;
	AUTO_FREE char *asking =
		text ? xformat("answers.%s(%s);\n", json_text(question, "ask"), text) : NULL;

	return source_of(browser, true, asking ? asking : "");
}

char *witness_asking(const cJSON *question)
{
	AUTO_FREE char *text = json_print(question);
	struct buf script = {0};

	buf_add_text(&script, "performance.dispatchEvent(new CustomEvent('aite:asked', {detail: ");
	json_quote(&script, text);
	buf_add_text(&script, "}))");
	return buf_detach(&script);
}

char *witness_awaiting(const cJSON *question)
{
	AUTO_FREE char *asking = witness_asking(question);

	return xformat("new Promise((resolve) => {\n"
		       "  const hear = ({detail}) => resolve(JSON.parse(detail));\n"
		       "  performance.addEventListener('aite:done', hear, {once: true});\n"
		       "  %s;\n"
		       "})",
		       asking);
}
