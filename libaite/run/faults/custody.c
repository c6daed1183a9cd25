#include "run/faults/custody.h"

#include "core/base/rewriter.h"
#include "core/base/url.h"
#include "run/network/precedent.h"

enum {
	SHORTEST_VALUE = 4 /* a shorter one would also be found where it is not meant */
};

bool is_cleaning_up(const struct execution *x)
{
	return x->reached_finally || x->cleaning_up;
}

static void add_swap(cJSON *swaps, const char *value)
{
	if (value && strlen(value) >= SHORTEST_VALUE)
		cJSON_AddItemToArray(swaps, json_build("{from:%s, to:%s}", value, PRECEDENT_OWN));
}

static char *general(const struct execution *x, const char *text, bool is_encoded)
{
	AUTO_JSON cJSON *swaps = cJSON_CreateArray();
	AUTO_FREE char *spaced = xstrdup(text);

	for (char *plus = spaced; is_encoded && (plus = strchr(plus, '+'));)
		*plus = ' ';
	AUTO_FREE char *decoded = is_encoded ? url_decode(spaced, strlen(spaced)) : NULL;
	AUTO_FREE char *valid =
		text_from_bytes(decoded ? decoded : text, strlen(decoded ? decoded : text));
	AUTO_FREE char *masked = mask_text(&x->mask, valid);
	add_swap(swaps, json_string(x->result, "runid"));
	JSON_EACH (value, json_get(json_get(x->test, "fault"), "own"))
		add_swap(swaps, cJSON_GetStringValue(value));
	return rewrite_text(swaps, masked);
}

bool custody_admits(struct execution *x, const char *method, const char *url, const char *body,
		    bool is_due, cJSON **like)
{
	const cJSON *fault = json_get(x->test, "fault");
	bool is_broken = json_bool(x->result, "fault_injected");

	*like = NULL;
	if (!fault)
		return true;
	if (!x->precedent)
		x->precedent = precedent_new(json_get(fault, "precedent"),
					     json_is(fault, "kind", "rehearse"));
	AUTO_FREE char *address = general(x, url, true);
	AUTO_FREE char *content = general(x, body, true);
	struct errand errand = {method, address, content, is_due, is_cleaning_up(x)};
	if (is_broken && !precedent_allows(x->precedent, &errand))
		return false;
	*like = precedent_note(x->precedent, &errand, is_broken);
	return true;
}

void custody_hear(struct execution *x, cJSON *like, const char *reply)
{
	if (!x->precedent)
		return;
	AUTO_FREE char *text = general(x, reply, false);
	precedent_hear(x->precedent, like, text);
}

void custody_note_stop(struct execution *x, const char *method, const char *url)
{
	json_append(x->result, "stopped",
		    json_build("{method:%s, url:%s, finally:%b}", method, url, is_cleaning_up(x)));
}

void custody_end(struct execution *x)
{
	if (x->precedent && x->precedent->is_rehearsal)
		json_set(x->result, "precedent", json_copy(x->precedent->notes));
	precedent_free(x->precedent);
	x->precedent = NULL;
}
