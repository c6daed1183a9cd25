#include "run/stage.h"

#include "browser/broker/kept.h"
#include "core/base/interrupt.h"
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
	if (text_equals(stage->served_folder, folder))
		return stage->server.url;
	if (stage->served_folder)
		folder_server_stop(&stage->server);
	replace_string(&stage->served_folder, NULL);
	if (folder_server_start(&stage->server, folder, err) < 0)
		return NULL;
	stage->served_folder = xstrdup(folder);
	return stage->server.url;
}

void stage_release(struct stage *stage)
{
	const char *name = stage->kept_name;
	struct error unstopped;

	if (stage->served_folder)
		folder_server_stop(&stage->server);
	browser_close(stage->browser);
	if (name && stage->halted)
		program_say("aite-exec",
			    "Chrome is open at the failure as '%s'; 'aite browser stop %s' ends it",
			    name, name);
	else if (name)
		kept_stop(name, &unstopped);
	free(stage->kept_name);
	free(stage->served_folder);
	mask_release(&stage->secrets);
	json_free_indirect(&stage->session_copies);
}
