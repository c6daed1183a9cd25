#include "write/explore/explore.h"

#include "core/base/interrupt.h"
#include "core/settings/child.h"
#include "core/settings/program.h"
#include "core/stages/stages.h"
#include "core/web/http_client.h"
#include "run/secrets.h"
#include "write/live/telling.h"
#include "write/live/verbs.h"

static int walk_app(struct talk *talk, const cJSON *tests, struct buf *pages, struct error *err)
{
	const struct settings *settings = talk->model.settings;
	struct live *live = &talk->live;

	if (live_start(live, settings, NULL, err) < 0)
		return -1;
	secrets_of_tests(settings, tests, &live->mask);
	live_set_start(live, settings->operands[0], settings_text(settings, SETTING_SESSION));
	talk_license(talk, "");
	AUTO_JSON cJSON *result = live_visit(live, err);
	if (json_get(result, "failure"))
		return error_set(err, EXIT_OUTSIDE, "cannot open the first page: %s",
				 json_text(json_get(result, "failure"), "message"));
	return result ? explore_crawl(live, result, pages, err) : -1;
}

/* A page has had a hand in the journey, so it grants nothing. All calls share one run's caps. */
static int author(const struct talk *talk, cJSON *proposal, struct error *err)
{
	AUTO_JSON cJSON *changes = json_build("{model-run:%s, base-url:%j}", talk->model.id,
					      json_get(talk->live.state, "base_url"));
	AUTO_JSON cJSON *argv = json_build("['aite-author', '--json', '--untrusted']");
	struct child child = {.settings = talk->model.settings, .changes = changes, .argv = argv};

	if (settings_flag(child.settings, SETTING_ALLOW_DESTRUCTIVE))
		cJSON_AddItemToArray(argv, cJSON_CreateString("--allow-destructive"));
	cJSON_AddItemToArray(argv, cJSON_CreateString("--"));
	cJSON_AddItemToArray(argv, json_copy(json_get(proposal, "journey")));
	program_say("aite-explore", "authoring %s", json_text(proposal, "journey"));
	AUTO_FREE char *printed = child_run(&child, err);
	AUTO_JSON cJSON *authored = printed ? child_record(printed, "authored") : NULL;
	if (!authored)
		return printed ? error_set(err, EXIT_OUTSIDE, "aite-author gave no result") : -1;
	json_set(proposal, "status", json_copy(json_get(authored, "status")));
	json_set(proposal, "file", json_copy(json_get(authored, "file")));
	json_set(proposal, "why", json_copy(json_get(authored, "why")));
	return 0;
}

static int settle(const struct talk *talk, cJSON *proposal, struct error *err)
{
	const struct settings *settings = talk->model.settings;
	AUTO_BUF struct buf text = {0};

	tell_lines(&text, json_text(proposal, "text"));
	if (!settings_flag(settings, SETTING_JSON))
		fputs(buf_text(&text), stdout);
	json_set_string(proposal, "status", "proposed");
	if (verb_is_approved(settings, "Author it?") && author(talk, proposal, err) < 0)
		return -1;
	buf_truncate(&text, 0);
	tell_line(&text, "%s: %s%s", json_text(proposal, "status"),
		  json_text(proposal, json_get(proposal, "file") ? "file" : "journey"),
		  json_is(proposal, "status", "proposed") ? "; `aite author` writes its script"
							  : "");
	tell_lines(&text, json_text(proposal, "why"));
	return verb_print(settings, "explored", proposal, buf_text(&text), err);
}

static int explore(struct talk *talk, const cJSON *tests, struct error *err)
{
	AUTO_BUF struct buf pages = {0};
	struct error unclosed;
	int code = walk_app(talk, tests, &pages, err);

	live_close(&talk->live, &unclosed);
	AUTO_JSON cJSON *proposals =
		code < 0 ? NULL : explore_propose(talk, buf_text(&pages), tests, err);
	if (!proposals)
		return -1;
	if (!json_first(proposals))
		program_say("aite-explore", "the model proposed no new journey");
	JSON_EACH (proposal, proposals) {
		if (settle(talk, proposal, err) < 0)
			return -1;
		if (json_is(proposal, "status", "needs-human"))
			code = EXIT_FAILED;
	}
	return code;
}

int verb_explore(const struct settings *settings, struct error *err)
{
	AUTO_TALK struct talk talk = {0};
	AUTO_FREE char *origin =
		settings->operand_count ? http_origin(settings->operands[0]) : NULL;

	if (!origin && !(settings->operand_count && settings_text(settings, SETTING_BASE_URL)))
		return error_set(err, EXIT_INVALID,
				 "give an address that starts with http:// or https://, or a path "
				 "and --base-url");
	AUTO_JSON cJSON *tests =
		settings->operand_count > 1
			? stages_parse(settings, settings->operands + 1, false, err)
			: cJSON_CreateArray();
	if (!tests || model_check_settings(settings, err) < 0 ||
	    talk_start(&talk, settings, "explore", err) < 0)
		return -1;
	interrupt_catch();
	return explore(&talk, tests, err);
}
