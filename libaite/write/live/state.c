/* Starting and ending a kept browser, and the file that remembers what was done in it. */
#include "write/live/live.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "browser/broker/kept.h"
#include "core/base/file.h"
#include "core/base/spawn.h"
#include "core/results/store.h"
#include "core/secret/named.h"
#include "core/settings/child.h"
#include "core/web/http_client.h"
#include "language/script/template.h"
#include "repair/lock/run_values.h"
#include "write/live/commands.h"

static char *state_path(const struct live *live)
{
	return path_join(live->folder, "state.json");
}

/* One command at a time works a browser; the next one waits. */
static int enter(struct live *live, const struct settings *settings, const char *name,
		 struct error *err)
{
	*live = (struct live){.settings = settings, .name = xstrdup(name), .lock = -1};
	live->script = xstrdup("live.aite");
	if (!(live->folder = kept_path(name, ".live", err)) ||
	    folder_make(live->folder, 0700, err) < 0)
		return -1;
	live->lock = open(live->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
	if (live->lock < 0 || flock(live->lock, LOCK_EX) < 0)
		return error_system(err, EXIT_OUTSIDE, "cannot lock '%s'", live->folder);
	return 0;
}

/* The app may still show what the browser's last script gave it. */
static void recall_secrets(struct live *live)
{
	AUTO_FREE char *path = state_path(live);
	AUTO_JSON cJSON *past = NULL;
	struct error unreadable;

	store_load(path, &past, &unreadable);
	JSON_EACH (secret, json_get(past, "hide"))
		mask_add(&live->mask, secret->valuestring);
}

static int start_browser(const struct live *live, struct error *err)
{
	AUTO_JSON cJSON *argv = json_build("['aite-browser', '--', 'start', %s]", live->name);
	AUTO_FREE char *out =
		child_run(&(struct child){.settings = live->settings, .argv = argv}, err);

	return out ? 0 : -1;
}

int live_start(struct live *live, const struct settings *settings, const char *name,
	       struct error *err)
{
	AUTO_FREE char *runid = run_values_new_id();

	if (enter(live, settings, name ? name : runid, err) < 0)
		return -1;
	AUTO_FREE char *results = path_join(live->folder, "results");
	folder_remove(results);
	live->state = json_build("{version:%d, runid:%s, base_url:%s, declared:{}, known:{}, "
				 "captured:{}, secrets:{}, secret_names:[], steps:[]}",
				 STORE_VERSION, runid, settings_text(settings, SETTING_BASE_URL));
	json_merge(json_get(live->state, "declared"), settings_get(settings, SETTING_VAR));
	live->is_new = !kept_is_open(live->name);
	if (live->is_new)
		return start_browser(live, err);
	recall_secrets(live);
	return 0;
}

void live_set_start(struct live *live, const char *url, const char *session)
{
	AUTO_FREE char *origin = http_origin(url);

	json_set(live->state, "start", json_build("{url:%s, line:%d, source:%s}", url, 1, url));
	json_set(live->state, "session", session ? cJSON_CreateString(session) : NULL);
	if (!origin || json_get(live->state, "base_url"))
		return;
	json_set_string(live->state, "base_url", origin);
	json_set_bool(live->state, "base_is_start", true);
}

int live_serve_script_folder(struct live *live, struct error *err)
{
	AUTO_FREE char *folder = path_folder(live->script);

	if (json_get(live->state, "base_url"))
		return 0;
	if (folder_server_start(&live->server, folder, err) < 0)
		return -1;
	json_set_string(live->state, "base_url", live->server.url);
	return 0;
}

cJSON *live_run_values(const struct live *live)
{
	cJSON *values = json_copy(json_get(live->state, "declared"));

	json_set_string(values, "runid", json_text(live->state, "runid"));
	return values;
}

/* With no browser named or open, the one that `aite run --keep-open` has left last. */
static char *browser_meant(const struct settings *settings)
{
	const char *name = settings_text(settings, SETTING_BROWSER);
	const char *latest = "";
	struct error unlisted;

	if (json_get(settings->given, "browser") || kept_is_open(name))
		return xstrdup(name);
	AUTO_JSON cJSON *browsers = kept_list(&unlisted);
	JSON_EACH (browser, browsers) {
		if (text_starts(json_text(browser, "name"), "failure-") &&
		    strcmp(json_text(browser, "started"), latest) >= 0) {
			name = json_text(browser, "name");
			latest = json_text(browser, "started");
		}
	}
	return xstrdup(name);
}

/* A failed run leaves only its page and its values. A new script starts from there. */
static void adopt_failure(struct live *live)
{
	AUTO_JSON cJSON *empty = json_build(
		"{declared:{}, known:{}, captured:{}, secrets:{}, secret_names:[], steps:[]}");
	AUTO_FREE char *url = xstrdup(json_text(live->state, "url"));

	JSON_EACH (field, empty) {
		if (!json_get(live->state, field->string))
			json_set(live->state, field->string, json_copy(field));
	}
	JSON_EACH (value, json_get(live->state, "captured")) {
		AUTO_FREE char *template = template_from_text(value->valuestring);

		if (!strstr(template, MASK_STAND_IN))
			json_set_string(json_get(live->state, "known"), value->string, template);
	}
	live_set_start(live, url, NULL);
}

int live_resume(struct live *live, const struct settings *settings, struct error *err)
{
	AUTO_FREE char *name = browser_meant(settings);

	if (enter(live, settings, name, err) < 0)
		return -1;
	AUTO_FREE char *path = state_path(live);
	if (!file_exists(path)) {
		rmdir(live->folder);
		return error_set(err, EXIT_INVALID,
				 "no browser is open as '%s'; start with: aite open URL",
				 live->name);
	}
	if (store_load(path, &live->state, err) < 0)
		return -1;
	if (!json_get(live->state, "steps"))
		adopt_failure(live);
	json_merge(json_get(live->state, "declared"), settings_get(settings, SETTING_VAR));
	JSON_EACH (secret, json_get(live->state, "hide"))
		mask_add(&live->mask, secret->valuestring);
	JSON_EACH (secret, json_get(live->state, "secrets"))
		mask_add(&live->mask, secret->valuestring);
	JSON_EACH (password, json_get(live->state, "passwords"))
		mask_add(&live->mask, password->valuestring);
	secret_hide_named(&live->mask, json_get(live->state, "secret_names"));
	return 0;
}

int live_store(const struct live *live, struct error *err)
{
	AUTO_FREE char *path = state_path(live);

	json_set(live->state, "hide", json_copy(live->mask.secrets));
	return file_write_json(path, live->state, 0600, err);
}

int live_close(struct live *live, struct error *err)
{
	if (!live->folder)
		return 0;
	int code = kept_is_open(live->name) ? kept_stop(live->name, err) : 0;
	folder_remove(live->folder);
	return code;
}

void live_release(struct live *live)
{
	if (live->name)
		close_indirect(&live->lock);
	folder_server_stop(&live->server);
	free(live->name);
	free(live->folder);
	free(live->script);
	cJSON_Delete(live->state);
	mask_release(&live->mask);
	*live = (struct live){0};
}

void live_hide_named(struct live *live, const char *text)
{
	AUTO_JSON cJSON *names = secret_names_in(text);

	secret_hide_named(&live->mask, names);
	JSON_EACH (name, names) {
		if (!json_list_has(json_get(live->state, "secret_names"), name->valuestring))
			json_append(live->state, "secret_names", json_copy(name));
	}
}

void live_keep(struct live *live, const char *step_name, const cJSON *commands)
{
	cJSON *steps = json_get(live->state, "steps");
	cJSON *step = cJSON_GetArrayItem(steps, cJSON_GetArraySize(steps) - 1);
	AUTO_FREE char *here = path_normal(".");

	/* A step that nobody has named is called after its first command, and takes no more. */
	if (!step_name && json_first(commands) && !json_bool(step, "named")) {
		step = json_build("{name:%s, commands:[]}",
				  json_text(json_first(commands), "source"));
		cJSON_AddItemToArray(steps, step);
	} else if (step_name && !json_is(step, "name", step_name)) {
		step = json_build("{name:%s, named:%b, commands:[]}", step_name, true);
		cJSON_AddItemToArray(steps, step);
	}
	JSON_EACH (command, commands) {
		cJSON *kept = json_copy(command);

		json_set_string(kept, "folder", here);
		json_append(step, "commands", kept);
	}
}

void live_keep_failed(struct live *live, const char *step_name, const cJSON *check)
{
	AUTO_JSON cJSON *alone = json_build("[%j]", check);

	json_set_bool(json_first(alone), "failed", true);
	live_keep(live, step_name, alone);
}

void live_drop_failed(struct live *live)
{
	cJSON *steps = json_get(live->state, "steps");
	cJSON *step = cJSON_GetArrayItem(steps, cJSON_GetArraySize(steps) - 1);
	cJSON *commands = json_get(step, "commands");
	int last = cJSON_GetArraySize(commands) - 1;

	if (!json_bool(cJSON_GetArrayItem(commands, last), "failed"))
		return;
	cJSON_DeleteItemFromArray(commands, last);
	if (last == 0 && !json_bool(step, "named"))
		cJSON_Delete(cJSON_DetachItemViaPointer(steps, step));
}
