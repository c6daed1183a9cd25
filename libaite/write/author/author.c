/* `aite author`: from a journey to a script that is green from a clean state. */
#include "core/base/file.h"
#include "core/base/interrupt.h"
#include "core/results/result.h"
#include "core/settings/program.h"
#include "write/author/destination.h"
#include "write/author/plan.h"
#include "write/author/sorting.h"
#include "write/author/verbs.h"
#include "write/author/writer.h"
#include "write/journey/journey.h"
#include "write/live/commands.h"
#include "write/live/draft.h"
#include "write/live/telling.h"
#include "write/live/verbs.h"

enum {
	MOST_RESTARTS = 2
};

static char *script_path(const struct settings *settings, const char *journey)
{
	const char *out = settings_text(settings, SETTING_OUT);
	AUTO_FREE char *name =
		xformat("%.*s.aite", (int)strcspn(path_name(journey), "."), path_name(journey));
	AUTO_FREE char *path =
		out ? xstrdup(out) : path_join(settings_text(settings, SETTING_SCRIPTS), name);

	return path_relative(".", path);
}

static cJSON *visit_start(struct writer *writer, struct error *err)
{
	struct live *live = &writer->talk->live;
	cJSON *start = json_get(writer->draft, "start");
	AUTO_FREE char *other = plan_other_start(writer->journey);
	cJSON *result = live_visit(live, err);

	if (!other || !json_is(start, "url", "/") ||
	    !text_starts(json_string(json_get(result, "failure"), "found"), "status 4"))
		return result;
	cJSON_Delete(result);
	json_set_string(start, "url", other);
	live_set_start(live, other, json_string(writer->draft, "session"));
	return live_visit(live, err);
}

static int open_first_page(struct writer *writer, const char *path, struct error *err)
{
	struct talk *talk = writer->talk;
	struct live *live = &talk->live;

	live_release(live);
	if (writer_reset(writer, err) < 0 || live_start(live, talk->model.settings, NULL, err) < 0)
		return -1;
	replace_string(&live->script, path);
	json_set(live->state, "header",
		 json_build("{background:%j}", json_get(writer->draft, "background")));
	live_set_start(live, json_text(json_get(writer->draft, "start"), "url"),
		       json_string(writer->draft, "session"));
	if (live_serve_script_folder(live, err) < 0)
		return -1;
	talk_license(talk, json_text(writer->journey, "wording"));
	live_hide_named(live, json_text(writer->journey, "text"));
	talk->licence.files = json_get(writer->journey, "files");
	talk->licence.untrusted = settings_flag(live->settings, SETTING_UNTRUSTED);
	talk->licence.harmless = talk->licence.untrusted &&
				 !settings_flag(live->settings, SETTING_ALLOW_DESTRUCTIVE);
	talk->licence.waivable = writer->waivable;
	talk->tier = MODEL_STRONG;
	AUTO_JSON cJSON *result = visit_start(writer, err);
	const cJSON *failure = json_get(result, "failure");
	if (failure)
		return error_set(
			err, reason_is(failure, REASON_NAVIGATION) ? EXIT_OUTSIDE : EXIT_INVALID,
			"cannot open the first page (see --base-url, and `start` in the "
			"journey): %s",
			json_text(failure, "message"));
	return result ? 0 : -1;
}

static void tell_written(struct buf *text, const struct writer *writer, const char *path)
{
	AUTO_FREE char *run = verb_run_command(&writer->talk->live, writer->draft, path);
	AUTO_JSON cJSON *commands = draft_commands(writer->draft, NULL);
	bool checks = false;

	JSON_EACH (command, commands)
		checks |= command_checks(command);
	tell_line(text, "wrote %s, green from clean. Run it with: %s", path, run);
	if (settings_flag(writer->talk->model.settings, SETTING_NO_FAULTS))
		tell_line(text, "No fault was tried, so it may stay green when the app breaks.");
	else
		tell_line(text, "It turned red under each of %d faults.", writer->faults);
	if (writer->waived)
		tell_line(text, "It stayed green under %d more, and each `waive:` says why.",
			  writer->waived);
	if (!checks)
		tell_line(text, "The journey expects nothing, so the script checks nothing.");
	tell_line(text, "Green is not approval: read the script before you commit it.");
}

/* `why` is NULL when the script has been written. Otherwise `path` is its draft's, or NULL. */
static int report(const struct writer *writer, const char *script, const char *path,
		  const char *why, struct error *err)
{
	const struct model_run *model = &writer->talk->model;
	AUTO_FREE char *spent = usage_describe(&model->usage);
	AUTO_BUF struct buf text = {0};
	AUTO_JSON cJSON *fields =
		json_build("{status:%s, file:%s, draft:%s, why:%s, attempts:%d, faults:%d, "
			   "uncovered:[], script:%s, "
			   "usage:%J}",
			   why ? "needs-human" : "green", why ? NULL : path, why ? path : NULL, why,
			   writer->attempts, writer->faults, script, usage_to_json(&model->usage));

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
	if (why && path)
		tell_line(&text, "The draft is %s. It is skipped until you finish it.", path);
	if (why && !path) {
		tell_line(&text, "Nothing was written. The last accepted version:");
		tell_lines(&text, script);
	}
	if (verb_print(model->settings, "authored", fields, buf_text(&text), err) < 0)
		return -1;
	return why ? EXIT_FAILED : EXIT_PASSED;
}

static int write_steps(struct writer *writer, const char *path, struct error *err)
{
	if (sorting_ask(writer->talk, writer->draft, err) < 0)
		return -1;
	writer_introduce(writer);
	for (int restarts = 0; writer_write(writer, err) < 0; restarts++) {
		if (!writer->wants_restart || restarts == MOST_RESTARTS)
			return -1;
		writer_restart(writer);
		if (live_close(&writer->talk->live, err) < 0 ||
		    open_first_page(writer, path, err) < 0)
			return -1;
	}
	return 0;
}

/* Skipped, since half a test could pass. A check that has said no stays, as it may show a bug. */
static void mark_unfinished(struct writer *writer, const char *why)
{
	AUTO_FREE char *masked = mask_text(&writer->talk->live.mask, why);
	AUTO_FREE char *note = xformat("This draft needs a person: %s", masked);

	json_set_string(writer->draft, "skip", "an unfinished draft");
	json_append(writer->draft, "notes", cJSON_CreateString(note));
	JSON_EACH (step, json_get(writer->draft, "steps")) {
		AUTO_FREE char *left = xformat("Not covered: %d. %s", json_int(step, "sentence", 0),
					       json_text(step, "name"));

		if (!json_get(step, "sentence") || json_bool(step, "covered"))
			continue;
		json_append(writer->draft, "notes", cJSON_CreateString(left));
		if (json_get(step, "binding"))
			json_set(step, "commands", json_copy(json_get(step, "binding")));
	}
}

/* Adds the journey's test to the script, green or not, unless its first page never opened. */
static int write_test(struct writer *writer, const char *path, struct buf *script,
		      struct error *err)
{
	struct error unclosed;
	int code = open_first_page(writer, path, err);

	if (code == 0) {
		code = write_steps(writer, path, err) < 0 ? -1 : writer_prove(writer, err);
		if (code < 0)
			mark_unfinished(writer, err->text);
		AUTO_FREE char *text = draft_text(writer->draft);
		buf_format(script, "%s%s", script->length ? "\n" : "", text);
	}
	live_close(&writer->talk->live, &unclosed);
	return code;
}

static int write_script(struct writer *writer, const cJSON *journeys, const cJSON *drafts,
			const char *path, struct error *err)
{
	const char *scripts = settings_text(writer->talk->model.settings, SETTING_SCRIPTS);
	AUTO_BUF struct buf script = {0};
	int code = 0;

	for (int i = 0; code == 0 && i < cJSON_GetArraySize(journeys); i++) {
		writer->journey = cJSON_GetArrayItem(journeys, i);
		writer->draft = cJSON_GetArrayItem(drafts, i);
		code = write_test(writer, path, &script, err);
	}
	if (!script.length)
		return -1;
	if (code == 0)
		code = destination_write(scripts, path, buf_text(&script), err);
	/* A cap or a broken model keeps its own exit code, and the work so far is still shown. */
	struct error cause = *err;
	AUTO_FREE char *draft =
		code < 0 ? destination_write_draft(scripts, path, buf_text(&script)) : NULL;
	int shown = report(writer, buf_text(&script), code < 0 ? draft : path,
			   code < 0 ? cause.text : NULL, err);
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

static int author(const struct settings *settings, const cJSON *journeys, const char *path,
		  struct error *err)
{
	AUTO_TALK struct talk talk = {0};
	AUTO_JSON cJSON *drafts = cJSON_CreateArray();

	JSON_EACH (journey, journeys) {
		if (!cJSON_AddItemToArray(drafts, plan_draft(settings, journey, path, err)))
			return -1;
	}
	if (talk_start(&talk, settings, "author", err) < 0)
		return -1;
	AUTO_JSON cJSON *reads = cJSON_CreateArray();
	AUTO_JSON cJSON *waivable = cJSON_CreateArray();
	struct writer writer = {.talk = &talk, .reads = reads, .waivable = waivable};
	int code = write_script(&writer, journeys, drafts, path, err);
	cJSON_Delete(writer.evidence);
	free(writer.evidence_for);
	return code;
}

static int print_plans(const struct settings *settings, const cJSON *journeys, struct error *err)
{
	JSON_EACH (journey, journeys) {
		if (plan_print(settings, journey, err) < 0)
			return -1;
	}
	return 0;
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
	AUTO_JSON cJSON *journeys = journeys_read(settings->operands[0], folder, err);
	/* The first stands for all in what comes from the front matter. */
	const cJSON *journey = json_first(journeys);
	if (!journey)
		return -1;
	if (settings_flag(settings, SETTING_PLAN))
		return print_plans(settings, journeys, err);
	if (json_get(journey, "skip"))
		return print_skipped(settings, json_text(journey, "skip"), err);
	if (check_ready(settings, journey, path, err) < 0)
		return -1;
	interrupt_catch();
	int made = destination_make_folder(path, err);
	int code = made < 0 ? -1 : author(settings, journeys, path, err);
	destination_unmake_folder(path, made);
	return code;
}
