/* A sentence that only checks must find the app as it is. A click can change that as typing can. */
#include "write/author/writer.h"

#include "browser/writes.h"
#include "repair/lock/effects.h"
#include "write/author/objections.h"
#include "write/live/commands.h"

static bool has_search(const cJSON *commands)
{
	JSON_EACH (command, commands) {
		if (command_searches(command))
			return true;
	}
	return false;
}

/* Many apps read by POST. That shows when they send it on loading, or in a step that saves nothing.
 */
int writer_watch_writes(struct writer *writer, const cJSON *step, const cJSON *commands,
			const cJSON *ran, struct error *err)
{
	AUTO_JSON cJSON *values = live_run_values(&writer->talk->live);
	bool may_write = json_bool(step, "acts") || has_search(json_get(step, "commands")) ||
			 has_search(commands);

	JSON_EACH (command, ran) {
		JSON_EACH (effect, json_get(command, "effects")) {
			AUTO_FREE char *path = effect_path(values, json_text(effect, "url"));
			AUTO_FREE char *request =
				xformat("%s %s", json_text(effect, "method"), path);
			bool is_unasked = json_bool(effect, "on_load") || write_is_foreign(effect);

			if (!json_is(effect, "kind", "write") ||
			    json_list_has(writer->reads, request))
				continue;
			if (!may_write && !is_unasked)
				return error_set(err, EXIT_FAILED,
						 "sentence %d only checks, and yet %s sent %s, "
						 "which may have changed the app",
						 json_int(step, "sentence", 0),
						 json_text(command, "source"), request);
			if (is_unasked || !json_bool(step, "saves"))
				cJSON_AddItemToArray(writer->reads, cJSON_CreateString(request));
		}
	}
	return 0;
}
