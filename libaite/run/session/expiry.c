#include "run/session/expiry.h"

#include "core/stream/status.h"
#include "language/script/script.h"
#include "language/script/template.h"

cJSON *expiry_commands(const cJSON *check, bool relative, struct error *err)
{
	const char *path = relative ? json_string(check, "path") : NULL;
	AUTO_FREE char *url = template_from_text(path ? path : json_text(check, "url"));
	AUTO_FREE char *text = xformat("verify %s", json_text(check, "sign"));
	cJSON *verify = script_parse_command(text, err);

	if (!verify) {
		error_prefix(err, "the sign of being signed in, '%s'", json_text(check, "sign"));
		return NULL;
	}
	cJSON *commands =
		json_build("[{verb:'start', source:'start', args:[%s], options:{}}]", url);
	/* A page may send a stranger elsewhere only once its script has asked the server. */
	if (json_is(json_get(verify, "subject"), "kind", "url"))
		cJSON_AddItemToArray(commands, script_parse_command("wait idle", err));
	cJSON_AddItemToArray(commands, verify);
	return commands;
}

bool expiry_is_shown_by(const cJSON *failure)
{
	if (reason_is(failure, REASON_NAVIGATION))
		return text_starts(json_text(failure, "found"), "status 4");
	return reason_is(failure, REASON_MISMATCH | REASON_NOT_FOUND);
}
