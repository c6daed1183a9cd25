#include "repair/locate/rank.h"

#include <math.h>

#include "repair/locate/rules.h"
#include "repair/locate/thresholds.h"

struct scored {
	const cJSON *candidate;
	int index;
	double odds;
};

static int by_odds(const void *left, const void *right)
{
	const struct scored *a = left;
	const struct scored *b = right;

	if (a->odds != b->odds)
		return a->odds > b->odds ? -1 : 1;
	return a->index - b->index;
}

/* Best first, ending with a row that has no candidate. */
static struct scored *score_all(const struct question *question)
{
	size_t count = (size_t)cJSON_GetArraySize(question->candidates);
	struct scored *all = xcalloc(count + 1, sizeof(*all));
	AUTO_FREE struct signals *measured =
		signals_measure(question->target, question->candidates);
	struct signals weights;
	int index = 0;

	signals_weights(question->misses, &weights);
	if (question->weights)
		weights = *question->weights;
	JSON_EACH (candidate, question->candidates) {
		all[index] =
			(struct scored){candidate, index, signals_sum(&measured[index], &weights)};
		index++;
	}
	qsort(all, count, sizeof(*all), by_odds);
	return all;
}

/* The next that could be the target, and is not a part or a wrapper of `apart_from`. */
static const struct scored *next_eligible(const struct question *question, const struct scored *at,
					  const cJSON *apart_from)
{
	for (; at->candidate; at++) {
		if (!descriptors_overlap(at->candidate, apart_from) &&
		    !rules_known_as(question->target, question->lookalikes, at->candidate) &&
		    !rules_other_record(question->target, at->candidate))
			return at;
	}
	return NULL;
}

static bool differs(const cJSON *was, const cJSON *now, const char *field)
{
	return !text_equals(json_text(was, field), json_text(now, field));
}

const char *change_name(const cJSON *was, const cJSON *now)
{
	static const char *const changes[][2] = {
		{"text", "text changed"},
		{"placeholder", "placeholder changed"},
		{"label", "label changed"},
		{"role", "role changed"},
		{"tag", "tag changed"},
		{"testid", "test id changed"},
		{"id", "id changed"},
		{"name", "name changed"},
		{"href", "address changed"},
		{"class", "class changed"},
		{"data", "attributes changed"},
		{"alt", "alt text changed"},
		{"xpath", "moved"},
	};

	for (size_t i = 0; i < COUNT_OF(changes); i++) {
		if (differs(was, now, changes[i][0]))
			return changes[i][1];
	}
	return NULL;
}

static void refuse(struct ranking *ranking, enum located outcome, const char *rule, const char *why)
{
	ranking->rule = rule;
	ranking->outcome = outcome;
	ranking->refused = xstrdup(why);
}

/* With the green run's look-alikes to rule out what was there before, less likeness will do. */
static double odds_needed(const struct question *question, const cJSON *best)
{
	const cJSON *target = question->target;
	bool keeps_words =
		*descriptor_caption(target) &&
		(rules_says_the_same(target, best) || rules_nearly_says_the_same(target, best));

	if (json_bool(target, "sole") && keeps_words && rules_in_its_place(target, best))
		return ODDS_TO_PROPOSE;
	if (question->is_gated && rules_same_link(target, question->lookalikes, best))
		return ODDS_TO_PROPOSE;
	return ODDS_TO_REPAIR;
}

static void decide(const struct question *question, double odds, struct ranking *ranking)
{
	const cJSON *target = question->target;
	bool vouched_for = rules_says_the_same(target, ranking->best) ||
			   rules_means_the_same(target, question->lookalikes, ranking->best);
	bool may_be_tried =
		!question->is_unheld && rules_nearly_says_the_same(target, ranking->best);
	bool rival_is_likely = odds - ranking->lead >= ODDS_TO_PROPOSE;
	double lead_needed = !vouched_for && rival_is_likely ? LEAD_WHEN_REWORDED : LEAD_TO_REPAIR;
	const char *rule;
	AUTO_FREE char *objection =
		rules_objection(target, question->lookalikes, ranking->best, &rule);

	if (odds < ODDS_TO_PROPOSE)
		refuse(ranking, LOCATED_NOT_FOUND, "absent", "nothing on the page is like it");
	else if (ranking->lead < lead_needed)
		refuse(ranking, LOCATED_AMBIGUOUS, "tie", "another element is about as likely");
	else if (objection)
		refuse(ranking, LOCATED_DRIFTED, rule, objection);
	else if (odds < odds_needed(question, ranking->best))
		refuse(ranking, LOCATED_DRIFTED, "weak", "too much about it has changed");
	else if (!vouched_for && !may_be_tried)
		refuse(ranking, LOCATED_DRIFTED, "reworded",
		       "its words have changed, and nothing shows that they mean the same");
	else
		ranking->outcome =
			change_name(target, ranking->best) ? LOCATED_REPAIRED : LOCATED_FOUND;
}

void rank(const struct question *question, struct ranking *ranking)
{
	AUTO_FREE struct scored *all = score_all(question);
	const struct scored *best = next_eligible(question, all, NULL);
	bool only_others = !best || best->odds < ODDS_TO_PROPOSE;

	*ranking = (struct ranking){.index = -1};
	if (!all->candidate) {
		refuse(ranking, LOCATED_NOT_FOUND, "absent", "there are no candidates");
		return;
	}
	if (only_others)
		best = all;
	const struct scored *rival = next_eligible(question, best + 1, best->candidate);
	ranking->index = best->index;
	ranking->best = best->candidate;
	ranking->rival = rival ? rival->candidate : NULL;
	ranking->score = 1 / (1 + exp(-best->odds));
	ranking->lead = rival ? best->odds - rival->odds : INFINITY;
	if (only_others && best->odds >= ODDS_TO_PROPOSE) {
		ranking->outcome = LOCATED_NOT_FOUND;
		ranking->refused = rules_objection(question->target, question->lookalikes,
						   ranking->best, &ranking->rule);
		return;
	}
	decide(question, best->odds, ranking);
}

void ranking_release(struct ranking *ranking)
{
	free(ranking->refused);
	ranking->refused = NULL;
}

const char *located_name(enum located outcome)
{
	static const char *const names[] = {"found", "repaired", "drifted", "ambiguous",
					    "not-found"};

	return names[outcome];
}
