#include "repair/lock/gate.h"

#include "core/web/body_fields.h"
#include "repair/lock/effects.h"

static bool is_gated(const cJSON *effect)
{
	return text_has_word("write navigation", json_text(effect, "kind"));
}

static int count_same(const cJSON *effects, const cJSON *wanted, const char *with_field)
{
	int count = 0;

	JSON_EACH (effect, effects)
		count += effect_same(effect, wanted) &&
			 (!with_field || json_get(effect, with_field));
	return count;
}

/* A write that the page also sends unasked, or over and over, is not this action's doing. */
static bool is_background(const struct gate_case *gate, const cJSON *effect)
{
	if (json_bool(effect, "polls"))
		return true;
	return json_is(effect, "kind", "write") && !effects_find(gate->expected, effect) &&
	       (json_bool(effect, "background") || effects_find(gate->strays, effect) ||
		count_same(gate->seen, effect, NULL) > 2);
}

/* A lock can hold a request that only a longer look shows to be polling. */
static bool turns_out_to_poll(const struct gate_case *gate, const cJSON *expected)
{
	return count_same(gate->seen, expected, "polls") > 0;
}

static bool is_missing_write(const struct gate_case *gate, const cJSON *effect)
{
	return json_is(effect, "kind", "write") && !effects_find(gate->seen, effect) &&
	       !effects_find(gate->strays, effect);
}

static bool misses_a_write(const struct gate_case *gate)
{
	JSON_EACH (effect, gate->expected) {
		if (is_missing_write(gate, effect))
			return true;
	}
	return false;
}

/* A write that the page used to wait for has not moved to one that it sends and forgets. */
static bool has_moved(const struct gate_case *gate, const cJSON *missing)
{
	JSON_EACH (effect, gate->seen) {
		if (json_is(effect, "kind", "write") && !json_get(effect, "failed") &&
		    !is_background(gate, effect) && !effects_find(gate->expected, effect) &&
		    (json_bool(missing, "unawaited") || !json_bool(effect, "unawaited")))
			return true;
	}
	return false;
}

static bool loses_a_write(const struct gate_case *gate)
{
	JSON_EACH (effect, gate->expected) {
		if (is_missing_write(gate, effect) && json_bool(effect, "ok") &&
		    !has_moved(gate, effect))
			return true;
	}
	return false;
}

static enum gate_state judge_answers(const struct gate_case *gate)
{
	enum gate_state state = GATE_PASSES;

	JSON_EACH (effect, gate->expected) {
		int sent = count_same(gate->seen, effect, NULL);

		/* One success is enough: an app may retry after refreshing its token. */
		if (!json_bool(effect, "ok") || !sent || count_same(gate->seen, effect, "ok"))
			continue;
		if (count_same(gate->seen, effect, "failed") == sent)
			return GATE_WRITE_FAILS;
		if (!json_bool(effect, "slow"))
			state = GATE_AWAITS_ANSWER;
	}
	return state;
}

/* A link may become a button that posts to the address which it used to open. */
static bool posts_where_it_led(const struct gate_case *gate, const cJSON *effect)
{
	AUTO_JSON cJSON *visit =
		json_build("{kind:'navigation', url:%s}", json_text(effect, "url"));
	AUTO_JSON cJSON *link = json_build("{kind:'navigation', url:%s}", gate->opened);

	return gate->opened && json_first(gate->expected) && json_is(effect, "method", "POST") &&
	       !json_get(effect, "failed") && effect_same(visit, link);
}

/* The address that it asks for, where a redirect then took it on. */
static bool sets_out_as_before(const struct gate_case *gate, const cJSON *effect)
{
	AUTO_JSON cJSON *link = json_build("{kind:'navigation', url:%s}", gate->opened);

	JSON_EACH (expected, gate->expected) {
		json_set_string(link, "url",
				json_string(expected, "via") ? json_text(expected, "via")
							     : gate->opened);
		if (json_string(link, "url") && effect_same(link, effect))
			return true;
	}
	return false;
}

bool gate_admits(const struct gate_case *gate, const cJSON *effect)
{
	const cJSON *expected = effects_find(gate->expected, effect);

	if (expected)
		return !body_fields_conflict(json_string(expected, "fields"),
					     json_string(effect, "fields"));
	if (json_is(effect, "kind", "navigation"))
		return sets_out_as_before(gate, effect);
	return effects_find(gate->strays, effect) || posts_where_it_led(gate, effect);
}

static bool repair_does_the_same(const struct gate_case *gate)
{
	bool wrote = false;

	JSON_EACH (effect, gate->expected) {
		if (!effects_find(gate->seen, effect))
			return false;
		wrote |= json_is(effect, "kind", "write");
	}
	JSON_EACH (effect, gate->seen) {
		if (effects_find(gate->expected, effect) || is_background(gate, effect) ||
		    posts_where_it_led(gate, effect))
			continue;
		/* A further write beside the same ones is allowed, unless it deletes. */
		if (json_is(effect, "kind", "write") ? !wrote || json_is(effect, "method", "DELETE")
						     : !json_first(gate->expected))
			return false;
	}
	return true;
}

/* How many of the expected navigations and writes are among `effects`; all of them for NULL. */
static int count_expected(const struct gate_case *gate, const cJSON *effects)
{
	int count = 0;

	JSON_EACH (effect, gate->expected)
		count += is_gated(effect) && !turns_out_to_poll(gate, effect) &&
			 (!effects || effects_find(effects, effect));
	return count;
}

static bool does_something_else(const struct gate_case *gate)
{
	JSON_EACH (effect, gate->seen) {
		if (!json_is(effect, "kind", "dialog") && !json_get(effect, "failed") &&
		    !is_background(gate, effect))
			return true;
	}
	return false;
}

enum gate_state gate_judge(const struct gate_case *gate)
{
	enum gate_state answers = judge_answers(gate);
	int expected = count_expected(gate, NULL);

	if (answers == GATE_WRITE_FAILS)
		return answers;
	if (gate->repaired)
		return repair_does_the_same(gate) ? answers : GATE_REPAIR_DIFFERS;
	if (loses_a_write(gate))
		return GATE_NO_EFFECT;
	if (expected == 0 || count_expected(gate, gate->seen) > 0)
		return answers == GATE_PASSES && misses_a_write(gate) ? GATE_PARTLY : answers;
	if (count_expected(gate, gate->strays) == expected)
		return GATE_PASSES_EARLY;
	return does_something_else(gate) ? GATE_DOES_OTHERWISE : GATE_NO_EFFECT;
}

cJSON *gate_lesson(const struct gate_case *gate)
{
	AUTO_JSON cJSON *own = cJSON_CreateArray();

	if (gate->repaired || count_expected(gate, gate->seen) > 0)
		return NULL;
	JSON_EACH (effect, gate->seen) {
		if (!is_background(gate, effect))
			cJSON_AddItemToArray(own, json_copy(effect));
	}
	return effects_for_lock(own);
}
