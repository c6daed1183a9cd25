/* V8's own count of the code that has run. It is read once, at the end of a test. */
#include "browser/chrome/chrome.h"

void chrome_count_code(struct browser *browser, const char *session)
{
	if (!browser->script_texts)
		return;
	browser_send(browser, session, "Profiler.enable", NULL);
	/* Without counts V8 tells of a function only once, and without blocks it never optimises.
	 */
	browser_send(browser, session, "Profiler.startPreciseCoverage",
		     json_build("{callCount:true, detailed:true}"));
}

void chrome_list_scripts(struct browser *browser, const char *session)
{
	if (!browser->script_texts)
		return;
	browser_send(browser, session, "Debugger.enable", json_build("{maxScriptsCacheSize:0}"));
	browser_send(browser, session, "Debugger.setBreakpointsActive",
		     json_build("{active:false}"));
}

static cJSON *page_sessions(const struct browser *browser)
{
	cJSON *sessions = cJSON_CreateArray();

	for (const struct frame *frame = browser->frames; frame; frame = frame->next) {
		if (frame == frame_of_route(browser, frame->route))
			cJSON_AddItemToArray(sessions, cJSON_CreateString(frame->route));
	}
	return sessions;
}

void chrome_measure_code(struct browser *browser)
{
	AUTO_JSON cJSON *sessions = page_sessions(browser);

	if (!browser->script_texts)
		browser->script_texts = cJSON_CreateObject();
	JSON_EACH (session, sessions) {
		/* This lets go of the last test's pages, which V8 keeps for their counts. */
		browser_send(browser, session->valuestring, "Profiler.stopPreciseCoverage", NULL);
		chrome_count_code(browser, session->valuestring);
		chrome_list_scripts(browser, session->valuestring);
	}
	/* One that outlives a test lists its scripts again, for this one. */
	for (const struct web_worker *worker = browser->workers; worker; worker = worker->next) {
		browser_send(browser, worker->id, "Debugger.disable", NULL);
		chrome_list_scripts(browser, worker->id);
	}
}

static void on_text(struct browser *browser, const struct reply *reply)
{
	cJSON *text = cJSON_DetachItemFromObjectCaseSensitive(reply->result, "scriptSource");

	if (text)
		json_set(browser->script_texts, json_text(reply->about, "hash"),
			 json_build("{text:%J, map:%j}", text, json_get(reply->about, "map")));
}

/* Not aite's own, nor one in the midst of a page, nor one that has no way back to a file. */
static bool may_come_from_file(const cJSON *script)
{
	const cJSON *world = json_get(script, "executionContextAuxData");

	return !json_is(world, "type", "isolated") && !json_int(script, "startLine", 0) &&
	       !json_int(script, "startColumn", 0) &&
	       (text_starts(json_text(script, "url"), "http") ||
		*json_text(script, "sourceMapURL"));
}

static void on_parsed(struct browser *browser, const char *session, const cJSON *script)
{
	const char *hash = json_text(script, "hash");
	const char *id = json_text(script, "scriptId");

	if (!browser->script_texts || !may_come_from_file(script))
		return;
	if (!browser->journal->scripts)
		browser->journal->scripts = cJSON_CreateArray();
	cJSON_AddItemToArray(browser->journal->scripts,
			     json_build("{browser:%d, hash:%s, id:%s, url:%s}",
					(int)browser->process, hash, id, json_text(script, "url")));
	if (json_get(browser->script_texts, hash))
		return;
	browser_send(browser, session, "Debugger.getScriptSource", json_build("{scriptId:%s}", id));
	browser_then(browser, on_text,
		     json_build("{hash:%s, map:%s}", hash, json_text(script, "sourceMapURL")));
}

const struct chrome_event code_events[] = {
	{"Debugger.scriptParsed", on_parsed},
	{NULL, NULL},
};

/* Sessions of one process share their counts, and the first to ask gets them all. */
static cJSON *take_counts(struct browser *browser, int64_t deadline)
{
	AUTO_JSON cJSON *sessions = page_sessions(browser);
	cJSON *counts = cJSON_CreateArray();

	for (const struct web_worker *worker = browser->workers; worker; worker = worker->next)
		cJSON_AddItemToArray(sessions, cJSON_CreateString(worker->id));
	JSON_EACH (session, sessions) {
		AUTO_JSON cJSON *taken = NULL;

		browser_call(browser, session->valuestring, "Profiler.takePreciseCoverage", NULL,
			     deadline, &taken);
		for (cJSON *list = json_get(taken, "result"); json_first(list);)
			cJSON_AddItemToArray(counts, cJSON_DetachItemFromArray(list, 0));
	}
	return counts;
}

/* Another process may have the same script under the same id, so a count serves only once. */
static cJSON *claim_count(cJSON *counts, const cJSON *script)
{
	JSON_EACH (count, counts) {
		if (json_is(count, "scriptId", json_text(script, "id")) &&
		    json_same_field(count, script, "url"))
			return cJSON_DetachItemViaPointer(counts, count);
	}
	return NULL;
}

/* V8 starts afresh when a tab or a process goes. Then the script's own first run is missing. */
static bool is_whole(const cJSON *functions)
{
	const cJSON *top = json_first(functions);
	const cJSON *range = json_first(json_get(top, "ranges"));

	return json_bool(top, "isBlockCoverage") && json_is(top, "functionName", "") &&
	       json_int(range, "startOffset", 1) == 0 && json_number(range, "count", 0) > 0;
}

/* The initialisers of a class's fields are no functions of the user's, and span its methods. */
static struct code_range *ranges_of(const cJSON *functions, size_t *count)
{
	size_t room = 1;

	JSON_EACH (function, functions)
		room += cJSON_GetArraySize(json_get(function, "ranges"));
	struct code_range *ranges = xcalloc(room, sizeof(*ranges));
	JSON_EACH (function, functions) {
		const char *name = json_text(function, "functionName");

		JSON_EACH (range, json_get(function, "ranges")) {
			ranges[(*count)++] = (struct code_range){
				.start = json_int(range, "startOffset", 0),
				.end = json_int(range, "endOffset", 0),
				.ran = json_number(range, "count", 0) > 0,
				.function = text_starts(name, "<") ? NULL : name,
			};
			name = NULL;
		}
	}
	return ranges;
}

static void tell_of_load(struct browser *browser, const cJSON *script, const cJSON *functions,
			 code_reader *read, void *arg)
{
	cJSON *known = json_get(browser->script_texts, json_text(script, "hash"));
	struct code_load load = {
		.hash = json_text(script, "hash"),
		.url = json_text(script, "url"),
		.text = json_string(known, "text"),
		.map = *json_text(known, "map") ? json_text(known, "map") : NULL,
		.is_whole = is_whole(functions),
	};
	AUTO_FREE struct code_range *ranges = ranges_of(functions, &load.range_count);

	load.ranges = ranges;
	read(&load, arg);
	if (load.text)
		json_set(browser->script_texts, load.hash, cJSON_CreateObject());
}

void chrome_read_code(struct browser *browser, int64_t deadline, code_reader *read, void *arg)
{
	AUTO_JSON cJSON *counts = take_counts(browser, deadline);

	JSON_EACH (script, browser->journal->scripts) {
		if (json_int(script, "browser", 0) != (int)browser->process)
			continue;
		AUTO_JSON cJSON *count = claim_count(counts, script);
		tell_of_load(browser, script, json_get(count, "functions"), read, arg);
	}
}
