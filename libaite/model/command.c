/* A model that is a program: the prompt on stdin, the answer on stdout. */
#include "model/call.h"

#include <unistd.h>

#include "core/base/file.h"
#include "core/base/platform.h"
#include "core/base/spawn.h"

enum {
	SHELL_CANNOT_RUN = 126,
	SHELL_NOT_FOUND = 127,
};

/* "K=V" for each variable that --model-env names, ending in NULL. The strings are environ's. */
static const char **passed_environment(const cJSON *names)
{
	const char **entries = xcalloc((size_t)cJSON_GetArraySize(names) + 1, sizeof(*entries));
	size_t count = 0;

	JSON_EACH (name, names) {
		AUTO_FREE char *prefix = xformat("%s=", name->valuestring);
		char **entry = environ;

		while (*entry && !text_starts(*entry, prefix))
			entry++;
		if (*entry && !text_starts(prefix, "AITE_"))
			entries[count++] = *entry;
	}
	return entries;
}

/* Some commands put a file's content in place of " @path". A word joiner keeps that as text. */
#define WORD_JOINER "\u2060"

static char *with_inert_mentions(const char *prompt)
{
	struct buf out = {0};
	bool starts_word = true;

	while (*prompt) {
		const char *start = prompt;
		int32_t codepoint = text_next(&prompt);

		if (codepoint == '@' && starts_word)
			buf_add_text(&out, WORD_JOINER);
		buf_add(&out, start, (size_t)(prompt - start));
		starts_word = codepoint >= 0x80 || codepoint <= ' ';
	}
	return buf_detach(&out);
}

/* A model may quote the page back, as in a target. */
static char *with_plain_mentions(const char *answer)
{
	struct buf out = {0};

	for (const char *mark; (mark = strstr(answer, WORD_JOINER "@"));) {
		buf_add(&out, answer, (size_t)(mark - answer));
		answer = mark + strlen(WORD_JOINER);
	}
	buf_add_text(&out, answer);
	return buf_detach(&out);
}

static char *command_input(const struct model_call *call)
{
	AUTO_FREE char *prompt = with_inert_mentions(call->prompt);

	if (!call->image)
		return xstrdup(prompt);
	AUTO_FREE char *path = path_absolute(call->image);
	return xformat("%s\nThe picture is this PNG file: %s\n", prompt, path);
}

/* `claude -p --output-format json` and `aite-model --json` wrap the answer with its usage. */
static char *unwrap(struct model_call *call, const struct buf *out, struct error *err)
{
	struct error not_json;
	AUTO_JSON cJSON *wrapper = json_parse(buf_text(out), out->length, &not_json);

	if (!json_string(wrapper, "result") && !json_get(wrapper, "is_error"))
		return text_from_bytes(buf_text(out), out->length);
	model_call_note_usage(call, json_get(wrapper, "usage"));
	if (json_number(wrapper, "total_cost_usd", -1) >= 0) {
		call->usage.cost = json_number(wrapper, "total_cost_usd", 0);
		call->has_cost = true;
	}
	if (!json_bool(wrapper, "is_error"))
		return xstrdup(json_text(wrapper, "result"));
	error_set(err, EXIT_OUTSIDE, "the model command reported an error: %s",
		  json_text(wrapper, "result"));
	return NULL;
}

static int check_ending(const struct spawn_output *output, struct error *err)
{
	if (output->timed_out)
		return error_set(err, EXIT_OUTSIDE,
				 "the model command did not answer in time; see --model-timeout");
	if (output->too_long)
		return error_set(err, EXIT_OUTSIDE, "the model command printed more than %d bytes",
				 MODEL_REPLY_MAX_BYTES);
	if (output->status == 0)
		return 0;
	AUTO_FREE char *said =
		text_collapse(buf_text(output->err.length ? &output->err : &output->out));
	return error_set(err, EXIT_OUTSIDE, "the model command exited %d: %s", output->status,
			 said);
}

char *model_call_command(struct model_call *call, struct error *err)
{
	AUTO_FREE char *input = command_input(call);
	AUTO_FREE const char **passed =
		passed_environment(settings_get(call->settings, SETTING_MODEL_ENV));
	/* The command is the user's own setting; nothing from a page or a prompt is part of it. */
	struct spawn spawn = {
		.argv = (const char *[]){"/bin/sh", "-c", call->command, NULL},
		.scrub_environment = true,
		.extra_environment = passed,
	};
	struct spawn_output output;

	if (spawn_capture(&spawn, input, call->deadline, MODEL_REPLY_MAX_BYTES, &output, err) < 0)
		return NULL;
	call->delivered = output.status != SHELL_CANNOT_RUN && output.status != SHELL_NOT_FOUND;
	AUTO_FREE char *answer = unwrap(call, &output.out, err);
	bool answered = answer && check_ending(&output, err) == 0;
	spawn_output_release(&output);
	return answered ? with_plain_mentions(answer) : NULL;
}
