#include "write/author/unnoticed.h"

#include "audit/readiness/waivers.h"
#include "language/script/grammar.h"
#include "language/script/print.h"
#include "write/author/vet.h"
#include "write/journey/prose.h"
#include "write/live/commands.h"
#include "write/live/draft.h"
#include "write/live/telling.h"

/* An unnoticed fault, and where it stands in the draft. */
struct miss {
	const cJSON *fault;
	const cJSON *faults;
	const char *request; /* NULL for a withheld action */
	const cJSON *step;
	cJSON *command;
	int step_from; /* the lines of that step */
	int step_to;
};

static int line_of(const cJSON *command)
{
	return json_int(command, "line", 0);
}

/* The test has the draft's steps that are not empty, with the same commands. */
static bool locate(struct miss *miss, const cJSON *draft, const cJSON *test)
{
	const cJSON *parsed = json_first(json_get(test, "steps"));

	JSON_EACH (step, json_get(draft, "steps")) {
		cJSON *command = json_first(json_get(step, "commands"));

		if (!command || !parsed)
			continue;
		JSON_EACH (numbered, json_get(parsed, "commands")) {
			if (command && !command_included(numbered) &&
			    line_of(numbered) == line_of(miss->fault)) {
				miss->step = step;
				miss->command = command;
				miss->step_from = line_of(parsed);
				miss->step_to = parsed->next ? line_of(parsed->next) : INT32_MAX;
				return true;
			}
			command = command ? command->next : NULL;
		}
		parsed = parsed->next;
	}
	return false;
}

static bool is_claimed_later(const struct miss *miss, const char *value)
{
	for (const cJSON *step = miss->step; step; step = step->next) {
		if (json_get(step, "claim") &&
		    (!value || prose_has(json_text(step, "claim"), value)))
			return true;
	}
	return false;
}

static bool enters_what_is_claimed(const struct miss *miss)
{
	JSON_EACH (value, command_has(miss->command, TRAIT_ENTERS) ? json_get(miss->command, "args")
								   : NULL) {
		if (is_claimed_later(miss, value->valuestring))
			return true;
	}
	return false;
}

/* Whether a fault of this kind, on these lines, turned the test red. */
static bool is_noticed(const struct miss *miss, const char *kind, int from, int to)
{
	JSON_EACH (other, miss->faults) {
		if (json_is(json_get(other, "fault"), "kind", kind) && line_of(other) >= from &&
		    line_of(other) <= to && json_same_field(other, miss->fault, "file") &&
		    text_has_word("noticed stopped", json_text(other, "outcome")))
			return true;
	}
	return false;
}

/* Why the journey itself has no claim on the fault, or NULL. */
static const char *excuse_for(const struct miss *miss)
{
	int line = line_of(miss->fault);

	/* A step that saves must still notice the loss of some write. */
	if (miss->request && json_bool(miss->fault, "unreached") &&
	    (!json_bool(miss->step, "saves") ||
	     is_noticed(miss, "swallow", miss->step_from, miss->step_to)))
		return "the page sends it only at times";
	if (!json_get(miss->step, "sentence") || json_bool(miss->step, "saves"))
		return NULL;
	if (!is_claimed_later(miss, NULL))
		return "the journey claims nothing after this";
	if (miss->request)
		return json_is(json_get(miss->fault, "fault"), "kind", "swallow") ||
				       !command_has(miss->command, TRAIT_GATED) ||
				       is_noticed(miss, "withhold", line, line)
			       ? "this step saves nothing"
			       : NULL;
	return json_is(miss->command, "verb", "type") && !enters_what_is_claimed(miss) &&
			       is_noticed(miss, "withhold", line + 1, miss->step_to)
		       ? "the journey claims the same without it"
		       : NULL;
}

/* A step must keep some fault of each sort that it notices. */
static bool may_be_waived(const struct miss *miss)
{
	if (miss->request)
		return is_noticed(miss, "swallow", miss->step_from, miss->step_to);
	if (enters_what_is_claimed(miss))
		return false;
	return !json_bool(miss->step, "saves") ||
	       is_noticed(miss, "withhold", miss->step_from, miss->step_to);
}

static void waive(const struct miss *miss, const char *reason)
{
	AUTO_FREE char *waiver =
		miss->request ? xformat("%s: %s", miss->request, reason) : xstrdup(reason);

	json_append(json_get(miss->command, "options"), "waive", cJSON_CreateString(waiver));
	AUTO_FREE char *source = script_print_command(miss->command);
	json_set_string(miss->command, "source", source);
}

static void tell_miss(struct buf *trouble, const struct miss *miss, bool is_waivable)
{
	tell_line(trouble, "UNNOTICED %s", json_text(miss->fault, "what"));
	if (miss->request)
		tell_line(trouble, "       sent by: %s",
			  miss->command ? json_text(miss->command, "source")
					: "a command of a fragment");
	if (json_get(miss->step, "sentence"))
		tell_line(trouble, "       in step \"%d\"", json_int(miss->step, "sentence", 0));
	if (is_waivable)
		tell_line(trouble, "       may be waived: waive:\"%s%sREASON\"",
			  miss->request ? miss->request : "", miss->request ? ": " : "");
}

static void settle(const struct miss *miss, cJSON *waivable, struct buf *trouble)
{
	if (waiver_for(miss->command, miss->request))
		return;
	const char *excuse = excuse_for(miss);
	bool is_waivable = excuse || may_be_waived(miss);
	AUTO_FREE char *subject = vet_waiver_subject(miss->command, miss->request);

	if (is_waivable)
		cJSON_AddItemToArray(waivable, cJSON_CreateString(subject));
	if (excuse)
		waive(miss, excuse);
	else
		tell_miss(trouble, miss, is_waivable);
}

void unnoticed_settle(cJSON *draft, const cJSON *test, const cJSON *faults, cJSON *waivable,
		      struct buf *trouble)
{
	JSON_EACH (fault, faults) {
		struct miss miss = {fault, faults, .request = json_string(fault, "request")};

		if (!text_has_word("unnoticed waived", json_text(fault, "outcome")))
			continue;
		if (!json_bool(fault, "included") && locate(&miss, draft, test))
			settle(&miss, waivable, trouble);
		else if (!json_get(fault, "waiver"))
			tell_miss(trouble, &miss, false);
	}
}

char *unnoticed_bare_text(const cJSON *draft)
{
	AUTO_JSON cJSON *bare = json_copy(draft);

	JSON_EACH (step, json_get(bare, "steps")) {
		JSON_EACH (command, json_get(step, "commands"))
			json_set(json_get(command, "options"), "waive", NULL);
	}
	return draft_text(bare);
}
