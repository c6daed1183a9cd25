/* `aite author`: from a journey to a script that is green from a clean state. */
#include "core/base/file.h"
#include "core/base/interrupt.h"
#include "core/results/result.h"
#include "core/settings/program.h"
#include "run/reset.h"
#include "write/author/destination.h"
#include "write/author/plan.h"
#include "write/author/verbs.h"
#include "write/author/writer.h"
#include "write/journey/journey.h"
#include "write/live/commands.h"
#include "write/live/draft.h"
#include "write/live/telling.h"
#include "write/live/verbs.h"

static char *script_path(const struct settings *settings, const char *journey)
{
	const char *out = settings_text(settings, SETTING_OUT);
	AUTO_FREE char *name =
		xformat("%.*s.aite", (int)strcspn(path_name(journey), "."), path_name(journey));
	AUTO_FREE char *path =
		out ? xstrdup(out) : path_join(settings_text(settings, SETTING_SCRIPTS), name);

	return path_relative(".", path);
}

static int reset_if_fresh(const struct writer *writer, struct error *err)
{
	return json_bool(writer->journey, "fresh") ? reset_app(writer->talk->model.settings, err)
						   : 0;
}

static int open_first_page(struct writer *writer, const char *path, struct error *err)
{
	struct talk *talk = writer->talk;
	struct live *live = &talk->live;

	if (reset_if_fresh(writer, err) < 0 ||
	    live_start(live, talk->model.settings, NULL, err) < 0)
		return -1;
	replace_string(&live->script, path);
	live_set_start(live, json_text(json_get(writer->draft, "start"), "url"),
		       json_string(writer->draft, "session"));
	if (live_serve_script_folder(live, err) < 0)
		return -1;
	talk_license(talk, json_text(writer->journey, "wording"));
	live_hide_named(live, json_text(writer->journey, "text"));
	talk->licence.files = json_get(writer->journey, "files");
	talk->tier = MODEL_STRONG;
	AUTO_JSON cJSON *result = live_visit(live, err);
	const cJSON *failure = json_get(result, "failure");
	if (failure)
		return error_set(
			err, reason_is(failure, REASON_NAVIGATION) ? EXIT_OUTSIDE : EXIT_INVALID,
			"cannot open the first page (see --base-url, and `start` in the "
			"journey): %s",
			json_text(failure, "message"));
	return result ? 0 : -1;
}

/* A session's test has run in a Chrome of its own, where the model cannot see the page. */
static int show_failure(struct writer *writer, const cJSON *test, struct error *err)
{
	if (!json_get(test, "session"))
		return 0;
	if (reset_if_fresh(writer, err) < 0)
		return -1;
	AUTO_JSON cJSON *result = live_replay(&writer->talk->live, test, err);
	return result ? 0 : -1;
}

/* What is run is the very text that will be written. */
static int prove(struct writer *writer, struct error *err)
{
	struct live *live = &writer->talk->live;

	for (;;) {
		AUTO_FREE char *text = draft_text(writer->draft);
		AUTO_JSON cJSON *test = draft_parse(text, live->script, err);

		program_say("aite-author", "running it from clean, attempt %d", ++writer->attempts);
		if (!test || reset_if_fresh(writer, err) < 0)
			return -1;
		AUTO_JSON cJSON *result = live_run(live, test, err);
		if (!result || status_is(result, STATUS_PASSED))
			return result ? 0 : -1;
		const cJSON *failure = json_get(result, "failure");
		AUTO_FREE char *why = failure_sentence(failure);
		if (!failure ||
		    writer->attempts >= settings_number(live->settings, SETTING_ATTEMPTS))
			return error_set(err, EXIT_FAILED,
					 "it is not green after %d attempts: %s: %s",
					 writer->attempts, json_text(failure, "source"), why);
		if (show_failure(writer, test, err) < 0 || writer_revise(writer, failure, err) < 0)
			return -1;
	}
}

static void tell_written(struct buf *text, const struct writer *writer, const char *path)
{
	AUTO_FREE char *run = verb_run_command(&writer->talk->live, writer->draft, path);
	AUTO_JSON cJSON *commands = draft_commands(writer->draft, NULL);
	bool checks = false;

	JSON_EACH (command, commands)
		checks |= command_checks(command);
	tell_line(text, "wrote %s, green from clean. Run it with: %s", path, run);
	if (!checks)
		tell_line(text, "The journey expects nothing, so the script checks nothing.");
	tell_line(text, "Green is not approval: read the script before you commit it.");
}

/* `why` is NULL when the script has been written. */
static int report(const struct writer *writer, const char *path, const char *why, struct error *err)
{
	const struct model_run *model = &writer->talk->model;
	AUTO_FREE char *spent = usage_describe(&model->usage);
	AUTO_FREE char *script = draft_text(writer->draft);
	AUTO_BUF struct buf text = {0};
	AUTO_JSON cJSON *fields = json_build(
		"{status:%s, file:%s, why:%s, attempts:%d, uncovered:[], script:%s, usage:%J}",
		why ? "needs-human" : "green", why ? NULL : path, why, writer->attempts, script,
		usage_to_json(&model->usage));

	if (why)
		tell_line(&text, "needs-human: %s", why);
	else
		tell_written(&text, writer, path);
	JSON_EACH (step, json_get(writer->draft, "steps")) {
		if (!json_get(step, "sentence") || json_bool(step, "covered"))
			continue;
		json_append(fields, "uncovered", json_copy(json_get(step, "name")));
		tell_line(&text, "not covered: %d. %s", json_int(step, "sentence", 0),
			  json_text(step, "name"));
	}
	tell_line(&text, "%s", spent);
	if (why) {
		tell_line(&text, "Nothing was written. The last accepted version:");
		tell_lines(&text, script);
	}
	if (verb_print(model->settings, "authored", fields, buf_text(&text), err) < 0)
		return -1;
	return why ? EXIT_FAILED : EXIT_PASSED;
}

static int write_script(struct writer *writer, const char *path, struct error *err)
{
	const struct settings *settings = writer->talk->model.settings;
	struct error unclosed;
	int code = open_first_page(writer, path, err);
	bool begun = code == 0;

	if (code == 0 && (code = writer_write(writer, err)) == 0 &&
	    (code = prove(writer, err)) == 0) {
		AUTO_FREE char *text = draft_text(writer->draft);

		code = destination_write(settings_text(settings, SETTING_SCRIPTS), path, text, err);
	}
	live_close(&writer->talk->live, &unclosed);
	if (!begun)
		return -1;
	/* A cap or a broken model keeps its own exit code, and the work so far is still shown. */
	struct error cause = *err;
	int shown = report(writer, path, code < 0 ? cause.text : NULL, err);
	return code < 0 && shown >= 0 ? (int)cause.exit : shown;
}

static int check_ready(const struct settings *settings, const cJSON *journey, const char *path,
		       struct error *err)
{
	if (json_bool(journey, "fresh") && !settings_text(settings, SETTING_RESET_CMD))
		return error_set(err, EXIT_INVALID,
				 "the journey needs a fresh server; give --reset-cmd");
	if (destination_check(settings_text(settings, SETTING_SCRIPTS), path, err) < 0)
		return -1;
	return model_check_settings(settings, err);
}

static int author(const struct settings *settings, const cJSON *journey, const char *path,
		  struct error *err)
{
	AUTO_TALK struct talk talk = {0};
	AUTO_JSON cJSON *draft = plan_draft(settings, journey, path, err);

	if (!draft || talk_start(&talk, settings, "author", err) < 0)
		return -1;
	return write_script(&(struct writer){&talk, journey, draft, 0}, path, err);
}

static int print_skipped(const struct settings *settings, const char *why, struct error *err)
{
	AUTO_JSON cJSON *fields = json_build("{status:'skipped', why:%s}", why);
	AUTO_BUF struct buf text = {0};

	tell_line(&text, "skipped: %s", why);
	return verb_print(settings, "authored", fields, buf_text(&text), err);
}

int verb_author(const struct settings *settings, struct error *err)
{
	if (settings->operand_count != 1)
		return error_set(err, EXIT_INVALID, "name one journey");
	AUTO_FREE char *path = script_path(settings, settings->operands[0]);
	AUTO_FREE char *folder = path_folder(path);
	AUTO_JSON cJSON *journey = journey_read(settings->operands[0], folder, err);
	if (!journey)
		return -1;
	if (settings_flag(settings, SETTING_PLAN))
		return plan_print(settings, journey, err);
	if (json_get(journey, "skip"))
		return print_skipped(settings, json_text(journey, "skip"), err);
	if (check_ready(settings, journey, path, err) < 0)
		return -1;
	interrupt_catch();
	int made = destination_make_folder(path, err);
	int code = made < 0 ? -1 : author(settings, journey, path, err);
	destination_unmake_folder(path, made);
	return code;
}
