/* `aite save`: the commands that worked, as a script. */
#include "write/live/verbs.h"

#include "core/base/file.h"
#include "core/base/url.h"
#include "write/live/commands.h"
#include "write/live/draft.h"
#include "write/live/rewrite.h"
#include "write/live/telling.h"

static void add_argument(struct buf *command, const char *flag, const char *value)
{
	AUTO_FREE char *quoted = shell_quote(value);

	buf_format(command, " %s%s", flag, quoted);
}

char *verb_run_command(const struct live *live, const cJSON *draft, const char *path)
{
	const char *base_url = json_string(live->state, "base_url");
	AUTO_FREE char *text = draft_text(draft);
	struct buf command = {0};

	buf_add_text(&command, "aite run");
	if (base_url && !live->server.url && !json_get(draft, "base") && draft_needs_base(draft))
		add_argument(&command, "--base-url ", base_url);
	JSON_EACH (value, json_get(live->state, "declared")) {
		AUTO_FREE char *variable = xformat("{{%s}}", value->string);
		AUTO_FREE char *pair = xformat("%s=%s", value->string, value->valuestring);

		if (strstr(text, variable))
			add_argument(&command, "--var ", pair);
	}
	add_argument(&command, "", path);
	return buf_detach(&command);
}

static cJSON *draft_for(const struct live *live, const char *path)
{
	cJSON *draft =
		json_build("{start:%j, session:%j, steps:%j}", json_get(live->state, "start"),
			   json_get(live->state, "session"), json_get(live->state, "steps"));
	const char *title = settings_text(live->settings, SETTING_TITLE);
	AUTO_FREE char *stem = xstrndup(path_name(path), strcspn(path_name(path), "."));
	AUTO_FREE char *folder = path_folder(path);

	json_set_string(draft, "name", title ? title : text_equals(path, "-") ? "draft" : stem);
	json_merge(draft, json_get(live->state, "header"));
	JSON_EACH (command, json_get(draft, "setup"))
		rewrite_paths(command, json_text(command, "folder"), folder);
	JSON_EACH (step, json_get(draft, "steps")) {
		JSON_EACH (command, json_get(step, "commands"))
			rewrite_paths(command, json_text(command, "folder"), folder);
	}
	rewrite_addresses(draft, json_string(live->state, "base_url"));
	/* Only the address that was opened said where the app is, so the script must. */
	if (json_bool(live->state, "base_is_start") && draft_needs_base(draft)) {
		AUTO_FREE char *origin =
			url_origin(json_text(json_get(live->state, "start"), "url"));

		json_set_string(draft, "base", origin);
	}
	return draft;
}

static int print_saved(const struct live *live, const cJSON *draft, const char *path,
		       struct error *err)
{
	AUTO_JSON cJSON *commands = draft_commands(draft, NULL);
	AUTO_FREE char *script = draft_text(draft);
	AUTO_FREE char *run = verb_run_command(live, draft, path);
	AUTO_BUF struct buf text = {0};
	const cJSON *last = cJSON_GetArrayItem(commands, cJSON_GetArraySize(commands) - 1);
	int checks = 0;

	JSON_EACH (command, commands)
		checks += command_checks(command);
	AUTO_JSON cJSON *fields =
		json_build("{file:%s, script:%s, checks:%d, run:%s}", path, script, checks, run);
	tell_line(&text, "wrote %s. Prove it from a clean browser with: %s", path, run);
	if (json_get(live->state, "passwords"))
		tell_line(&text, "It has a password in clear: put {{secret:NAME}} in its place.");
	if (json_bool(last, "failed")) {
		json_set_bool(fields, "unmet", true);
		tell_line(&text,
			  "Its last check failed, so it is red. `aite undo` takes that out.");
	}
	if (checks == 0)
		tell_line(&text, "It has no `verify`, so it would stay green if the app broke.");
	return verb_print(live->settings, "saved", fields,
			  text_equals(path, "-") ? script : buf_text(&text), err);
}

int verb_save(const struct settings *settings, struct error *err)
{
	AUTO_LIVE struct live live = {0};
	const char *path = settings->operands[0];

	if (settings->operand_count != 1)
		return error_set(err, EXIT_INVALID, "name one file to write, or - for stdout");
	if (live_resume(&live, settings, err) < 0)
		return -1;
	AUTO_JSON cJSON *draft = draft_for(&live, path);
	AUTO_JSON cJSON *commands = draft_commands(draft, NULL);
	AUTO_FREE char *script = draft_text(draft);
	if (!json_first(commands))
		return error_set(err, EXIT_INVALID, "no command has been kept yet; see aite try");
	AUTO_FREE char *folder = path_folder(path);
	if (folder_make(folder, 0777, err) < 0)
		return -1;
	AUTO_JSON cJSON *parsed = draft_parse(script, path, err);
	if (!parsed)
		return -1;
	if (!text_equals(path, "-") && file_create(path, script, strlen(script), 0666, err) < 0)
		return -1;
	return print_saved(&live, draft, path, err);
}
