#include "triage/verdict/moment.h"

#include "core/results/result.h"
#include "language/script/grammar.h"
#include "triage/verdict/trace.h"

static const struct spot NOWHERE = {-1, 0};

static const cJSON *commands_of(const cJSON *trace, int step)
{
	return json_get(result_step(trace, step), "commands");
}

struct spot spot_of_entry(const cJSON *entry)
{
	return (struct spot){json_int(entry, "step", 0), json_int(entry, "position", 0)};
}

bool spot_precedes(struct spot a, struct spot b)
{
	return a.step < b.step || (a.step == b.step && a.position < b.position);
}

struct spot spot_of_failure(const cJSON *result)
{
	struct spot spot = {json_int(json_get(result, "failure"), "step", 1), 0};

	JSON_EACH (command, commands_of(result, spot.step)) {
		spot.position++;
		if (status_is(command, STATUS_FAILED))
			return spot;
	}
	return (struct spot){0};
}

const cJSON *spot_command(const cJSON *trace, struct spot spot)
{
	return spot.position ? cJSON_GetArrayItem(commands_of(trace, spot.step), spot.position - 1)
			     : NULL;
}

static struct spot spot_before(const cJSON *trace, struct spot spot)
{
	for (spot.position--; spot.position <= 0 && spot.step > 0;) {
		spot.step--;
		spot.position = cJSON_GetArraySize(commands_of(trace, spot.step));
	}
	return spot.step > 0 ? spot : (struct spot){0};
}

static struct spot spot_after(const cJSON *trace, struct spot spot)
{
	for (spot.position++; result_step(trace, spot.step) && !spot_command(trace, spot);)
		spot = (struct spot){spot.step + 1, 1};
	return spot;
}

struct spot spot_of_last_action(const cJSON *result, struct spot spot)
{
	do
		spot = spot_before(result, spot);
	while (spot.step && !json_get(spot_command(result, spot), "effects"));
	return spot;
}

struct spot spot_in_green(const cJSON *green, const cJSON *result, struct spot spot)
{
	const char *source = json_string(spot_command(result, spot), "source");
	struct spot found = {trace_same_step(green, result, spot.step), 0};
	int occurrence = 0;
	int position = 0;

	if (spot.step == 0)
		return spot;
	JSON_EACH (command, commands_of(result, spot.step))
		occurrence += ++position <= spot.position && json_is(command, "source", source);
	JSON_EACH (written, json_get(result_step(green, found.step), "sources")) {
		found.position++;
		if (text_equals(written->valuestring, source) && --occurrence == 0)
			return found;
	}
	return NOWHERE;
}

bool failure_is_of_effects(const cJSON *failure)
{
	return reason_is(failure, REASON_NO_EFFECT | REASON_DIALOG | REASON_NAVIGATION) ||
	       json_is(json_get(failure, "proposal"), "rule", "effect");
}

const cJSON *moment_at(const cJSON *trace, struct spot spot)
{
	if (!json_get(spot_command(trace, spot), "page"))
		return NULL;
	for (; spot.step; spot = spot_before(trace, spot)) {
		const cJSON *page = json_get(spot_command(trace, spot), "page");

		if (json_get(page, "text"))
			return page;
	}
	return NULL;
}

const cJSON *moment_of_failure(const cJSON *result)
{
	const cJSON *failure = json_get(result, "failure");

	return json_get(failure, "page") ? json_get(failure, "page")
					 : trace_page(result, json_int(failure, "step", 1));
}

/* An action's moment lies before it, so what it brought about is in the next command's. */
struct spot spot_to_compare(const cJSON *green, const cJSON *result)
{
	const cJSON *failure = json_get(result, "failure");
	struct spot spot = spot_in_green(green, result, spot_of_failure(result));
	bool navigates = command_has(failure, TRAIT_NAVIGATES);

	return spot.step > 0 && failure_is_of_effects(failure) && !navigates
		       ? spot_after(green, spot)
		       : spot;
}

static int distance(const cJSON *green, const cJSON *was, const cJSON *result, const cJSON *now)
{
	AUTO_JSON cJSON *removed = trace_lines_only_in(green, was, result, now);
	AUTO_JSON cJSON *added = trace_lines_only_in(result, now, green, was);

	return cJSON_GetArraySize(removed) + cJSON_GetArraySize(added);
}

const cJSON *moment_to_compare(const cJSON *green, const cJSON *result)
{
	const cJSON *failure = json_get(result, "failure");
	const cJSON *moment = moment_at(green, spot_to_compare(green, result));
	const cJSON *now = moment_of_failure(result);
	int step = trace_same_step(green, result, json_int(failure, "step", 1));
	const cJSON *began = trace_page(green, step - 1);
	const cJSON *ended = trace_page(green, step);

	if (moment || !green)
		return moment;
	if (json_is(failure, "verb", "start"))
		return trace_page(green, 0);
	if (!began || !ended || text_starts(json_text(failure, "verb"), "verify") ||
	    failure_is_of_effects(failure))
		return ended;
	return distance(green, began, result, now) < distance(green, ended, result, now) ? began
											 : ended;
}
