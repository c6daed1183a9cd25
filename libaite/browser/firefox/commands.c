/* Firefox runs commands side by side, so those whose order matters are written one at a time. */
#include "browser/firefox/firefox.h"

static const char FINISH_FIRST[] =
	"input.performActions script.callFunction script.addPreloadScript "
	"script.removePreloadScript "
	"browsingContext.setViewport browsingContext.activate browser.removeUserContext";
/* What the command under way may itself be waiting for. */
static const char JUMP_THE_QUEUE[] =
	"browsingContext.handleUserPrompt network.getData network.continueRequest "
	"network.provideResponse network.failRequest network.removeIntercept "
	"browser.removeUserContext";

static void write_now(struct browser *browser, cJSON *command)
{
	const char *method = json_text(command, "method");

	if (text_has_word(FINISH_FIRST, method) || text_starts(method, "emulation."))
		browser->firefox->under_way = json_int(command, "id", 0);
	browser_write(browser, command);
}

void firefox_send(struct browser *browser, const char *route, cJSON *command)
{
	(void)route;
	if (browser->firefox->under_way &&
	    !text_has_word(JUMP_THE_QUEUE, json_text(command, "method")))
		cJSON_AddItemToArray(browser->firefox->waiting, command);
	else
		write_now(browser, command);
}

void firefox_hear_reply(struct browser *browser, int id)
{
	struct firefox *own = browser->firefox;

	if (id == own->under_way)
		own->under_way = 0;
	while (!own->under_way && json_first(own->waiting))
		write_now(browser, cJSON_DetachItemFromArray(own->waiting, 0));
}

const char *firefox_context(const char *context)
{
	return *context ? context : "default";
}

void firefox_cannot(struct browser *browser, const char *format, ...)
{
	AUTO_BUF struct buf what = {0};
	va_list args;

	va_start(args, format);
	buf_vformat(&what, format, args);
	va_end(args);
	browser->changes++;
	if (!browser->unsupported)
		browser->unsupported = xformat("Firefox cannot %s", buf_text(&what));
}

const char *firefox_error_name(const char *error)
{
	static const char *const names[][2] = {
		{"CONNECTION_REFUSED", "net::ERR_CONNECTION_REFUSED"},
		{"UNKNOWN_HOST", "net::ERR_NAME_NOT_RESOLVED"},
		{"NET_RESET", "net::ERR_CONNECTION_RESET"},
		{"NET_EMPTY_RESPONSE", "net::ERR_HTTP_RESPONSE_CODE_FAILURE"},
		{"NET_ERROR_RESPONSE", "net::ERR_HTTP_RESPONSE_CODE_FAILURE"},
		{"NET_TIMEOUT", "net::ERR_TIMED_OUT"},
		{"OFFLINE", "net::ERR_INTERNET_DISCONNECTED"},
		{"MODULE_SECURITY", "net::ERR_CERT_INVALID"},
		{"BINDING_ABORTED", "net::ERR_ABORTED"},
	};

	for (size_t i = 0; i < COUNT_OF(names); i++) {
		if (strstr(error, names[i][0]))
			return names[i][1];
	}
	return error;
}
