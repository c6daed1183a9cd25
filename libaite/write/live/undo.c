/* `aite undo`: taking kept commands back. */
#include "write/live/verbs.h"

#include "language/script/masking.h"
#include "write/live/commands.h"
#include "write/live/telling.h"

static cJSON *last_of(const cJSON *list)
{
	return cJSON_GetArrayItem(list, cJSON_GetArraySize(list) - 1);
}

/* A step goes with its last command. NULL when none is left. */
static cJSON *take_last_command(cJSON *steps)
{
	cJSON *taken = NULL;

	for (cJSON *step; (step = last_of(steps));) {
		cJSON *commands = json_get(step, "commands");

		if (!taken && json_first(commands))
			taken = cJSON_DetachItemViaPointer(commands, last_of(commands));
		if (json_first(commands))
			break;
		cJSON_Delete(cJSON_DetachItemViaPointer(steps, step));
	}
	return taken;
}

/* A fragment's commands go with the `run` line that brought them. */
static cJSON *take_back(struct live *live, long count)
{
	cJSON *lines = cJSON_CreateArray();

	while (cJSON_GetArraySize(lines) < count) {
		AUTO_JSON cJSON *command = take_last_command(json_get(live->state, "steps"));

		if (!command)
			break;
		if (!command_included(command))
			cJSON_AddItemToArray(lines, json_copy(json_get(command, "source")));
	}
	JSON_EACH (line, lines) {
		AUTO_FREE char *masked = mask_script(&live->mask, line->valuestring);

		cJSON_SetValuestring(line, masked);
	}
	return lines;
}

int verb_undo(const struct settings *settings, struct error *err)
{
	AUTO_LIVE struct live live = {0};
	AUTO_BUF struct buf text = {0};
	char *end;
	long count = strtol(settings->operand_count ? settings->operands[0] : "1", &end, 10);

	if (settings->operand_count > 1 || count < 1 || *end)
		return error_set(err, EXIT_INVALID, "say how many commands to take back");
	if (live_resume(&live, settings, err) < 0)
		return -1;
	AUTO_JSON cJSON *fields = json_build("{commands:%J}", take_back(&live, count));
	if (!json_first(json_get(fields, "commands")))
		return error_set(err, EXIT_INVALID, "no command has been kept yet; see aite try");
	JSON_EACH (line, json_get(fields, "commands"))
		tell_line(&text, "took back %s", line->valuestring);
	if (live_store(&live, err) < 0)
		return -1;
	return verb_print(settings, "undone", fields, buf_text(&text), err);
}
