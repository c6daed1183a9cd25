#include "run/suite/stage.h"

#include "browser/broker/kept.h"
#include "core/base/file.h"
#include "core/base/interrupt.h"
#include "core/results/store.h"
#include "core/settings/program.h"

static struct browser *open_browser(struct stage *stage, struct error *err)
{
	const char *attach = settings_text(stage->settings, SETTING_ATTACH);

	if (attach)
		return browser_attach(attach, err);
	if (settings_flag(stage->settings, SETTING_KEEP_OPEN)) {
		AUTO_FREE char *random = text_random(4);

		free(stage->kept_name);
		stage->kept_name = xformat("failure-%s", random);
	}
	return browser_start(stage->settings, stage->kept_name, NULL, err);
}

struct browser *stage_browser(struct stage *stage, struct error *err)
{
	/* Chrome may have died since the last test. */
	if (stage->browser && browser_pump(stage->browser, 0) == LOST) {
		browser_close(stage->browser);
		stage->browser = NULL;
	}
	for (int tries = 0; !stage->browser && !stage->no_browser.exit; tries++) {
		stage->browser = open_browser(stage, err);
		if (!stage->browser && (tries || err->exit != EXIT_OUTSIDE || interrupt_pending()))
			stage->no_browser = *err;
	}
	if (!stage->browser)
		*err = stage->no_browser;
	return stage->browser;
}

const char *stage_serve(struct stage *stage, const char *folder, struct error *err)
{
	if (text_equals(stage->server.folder, folder))
		return stage->server.url;
	folder_server_stop(&stage->server);
	return folder_server_start(&stage->server, folder, err) < 0 ? NULL : stage->server.url;
}

void stage_hand_over(const struct stage *stage, const cJSON *result)
{
	struct error err;
	AUTO_FREE char *folder = kept_path(stage->kept_name, ".live", &err);
	AUTO_FREE char *path = folder ? path_join(folder, "state.json") : NULL;
	AUTO_JSON cJSON *state =
		json_build("{version:%d, runid:%j, base_url:%j, url:%j, captured:%j, hide:%j}",
			   STORE_VERSION, json_get(result, "runid"), json_get(result, "base_url"),
			   json_get(json_get(result, "failure"), "url"),
			   json_get(result, "captured"), stage->secrets.secrets);

	if (!path || folder_make(folder, 0700, &err) < 0 ||
	    file_write_json(path, state, 0600, &err) < 0)
		program_say("aite-exec", "%s", err.text);
}

void stage_release(struct stage *stage)
{
	const char *name = stage->kept_name;
	struct error unstopped;

	folder_server_stop(&stage->server);
	browser_close(stage->browser);
	if (name && stage->halted)
		program_say("aite-exec",
			    "Chrome is open at the failure as '%s'; 'aite look' shows it, and "
			    "'aite close --browser %s' ends it",
			    name, name);
	else if (name)
		kept_stop(name, &unstopped);
	free(stage->kept_name);
	mask_release(&stage->secrets);
	atlas_release(&stage->atlas);
	lock_cache_release(&stage->locks);
	json_free_indirect(&stage->session_copies);
	json_free_indirect(&stage->lingering);
}
