#include "write/author/plan.h"

#include <ctype.h>

#include "write/live/commands.h"
#include "write/live/draft.h"
#include "write/live/telling.h"
#include "write/live/verbs.h"

static char *address_at(const char *start)
{
	size_t length = strcspn(start, " \n\"'`)>");

	while (strchr(".,;:", start[length - 1]))
		length--;
	return xstrndup(start, length);
}

char *plan_other_start(const cJSON *journey)
{
	const char *text = json_text(journey, "text");

	if (json_get(journey, "start"))
		return NULL;
	for (const char *at = text; (at = strchr(at, '/')); at++) {
		if ((at == text || strchr(" \n\"'`(", at[-1])) && isalpha((unsigned char)at[1]))
			return address_at(at);
	}
	return NULL;
}

/* The front matter's, else the first address in the text when there is no --base-url, else "/". */
static char *start_of(const struct settings *settings, const cJSON *journey)
{
	const char *text = json_text(journey, "text");
	const char *secure = strstr(text, "https://");
	const char *url = strstr(text, "http://");

	if (secure && (!url || secure < url))
		url = secure;
	if (json_get(journey, "start") || !url || settings_text(settings, SETTING_BASE_URL))
		return xstrdup(json_get(journey, "start") ? json_text(journey, "start") : "/");
	return address_at(url);
}

static int add_step(cJSON *draft, const cJSON *planned, const char *path, struct error *err)
{
	cJSON *step = json_build("{name:%j, sentence:%j, role:%j, commands:[]}",
				 json_get(planned, "name"), json_get(planned, "sentence"),
				 json_get(planned, "role"));

	json_append(draft, "steps", step);
	JSON_EACH (line, json_get(planned, "lines")) {
		AUTO_JSON cJSON *steps = draft_parse_lines(line->valuestring, path, err);

		if (!steps)
			return error_prefix(err, "%s", json_text(planned, "name"));
		commands_append(json_get(step, "commands"),
				json_get(json_first(steps), "commands"));
	}
	return 0;
}

cJSON *plan_draft(const struct settings *settings, const cJSON *journey, const char *path,
		  struct error *err)
{
	AUTO_FREE char *start = start_of(settings, journey);
	AUTO_JSON cJSON *draft = json_build(
		"{name:%j, notes:%j, covers:[%j], tags:%j, start:{url:%s}, session:%j}",
		json_get(journey, "title"), json_get(journey, "notes"), json_get(journey, "id"),
		json_get(journey, "tags"), start, json_get(journey, "session"));

	if (json_bool(journey, "fresh"))
		json_append(
			draft, "notes",
			cJSON_CreateString("Needs a fresh server: run the reset command first."));
	JSON_EACH (planned, json_get(journey, "steps")) {
		if (add_step(draft, planned, path, err) < 0)
			return NULL;
	}
	return json_steal(&draft);
}

int plan_print(const struct settings *settings, const cJSON *journey, struct error *err)
{
	AUTO_JSON cJSON *fields = json_copy(journey);
	AUTO_FREE char *start = start_of(settings, journey);
	AUTO_BUF struct buf text = {0};

	json_set(fields, "text", NULL);
	json_set(fields, "wording", NULL);
	tell_line(&text, "%s, from %s%s%s", json_text(journey, "title"), start,
		  json_bool(journey, "fresh") ? ", on a fresh server" : "",
		  json_get(journey, "skip") ? " (skipped)" : "");
	JSON_EACH (note, json_get(journey, "notes"))
		tell_line(&text, "   (not a step) %s", note->valuestring);
	JSON_EACH (step, json_get(journey, "steps")) {
		if (json_get(step, "sentence"))
			tell_line(&text, "%d. %s%s", json_int(step, "sentence", 0),
				  json_text(step, "name"),
				  json_is(step, "role", "given") ? " (a precondition)" : "");
		JSON_EACH (line, json_get(step, "lines"))
			tell_line(&text, "   %s", line->valuestring);
	}
	return verb_print(settings, "plan", fields, buf_text(&text), err);
}
