#include "browser/firefox/host/net.h"

#include "core/base/file.h"

enum {
	FILE_MAX_BYTES = 64 * 1024
};

static int put(const char *folder, const char *name, const char *text, struct error *err)
{
	AUTO_FREE char *path = path_join(folder, name);

	return file_write(path, text, strlen(text), 0600, err);
}

static int copy(const char *folder, const char *name, struct error *err)
{
	AUTO_FREE char *installed = path_installed("share/aite/extension/firefox/net");
	AUTO_FREE char *path = path_join(installed, name);
	AUTO_BUF struct buf text = {0};

	return file_read(path, FILE_MAX_BYTES, &text, err) < 0
		       ? -1
		       : put(folder, name, buf_text(&text), err);
}

int net_extension_write(const struct bridge *bridge, const char *folder, struct error *err)
{
	AUTO_FREE char *script = xformat("var aiteBridge = {port: %d, token: '%s'};\n",
					 bridge_port(bridge), bridge_token(bridge));

	if (folder_make(folder, 0700, err) < 0 || copy(folder, "manifest.json", err) < 0 ||
	    copy(folder, "net.js", err) < 0)
		return -1;
	return put(folder, "bridge.js", script, err);
}

/* A mock with `times` may be used up before this request's turn, so its tab is left to BiDi. */
static void give_verdict(struct host *host, const cJSON *request)
{
	AUTO_JSON cJSON *answer = host->judge(host->net_rules, request, false);
	bool barred = answer && !(json_bool(answer, "limited") && json_bool(request, "in_tab"));
	AUTO_JSON cJSON *verdict =
		json_build("{id:%j, barred:%b, wanted:%b}", json_get(request, "id"), barred,
			   barred && !json_bool(answer, "fail"));
	AUTO_FREE char *text = json_print(verdict);

	channel_queue(&host->relay, 0, text);
}

bool net_extension_hear(struct host *host, const char *line)
{
	struct error unparsed;
	AUTO_JSON cJSON *message = json_parse(line + 1, strlen(line + 1), &unparsed);

	host->is_ready |= json_bool(message, "bridge");
	if (json_get(message, "id"))
		give_verdict(host, message);
	return json_get(message, "unanswered") != NULL;
}
