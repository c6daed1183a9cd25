#include "triage/confirm/amendments.h"

#include "core/secret/mask.h"
#include "core/stream/status.h"
#include "language/script/edit.h"
#include "language/script/grammar.h"
#include "language/script/lexer.h"
#include "language/script/print.h"
#include "language/script/script.h"
#include "language/script/template.h"
#include "repair/accept/script_file.h"
#include "repair/lock/run_values.h"

enum {
	MOST_AMENDMENTS = 6,
	LONGEST_WORDING = 200,
};

struct drafting {
	const cJSON *result;
	const cJSON *failure;
	const cJSON *command;
	cJSON *amendments;
};

static void offer(const struct drafting *drafting, const char *about, const char *now)
{
	const cJSON *failure = drafting->failure;
	const char *was = json_text(failure, "source");
	bool is_check = command_has(failure, TRAIT_AWAITS);

	JSON_EACH (earlier, drafting->amendments) {
		if (json_is(earlier, "now", now))
			return;
	}
	if (!now || text_equals(was, now) || strstr(now, MASK_STAND_IN) ||
	    cJSON_GetArraySize(drafting->amendments) == MOST_AMENDMENTS)
		return;
	cJSON_AddItemToArray(
		drafting->amendments,
		json_build("{about:%s, file:%s, line:%d, was:%s, now:%s, check:%J}", about,
			   json_text(json_string(failure, "file") ? failure : drafting->result,
				     "file"),
			   json_int(failure, "line", 0), was, now,
			   is_check ? cJSON_CreateTrue() : NULL));
}

static void offer_target(const struct drafting *drafting, const char *about, const char *target)
{
	struct error unfit;
	AUTO_FREE char *now = target ? script_retarget_line(json_text(drafting->failure, "source"),
							    target, &unfit)
				     : NULL;

	offer(drafting, about, now);
}

/* A page's words as a script would have them, with this run's values as their variables. */
static char *template_of(const cJSON *result, const char *words)
{
	AUTO_JSON cJSON *values = json_build("{runid:%s}", json_string(result, "runid"));
	AUTO_FREE char *escaped = template_from_text(words);

	json_merge(values, json_get(result, "captured"));
	return run_values_hide(values, escaped);
}

/* The part of a check that holds its words: its one condition, or the target's own. */
static cJSON *wording_of(const cJSON *command, bool is_missing)
{
	cJSON *condition = json_first(json_get(command, "conditions"));

	if (!is_missing)
		return condition && !condition->next &&
				       text_has_word("equals contains", json_text(condition, "op"))
			       ? condition
			       : NULL;
	JSON_EACH (form, json_get(json_get(command, "target"), "forms")) {
		if (text_has_word("text name label placeholder", json_text(form, "by")))
			return form;
	}
	return NULL;
}

static void offer_wording(const struct drafting *drafting, bool is_missing, const char *words)
{
	AUTO_JSON cJSON *command = json_copy(drafting->command);
	cJSON *wording = wording_of(command, is_missing);

	if (!wording || !words || !*words || strlen(words) > LONGEST_WORDING ||
	    !json_is(command, "verb", "verify"))
		return;
	AUTO_FREE char *value = template_of(drafting->result, words);
	json_set_string(wording, "value", value);
	AUTO_FREE char *now = script_print_command(command);
	offer(drafting, "The page's new wording", now);
}

static void offer_wordings(const struct drafting *drafting)
{
	const cJSON *failure = drafting->failure;
	const cJSON *page = json_get(json_get(drafting->result, "changes"), "page");
	bool is_missing = text_starts(json_text(failure, "message"), "nothing matches");
	bool seeks_text = json_is(wording_of(drafting->command, true), "by", "text");

	if (!is_missing) {
		offer_wording(drafting, false, json_string(failure, "found"));
		return;
	}
	JSON_EACH (miss, json_get(failure, "near"))
		offer_wording(drafting, true, json_string(miss, "text"));
	/* These lines already spell the run's id as {{runid}}. */
	JSON_EACH (line, seeks_text ? json_get(page, "added") : NULL) {
		const char *id = strstr(line->valuestring, "{{runid}}");
		AUTO_FREE char *words =
			id ? xformat("%.*s%s%s", (int)(id - line->valuestring), line->valuestring,
				     json_text(drafting->result, "runid"), id + strlen("{{runid}}"))
			   : xstrdup(line->valuestring);

		offer_wording(drafting, true, words);
	}
}

static void offer_choices(const struct drafting *drafting)
{
	bool is_ambiguous = reason_is(drafting->failure, REASON_AMBIGUOUS);

	JSON_EACH (choice, json_get(drafting->failure, "near")) {
		AUTO_FREE char *about =
			xformat("%s: %s%s", is_ambiguous ? "One of the matches" : "A near miss",
				json_text(choice, "description"),
				json_bool(choice, "was_used") ? ", which the green run used" : "");

		offer_target(drafting, about, json_string(choice, "target"));
	}
}

cJSON *amendments_for(const cJSON *result)
{
	const cJSON *failure = json_get(result, "failure");
	const cJSON *proposal = json_get(failure, "proposal");
	struct error unparsed;
	AUTO_JSON cJSON *command = script_parse_command(json_text(failure, "source"), &unparsed);
	struct drafting drafting = {result, failure, command, cJSON_CreateArray()};
	AUTO_FREE char *refused =
		xformat("The refused repair: %s, but %s", json_text(proposal, "to"),
			json_text(proposal, "refused"));

	offer_target(&drafting, refused, json_string(proposal, "target"));
	if (reason_is(failure, REASON_AMBIGUOUS) || !json_is(command, "verb", "verify"))
		offer_choices(&drafting);
	else if (reason_is(failure, REASON_NOT_FOUND | REASON_MISMATCH))
		offer_wordings(&drafting);
	return drafting.amendments;
}

int amendment_apply(const cJSON *amendment, struct error *err)
{
	const char *path = json_text(amendment, "file");
	const char *was = json_text(amendment, "was");
	AUTO_FREE char *text = script_file_read(path, err);
	const char *cursor = text;
	struct span line;

	for (int number = 1; text && line_next(&cursor, &line); number++) {
		const char *start = line.start + strspn(line.start, " \t");
		AUTO_FREE char *written = span_text(line);
		struct error unparsed;

		if (number != json_int(amendment, "line", 0))
			continue;
		AUTO_JSON cJSON *command = script_parse_command(written, &unparsed);
		if (!json_is(command, "source", was) || !text_starts(start, was))
			break;
		AUTO_FREE char *changed = xformat("%.*s%s%s", (int)(start - text), text,
						  json_text(amendment, "now"), start + strlen(was));
		return script_file_replace(path, text, changed, err);
	}
	return text ? error_set(err, EXIT_INVALID,
				"%s:%d has changed since the run: run the script again", path,
				json_int(amendment, "line", 0))
		    : -1;
}
