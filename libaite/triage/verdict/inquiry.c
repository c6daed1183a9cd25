#include "triage/verdict/inquiry.h"

enum {
	MAX_REASON_BYTES = 400
};

void find_for(struct inquiry *inquiry, enum side side, enum weight weight, const char *format, ...)
{
	AUTO_BUF struct buf sentence = {0};
	va_list args;

	va_start(args, format);
	buf_vformat(&sentence, format, args);
	va_end(args);
	AUTO_FREE char *words = text_shorten(buf_text(&sentence), MAX_REASON_BYTES);
	cJSON_AddItemToArray(inquiry->findings, json_build("{side:%d, weight:%d, words:%s}",
							   (int)side, (int)weight, words));
	inquiry->weights[side] += (int)weight;
}

void name_cause(struct inquiry *inquiry, const char *cause)
{
	if (!inquiry->cause)
		inquiry->cause = xstrdup(cause);
}

static enum side leading_side(const int *weights)
{
	for (enum side side = 0; side < SIDE_NONE; side++) {
		bool leads = weights[side] >= CLEAR;

		for (enum side other = 0; other < SIDE_NONE; other++)
			leads &= other == side || weights[side] > weights[other] + SLIGHT;
		if (leads)
			return side;
	}
	return SIDE_NONE;
}

/* The weightiest first. */
static void give_reasons(const struct inquiry *inquiry, enum side side, const char *lead_in,
			 cJSON *suggestion)
{
	for (int weight = DECISIVE; weight > 0; weight--) {
		JSON_EACH (finding, inquiry->findings) {
			AUTO_FREE char *words =
				xformat("%s%s", lead_in, json_text(finding, "words"));

			if (json_int(finding, "side", 0) == (int)side &&
			    json_int(finding, "weight", 0) == weight)
				json_append(suggestion, "because", cJSON_CreateString(words));
		}
	}
}

cJSON *inquiry_conclude(const struct inquiry *inquiry)
{
	static const char *const verdicts[] = {"app", "script", "environment", "unsure"};
	static const char *const for_side[] = {
		"For the app: ", "For the script: ", "For the environment: "};
	enum side winner = leading_side(inquiry->weights);
	cJSON *suggestion = json_build("{verdict:%s, because:[], cause:%s}", verdicts[winner],
				       winner == SIDE_SCRIPT ? NULL : inquiry->cause);

	if (winner != SIDE_NONE)
		give_reasons(inquiry, winner, "", suggestion);
	for (enum side side = 0; side < SIDE_NONE; side++) {
		if (side != winner)
			give_reasons(
				inquiry, side,
				winner == SIDE_NONE ? for_side[side] : "Outweighed: ", suggestion);
	}
	give_reasons(inquiry, SIDE_NONE, "", suggestion);
	return suggestion;
}

const cJSON *inquiry_request(const struct inquiry *inquiry, const char *weight)
{
	JSON_EACH (request, json_get(inquiry->changes, "requests")) {
		if (json_is(request, "weight", weight))
			return request;
	}
	return NULL;
}

const char *inquiry_target_words(const struct inquiry *inquiry)
{
	JSON_EACH (form, json_get(json_get(inquiry->command, "target"), "forms")) {
		if (text_has_word("text name label placeholder", json_text(form, "by")))
			return json_text(form, "value");
	}
	return "";
}

const char *inquiry_scope_words(const struct inquiry *inquiry)
{
	const cJSON *within = json_get(json_get(inquiry->command, "target"), "within");

	JSON_EACH (form, json_get(json_get(within, "target"), "forms")) {
		if (text_has_word("text name", json_text(form, "by")))
			return json_text(form, "value");
	}
	return json_text(within, "text");
}
