/*
 * Fits the ranker's weights and its threshold to labelled pages on stdin, and says how they do on
 * sites that neither was chosen with. Usage: tune [-v]; -v lists each such case that went wrong.
 *
 * The model is a choice among the candidates and "none of them", whose log-odds are 0.
 */
#include <math.h>

#include "trials.h"

enum {
	FOLDS = 8,
	ROUNDS = 100,
	THRESHOLDS = 12,
	/* A wrong click costs as much as this many proposals for a person to review. */
	WRONG_COST = 8,
};
static const double STEP = 0.08;
/* The pull towards each weight's guess, in cases' worth of evidence. */
static const double PULL = 3.0;
/* Candidates that the guesses put this low cannot matter, and are most of the work. */
static const double HOPELESS_ODDS = -4.5;

/* The last two are by threshold. */
struct tally {
	int targets, first, accepted[THRESHOLDS], wrong[THRESHOLDS];
};

static double threshold(int number)
{
	return 0.5 + number / 4.0;
}

static void add_scaled(struct signals *sum, const struct signals *more, double scale)
{
	for (int i = 0; i < SIGNAL_COUNT; i++)
		sum->of[i] += more->of[i] * scale;
}

static void guessed_weights(struct signals *weights)
{
	for (int i = 0; i < SIGNAL_COUNT; i++)
		weights->of[i] = signal_table[i].guess;
}

/* Of the right candidates only the best takes part, as only the best does in a ranking. */
static void add_gradient(const struct trial *trial, const struct signals *weights,
			 struct signals *gradient)
{
	const struct signals *right = NULL;
	struct signals expected = {0};
	double total = 1;

	for (int i = 0; i < trial->count; i++) {
		const struct signals *measured = &trial->measured[i];
		double odds = signals_sum(measured, weights);

		if (!trial->deleted && trial_lists(trial, "accept", i)) {
			if (!right || odds > signals_sum(right, weights))
				right = measured;
		} else if (odds > HOPELESS_ODDS &&
			   (trial->deleted || !trial_lists(trial, "twins", i))) {
			add_scaled(&expected, measured, exp(odds));
			total += exp(odds);
		}
	}
	if (right) {
		add_scaled(&expected, right, exp(signals_sum(right, weights)));
		total += exp(signals_sum(right, weights));
		add_scaled(gradient, right, 1);
	}
	add_scaled(gradient, &expected, -1 / total);
}

/* Gradient ascent with a step size for each weight. No weight may contradict its reason's sign. */
static void fit(const struct trials *trials, int left_out, int left_out_too,
		struct signals *weights)
{
	struct signals speed = {0};
	struct signals scale = {0};

	guessed_weights(weights);
	for (int round = 1; round <= ROUNDS; round++) {
		struct signals gradient = {0};

		for (int t = 0; t < trials->count; t++) {
			int fold = trials->all[t].site % FOLDS;

			if (fold != left_out && fold != left_out_too)
				add_gradient(&trials->all[t], weights, &gradient);
		}
		for (int i = 0; i < SIGNAL_COUNT; i++) {
			double guess = signal_table[i].guess;
			double pull = i == SIGNAL_BASE ? 0 : PULL * (weights->of[i] - guess);
			double slope = gradient.of[i] - pull;

			speed.of[i] = 0.8 * speed.of[i] + 0.2 * slope;
			scale.of[i] = 0.9 * scale.of[i] + 0.1 * slope * slope;
			weights->of[i] += STEP * (1 - (double)round / ROUNDS) * speed.of[i] /
					  (sqrt(scale.of[i]) + 1e-3);
			if (weights->of[i] * guess < 0)
				weights->of[i] = 0;
		}
	}
}

static void explain(const struct trial *trial, const struct ranking *ranking, const char *what)
{
	AUTO_FREE char *target = descriptor_phrase(json_get(trial->label, "target"));
	AUTO_FREE char *best = descriptor_phrase(ranking->best);

	printf("%s: site %d, %s -> %s, score %.2f, lead %.1f, %s\n", what, trial->site, target,
	       best, ranking->score, ranking->lead,
	       ranking->refused ? ranking->refused : "accepted");
}

/* `explained` is the threshold whose mistakes are listed, or -1. */
static void judge(const struct trial *trial, const struct signals *weights, int explained,
		  struct tally *tally)
{
	struct question question = {.target = json_get(trial->label, "target"),
				    .candidates = trial->candidates,
				    .weights = weights,
				    .odds_to_repair = threshold(0)};
	struct ranking ranking;

	rank(&question, &ranking);
	bool first = !trial->deleted && trial_lists(trial, "accept", ranking.index);
	bool right = first || (!trial->deleted && trial_lists(trial, "twins", ranking.index));
	tally->targets += !trial->deleted;
	tally->first += first;
	for (int at = 0; at < THRESHOLDS; at++) {
		bool acts = !ranking.refused &&
			    log(ranking.score / (1 - ranking.score)) >= threshold(at);

		(right ? tally->accepted : tally->wrong)[at] += acts;
		if (at == explained && acts && !right)
			explain(trial, &ranking, trial->deleted ? "wrong (deleted)" : "wrong");
		else if (at == explained && !trial->deleted && !(first && acts))
			explain(trial, &ranking, first ? "refused" : "not first");
	}
	ranking_release(&ranking);
}

static void judge_fold(const struct trials *trials, int fold, const struct signals *weights,
		       int explained, struct tally *tally)
{
	for (int t = 0; t < trials->count; t++) {
		if (trials->all[t].site % FOLDS == fold)
			judge(&trials->all[t], weights, explained, tally);
	}
}

static int worth(const struct tally *tally, int at)
{
	return tally->accepted[at] - WRONG_COST * tally->wrong[at];
}

static int best_threshold(const struct tally *tally)
{
	int best = 0;

	for (int at = 1; at < THRESHOLDS; at++)
		best = worth(tally, at) >= worth(tally, best) ? at : best;
	return best;
}

/* For each fold, how the other folds do when they are left out in turn, and it always is. */
static void judge_without_each(const struct trials *trials, struct tally *without)
{
	struct signals weights;

	for (int one = 0; one < FOLDS; one++) {
		for (int other = 0; other < one; other++) {
			fit(trials, one, other, &weights);
			judge_fold(trials, other, &weights, -1, &without[one]);
			judge_fold(trials, one, &weights, -1, &without[other]);
		}
	}
}

static void print_fit(const struct trials *trials, const struct tally *left_out)
{
	struct signals weights;

	fit(trials, -1, -1, &weights);
	for (int i = 0; i < SIGNAL_COUNT; i++)
		printf("%-18s %5.1f\n", signal_table[i].name, weights.of[i]);
	printf("%-18s %5.2f\n", "ODDS_TO_REPAIR", threshold(best_threshold(left_out)));
}

int main(int argc, char **argv)
{
	static struct trials trials;
	bool verbose = argc > 1 && text_equals(argv[1], "-v");
	struct tally without[FOLDS] = {0};
	struct tally all = {0};
	int accepted = 0;
	int wrong = 0;
	struct error err = {0};

	if (trials_read(stdin, &trials, &err) < 0) {
		fprintf(stderr, "tune: %s\n", err.text);
		return EXIT_INVALID;
	}
	judge_without_each(&trials, without);
	for (int fold = 0; fold < FOLDS; fold++) {
		int chosen = best_threshold(&without[fold]);
		struct tally before = all;
		struct signals weights;

		fit(&trials, fold, fold, &weights);
		judge_fold(&trials, fold, &weights, verbose ? chosen : -1, &all);
		accepted += all.accepted[chosen] - before.accepted[chosen];
		wrong += all.wrong[chosen] - before.wrong[chosen];
	}
	print_fit(&trials, &all);
	printf("On sites left out: %d targets, ranked first %.1f%%, accepted rightly %.1f%%, "
	       "wrongly %.1f%%\n",
	       all.targets, 100.0 * all.first / all.targets, 100.0 * accepted / all.targets,
	       50.0 * wrong / all.targets);
	return 0;
}
