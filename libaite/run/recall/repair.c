#include "run/recall/repair.h"

#include <math.h>

#include "browser/agent.h"
#include "language/script/grammar.h"
#include "language/script/print.h"
#include "language/script/script.h"
#include "language/script/template.h"
#include "repair/locate/rank.h"
#include "repair/locate/rules.h"
#include "repair/lock/effects.h"
#include "repair/lock/retarget.h"
#include "run/failure.h"
#include "run/network/network.h"
#include "run/recall/hold.h"
#include "run/recall/memory.h"

/* Three lists in step: as the page gave them, as a lock would hold them, and where they are. */
struct candidates {
	const struct execution *x;
	cJSON *described;
	cJSON *descriptors;
	struct element *elements;
	int count;
};

static const cJSON *known_element(const struct execution *x)
{
	const struct recall *recall = memory_running(x);

	return recall && json_get(x->written, "target") ? json_get(recall->known, "element") : NULL;
}

static void hold(struct execution *x)
{
	if (hold_begin(x))
		network_intercept(x, x->browser);
}

static bool presses(const struct execution *x)
{
	return !text_has_word("capture hover type", json_text(x->written, "verb"));
}

/* Whether the command would press other words, with nothing to show that they mean the same. */
static bool is_reworded(const struct execution *x, const cJSON *descriptor)
{
	const cJSON *known = known_element(x);

	return known && presses(x) && !rules_says_the_same(known, descriptor) &&
	       !rules_nearly_says_the_same(known, descriptor) &&
	       !rules_means_the_same(known, json_get(memory_running(x)->known, "lookalikes"),
				     descriptor);
}

static void mark_if_reworded(const struct execution *x, const cJSON *descriptor, cJSON *candidate)
{
	if (is_reworded(x, descriptor))
		json_set_string(candidate, "reworded", descriptor_caption(descriptor));
}

bool repair_wants_description(const struct execution *x)
{
	const struct recall *recall = memory_running(x);

	return recall && json_get(x->written, "target") && !recall->repaired &&
	       (recall->learned || known_element(x));
}

static bool finds_only(struct execution *x, const struct look *look, const cJSON *target,
		       const struct element *wanted)
{
	struct error ignored;
	AUTO_JSON cJSON *expanded = variables_expand_tree(&x->variables, target, &ignored);
	AUTO_MATCHES struct matches matches = {0};
	AUTO_JSON cJSON *acting = NULL;

	return expanded && look_find(look, expanded, &matches) == ANSWERED && matches.count == 1 &&
	       matches.items[0].frame == wanted->frame &&
	       look_ask_about(look, &matches.items[0], json_build("{ask:'acting'}"), &acting) ==
		       ANSWERED &&
	       json_int(acting, "handle", 0) == wanted->handle;
}

/* Script text for the least different target that finds this element and no other, or NULL. */
static char *target_for(struct execution *x, const struct look *look, const cJSON *described,
			const struct element *element)
{
	AUTO_JSON cJSON *naming = json_copy(described);
	AUTO_JSON cJSON *offered = NULL;
	bool captures = json_is(x->written, "verb", "capture");

	if (captures)
		json_set(naming, "text", NULL);
	look_ask(look, element->frame,
		 json_build("{ask:'targets', elements:[{handle:%d, wordless:%b}]}", element->handle,
			    captures),
		 &offered);
	json_set(naming, "offers",
		 json_copy(json_get(json_first(json_get(offered, "candidates")), "unique")));
	AUTO_JSON cJSON *choices = retarget_choices(json_get(x->written, "target"), naming,
						    memory_running(x) ? memory_running(x)->values
								      : x->variables.values);
	cJSON *by_part = retarget_by_part(json_get(x->written, "target"), known_element(x));
	if (by_part)
		json_insert(choices, 0, by_part);
	JSON_EACH (choice, choices) {
		AUTO_FREE char *text = script_print_target(choice);
		AUTO_FREE char *masked = mask_text(&x->mask, text);

		if (text_equals(text, masked) && finds_only(x, look, choice, element))
			return xstrdup(text);
	}
	return NULL;
}

static bool is_known_one(const struct execution *x, const cJSON *described)
{
	AUTO_JSON cJSON *now = memory_descriptor(x, described);

	return json_same_field(known_element(x), now, "section") &&
	       json_same_field(known_element(x), now, "record") &&
	       json_same_field(known_element(x), now, "id") &&
	       json_same_field(known_element(x), now, "neighbor_text");
}

static bool is_another(const struct execution *x, const cJSON *described)
{
	AUTO_JSON cJSON *now = memory_descriptor(x, described);
	const cJSON *lookalikes = json_get(memory_running(x)->known, "lookalikes");

	return rules_known_as(known_element(x), lookalikes, now) ||
	       rules_other_record(known_element(x), now) ||
	       rules_may_be_twin(known_element(x), lookalikes, now);
}

/* Counting is the last resort, but lasts longer than a path. */
static char *counted_target(const struct execution *x, const struct element *element)
{
	AUTO_JSON cJSON *target = json_copy(json_get(x->written, "target"));

	for (int i = 0; i < x->rivals.count; i++) {
		if (x->rivals.items[i].frame == element->frame &&
		    x->rivals.items[i].handle == element->handle) {
			json_set_number(target, "index", i + 1);
			return script_print_target(target);
		}
	}
	return NULL;
}

void repair_name_choice(struct execution *x, const struct look *look, const struct element *element,
			cJSON *choice)
{
	const char *source = json_string(json_get(x->command, "target"), "source");
	bool is_own = x->missing ? json_is(x->missing, "source", source)
				 : source && strstr(json_text(x->failure, "expected"), source);
	AUTO_JSON cJSON *reply = NULL;

	if (!is_own || x->blamed.entry ||
	    agent_ask(x->browser, element->frame,
		      json_build("{ask:'describe', handle:%d}", element->handle), look->deadline,
		      &reply) != ANSWERED ||
	    !json_get(reply, "element"))
		return;
	AUTO_FREE char *target = target_for(x, look, json_get(reply, "element"), element);
	AUTO_FREE char *counted =
		!target || text_starts(target, "xpath:") ? counted_target(x, element) : NULL;
	AUTO_JSON cJSON *descriptor =
		known_element(x) ? memory_descriptor(x, json_get(reply, "element")) : NULL;
	json_set_string(choice, "target", counted ? counted : target);
	mark_if_reworded(x, descriptor, choice);
	if (known_element(x) && is_known_one(x, json_get(reply, "element")))
		json_set_bool(choice, "was_used", true);
	else if (known_element(x) && is_another(x, json_get(reply, "element")))
		json_set_bool(choice, "is_other", true);
}

/* Under its new heading, or failing that with no scope. */
static char *rescoped_target(struct execution *x, const struct look *look, const cJSON *described,
			     const struct element *element)
{
	AUTO_JSON cJSON *now = memory_descriptor(x, described);
	AUTO_JSON cJSON *target = json_copy(json_get(x->written, "target"));

	json_set(target, "within", json_build("{text:%s}", json_text(now, "section")));
	if (!*json_text(now, "section") || !finds_only(x, look, target, element))
		json_set(target, "within", NULL);
	return script_print_target(target);
}

void repair_look_elsewhere(struct execution *x, const struct look *look)
{
	AUTO_JSON cJSON *anywhere = json_copy(json_get(x->command, "target"));
	AUTO_MATCHES struct matches matches = {0};
	AUTO_JSON cJSON *reply = NULL;

	if (!known_element(x) || x->blamed.entry || !json_get(anywhere, "within") ||
	    !reason_is(x->failure, REASON_NOT_FOUND | REASON_DRIFTED))
		return;
	json_set(anywhere, "within", NULL);
	if (look_find(look, anywhere, &matches) != ANSWERED || matches.count != 1 ||
	    look_ask_about(look, &matches.items[0], json_build("{ask:'describe'}"), &reply) !=
		    ANSWERED ||
	    is_another(x, json_get(reply, "element")))
		return;
	AUTO_JSON cJSON *now = memory_descriptor(x, json_get(reply, "element"));
	if (!rules_says_the_same(known_element(x), now))
		return;
	AUTO_FREE char *target =
		rescoped_target(x, look, json_get(reply, "element"), &matches.items[0]);
	json_set(x->failure, "elsewhere", json_build("{target:%s}", target));
}

static cJSON *repair_to(const struct execution *x, const cJSON *descriptor, const char *target)
{
	const char *kind = change_name(known_element(x), descriptor);
	AUTO_FREE char *from = descriptor_phrase(known_element(x));
	AUTO_FREE char *to = descriptor_phrase(descriptor);
	AUTO_FREE char *testid = retarget_testid(descriptor);

	return json_build("{kind:%s, from:%s, to:%s, written:%s, target:%s, testid:%s}",
			  kind ? kind : "its surroundings changed", from, to,
			  json_text(json_get(x->written, "target"), "source"), target, testid);
}

/* Takes the repair. */
static int fail_proposing(struct execution *x, cJSON *repair, const char *rule, const char *why)
{
	fail(x, REASON_DRIFTED, "%s may have become %s, but %s", json_text(repair, "from"),
	     json_text(repair, "to"), why);
	fail_wanting(x, json_text(repair, "from"), json_text(repair, "to"));
	json_set_string(repair, "rule", rule);
	json_set_string(repair, "refused", why);
	if (text_has_word("weak reworded strict", rule))
		json_set_bool(repair, "plausible", true);
	json_set(x->failure, "proposal", repair);
	return -1;
}

/* The way to approve the new label is to write it down, so that is the proposal. */
static enum attempt sound_alarm(struct execution *x, const cJSON *descriptor, const char *alarm)
{
	AUTO_JSON cJSON *target = json_copy(json_get(x->written, "target"));
	AUTO_FREE char *caption = template_from_text(descriptor_caption(descriptor));

	json_append(target, "forms", json_build("{by:'name', value:%s}", caption));
	AUTO_FREE char *text = script_print_target(target);
	cJSON *repair = repair_to(x, descriptor, text);
	json_set_number(repair, "score", 1);
	return attempt_again(fail_proposing(x, repair, "destructive", alarm));
}

static enum attempt refuse_guess(struct execution *x, const char *leak)
{
	fail(x, REASON_DRIFTED, "it was not pressed, since %s", leak);
	json_set_string(x->failure, "leak", leak);
	return ATTEMPT_FAILED;
}

/* The script asks for this very element, so it is pressed, but never in silence. */
static void hold_relabelled(struct execution *x, const cJSON *descriptor)
{
	hold(x);
	if (is_reworded(x, descriptor))
		command_note(x, "its label was \"%s\", and is now \"%s\"",
			     descriptor_caption(known_element(x)), descriptor_caption(descriptor));
}

enum attempt repair_meet(struct execution *x, const struct look *look,
			 const struct element *element, const cJSON *described)
{
	struct recall *recall = memory_running(x);
	AUTO_JSON cJSON *asked = NULL;

	if (!recall)
		return ATTEMPT_DONE;
	recall->element = *element;
	if (hold_leak(x))
		return refuse_guess(x, hold_leak(x));
	if (json_get(x->written, "trial"))
		hold(x);
	if (!repair_wants_description(x))
		return ATTEMPT_DONE;
	if (!described) {
		enum call_end end =
			agent_ask(x->browser, element->frame,
				  json_build("{ask:'describe', handle:%d}", element->handle),
				  look->deadline, &asked);

		if (end != ANSWERED || json_bool(asked, "gone"))
			return end ? attempt_after(x, end) : ATTEMPT_DONE;
		described = asked;
	}
	AUTO_JSON cJSON *descriptor = memory_descriptor(x, json_get(described, "element"));
	AUTO_FREE char *alarm =
		presses(x) && known_element(x) ? rules_alarm(known_element(x), descriptor) : NULL;
	if (alarm)
		return sound_alarm(x, descriptor, alarm);
	if (presses(x) && known_element(x) && rules_relabelled(known_element(x), descriptor))
		hold_relabelled(x, descriptor);
	if (recall->learned) {
		json_set(recall->learned, "element", json_steal(&descriptor));
		json_set(recall->learned, "lookalikes", cJSON_CreateArray());
		JSON_EACH (lookalike, json_get(described, "lookalikes"))
			json_append(recall->learned, "lookalikes", memory_descriptor(x, lookalike));
	}
	return ATTEMPT_DONE;
}

bool repair_is_possible(const struct execution *x)
{
	return known_element(x) && !memory_running(x)->repaired && !json_get(x->written, "trial") &&
	       reason_is(x->failure, REASON_NOT_FOUND) && !json_bool(x->options, "optional");
}

static bool is_tick(const cJSON *descriptor)
{
	return text_has_word("checkbox radio switch", json_text(descriptor, "role"));
}

static void collect(struct frame *frame, const cJSON *reply, void *arg)
{
	struct candidates *found = arg;
	const cJSON *known = known_element(found->x);
	size_t most =
		(size_t)found->count + (size_t)cJSON_GetArraySize(json_get(reply, "candidates"));

	found->elements = xreallocarray(found->elements, most + 1, sizeof(struct element));
	JSON_EACH (candidate, json_get(reply, "candidates")) {
		if (json_is(known, "kind", "field") && is_tick(known) != is_tick(candidate))
			continue;
		cJSON *descriptor = memory_descriptor(found->x, candidate);
		json_set_string(descriptor, "frame", frame->id);
		cJSON_AddItemToArray(found->descriptors, descriptor);
		cJSON_AddItemToArray(found->described, json_copy(candidate));
		found->elements[found->count++] =
			element_in(frame, json_int(candidate, "handle", 0));
	}
}

static enum attempt take_or_refuse(struct execution *x, const struct look *look,
				   const struct candidates *found, const struct ranking *ranking)
{
	struct recall *recall = memory_running(x);

	if (ranking->outcome == LOCATED_NOT_FOUND)
		return ATTEMPT_FAILED;
	recall->element = found->elements[ranking->index];
	AUTO_FREE char *target = target_for(
		x, look, cJSON_GetArrayItem(found->described, ranking->index), &recall->element);
	cJSON *repair = repair_to(x, ranking->best, target);
	json_set_number(repair, "score", round(ranking->score * 100) / 100);
	if (!ranking->refused && !settings_flag(x->settings, SETTING_STRICT)) {
		cJSON_Delete(recall->repair);
		recall->repair = repair;
		hold(x);
		return ATTEMPT_DONE;
	}
	mark_if_reworded(x, ranking->best, repair);
	if (ranking->outcome == LOCATED_AMBIGUOUS) {
		AUTO_FREE char *rival = descriptor_phrase(ranking->rival);
		AUTO_FREE char *why = xformat("%s is about as likely", rival);

		fail_proposing(x, repair, ranking->rule, why);
	} else {
		fail_proposing(x, repair, ranking->refused ? ranking->rule : "strict",
			       ranking->refused ? ranking->refused : "--strict allows no repair");
	}
	x->culprit = recall->element;
	return ATTEMPT_FAILED;
}

enum attempt repair_find(struct execution *x, const struct look *look, struct element *element)
{
	const struct recall *recall = memory_running(x);
	const cJSON *known = known_element(x);
	AUTO_JSON cJSON *described = cJSON_CreateArray();
	AUTO_JSON cJSON *descriptors = cJSON_CreateArray();
	struct candidates found = {x, described, descriptors, NULL, 0};
	struct ranking ranking;
	enum call_end end =
		look_ask_frames(look, json_get(x->command, "target"),
				json_build("{ask:'candidates', tag:%s, kind:%s, words:%s}",
					   json_string(known, "tag"), json_string(known, "kind"),
					   descriptor_caption(known)),
				collect, &found);
	AUTO_FREE struct element *elements = found.elements;

	if (end != ANSWERED)
		return attempt_after(x, end);
	rank(&(struct question){.target = known,
				.candidates = descriptors,
				.lookalikes = json_get(recall->known, "lookalikes"),
				.misses = json_get(recall->known, "misses"),
				.is_gated = json_first(json_get(recall->gate, "effects")) &&
					    !json_is(x->options, "effect", "any"),
				.is_unheld = command_has(x->written, TRAIT_GATED) &&
					     !hold_is_possible(x)},
	     &ranking);
	enum attempt outcome = take_or_refuse(x, look, &found, &ranking);
	*element = recall->element;
	ranking_release(&ranking);
	return outcome;
}

static void count_repairs(struct execution *x, int more)
{
	json_set_number(x->result, "repairs", json_int(x->result, "repairs", 0) + more);
}

void repair_confirm(struct execution *x)
{
	struct recall *recall = memory_running(x);
	struct error ignored;
	AUTO_JSON cJSON *target =
		script_parse_target(json_text(recall->repair, "target"), &ignored);
	cJSON *expanded = target ? variables_expand_tree(&x->variables, target, &ignored) : NULL;

	if (expanded)
		json_set(x->command, "target", expanded);
	recall->repaired = true;
	if (json_string(known_element(x), "href") && !recall->opened)
		recall->opened = effect_path(recall->values, json_text(known_element(x), "href"));
	/* The lock keeps the old element until a person accepts the new one. */
	while (json_first(recall->learned))
		cJSON_DeleteItemFromArray(recall->learned, 0);
	json_set(x->entry, "repair", json_steal(&recall->repair));
	count_repairs(x, 1);
}

int repair_withdraw(struct execution *x, cJSON *entry, const char *why)
{
	count_repairs(x, -1);
	return fail_proposing(x, cJSON_DetachItemFromObjectCaseSensitive(entry, "repair"), "effect",
			      why);
}
