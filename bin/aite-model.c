/* Asks the configured model one thing, within the caps, and records what it cost. */
#include <unistd.h>

#include "core/base/file.h"
#include "core/settings/program.h"
#include "core/stream/record.h"
#include "model/model.h"

enum {
	PROMPT_MAX_BYTES = 4 * 1024 * 1024
};

static int print_spent(const struct settings *settings, struct error *err)
{
	AUTO_JSON cJSON *ledger = ledger_read(settings, err);
	AUTO_JSON cJSON *record = record_new("spent");

	if (!ledger)
		return -1;
	struct usage month = ledger_month_total(ledger);
	json_set(record, "usage", usage_to_json(&month));
	if (settings_flag(settings, SETTING_JSON))
		return record_write(STDOUT_FILENO, record, err);
	AUTO_FREE char *words = usage_describe(&month);
	printf("this month: %s\n", words);
	return 0;
}

static int print_answer(const struct model_run *run, const char *answer, struct error *err)
{
	AUTO_JSON cJSON *record = record_new("answer");

	if (!settings_flag(run->settings, SETTING_JSON)) {
		printf("%s%s", answer, text_ends(answer, "\n") ? "" : "\n");
		return 0;
	}
	json_set_string(record, "result", answer);
	json_set(record, "usage", usage_to_json(&run->usage));
	return record_write(STDOUT_FILENO, record, err);
}

static int ask(struct model_run *run, struct error *err)
{
	AUTO_BUF struct buf input = {0};

	if (model_check_settings(run->settings, err) < 0 ||
	    fd_read_all(STDIN_FILENO, PROMPT_MAX_BYTES, &input, err) < 0)
		return -1;
	if (input.length == 0)
		return error_set(err, EXIT_INVALID, "the prompt on stdin is empty");
	AUTO_FREE char *prompt = text_from_bytes(buf_text(&input), input.length);
	struct model_question question = {
		.tier = settings_flag(run->settings, SETTING_STRONG) ? MODEL_STRONG : MODEL_CHEAP,
		.prompt = prompt,
		.image = settings_text(run->settings, SETTING_IMAGE),
	};
	AUTO_FREE char *answer = model_ask(run, &question, err);
	return answer ? print_answer(run, answer, err) : -1;
}

static int run(const struct settings *settings, struct error *err)
{
	struct model_run model;

	if (settings_flag(settings, SETTING_SPENT))
		return print_spent(settings, err);
	int code = model_run_start(&model, settings, settings_text(settings, SETTING_PURPOSE), err);
	if (code == 0)
		code = ask(&model, err);
	model_run_end(&model);
	return code;
}

int main(int argc, char **argv)
{
	static const struct program program = {
		.name = "aite-model",
		.summary = "Put the prompt on stdin to the configured model, and print its answer.",
		.details = "Speaks the Anthropic and OpenAI-compatible APIs, or runs "
			   "--model-command.\nThe API key is read from AITE_MODEL_KEY.",
		.options = "ask model",
		.run = run,
	};

	return program_main(&program, argc, argv);
}
