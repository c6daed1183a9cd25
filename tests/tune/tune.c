/*
 * Fits the ranker's weights to labelled pages on stdin, and says how they do on sites that they
 * were not fitted to. Usage: tune [-v]; -v lists each such case that went wrong.
 *
 * The model is a choice among the candidates and "none of them", whose log-odds are 0.
 */
#include <math.h>

#include "trials.h"

enum {
	FOLDS = 8,
	ROUNDS = 100,
};
static const double STEP = 0.08;
/* The pull towards each weight's guess, in cases' worth of evidence. */
static const double PULL = 3.0;
/* Candidates that the guesses put this low cannot matter, and are most of the work. */
static const double HOPELESS_ODDS = -4.5;

struct tally {
	int targets, first, accepted, wrong;
};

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
static void fit(const struct trials *trials, int left_out, struct signals *weights)
{
	struct signals speed = {0};
	struct signals scale = {0};

	guessed_weights(weights);
	for (int round = 1; round <= ROUNDS; round++) {
		struct signals gradient = {0};

		for (int t = 0; t < trials->count; t++) {
			if (trials->all[t].site % FOLDS != left_out)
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

static void judge(const struct trial *trial, const struct signals *weights, bool verbose,
		  struct tally *tally)
{
	struct question question = {.target = json_get(trial->label, "target"),
				    .candidates = trial->candidates,
				    .weights = weights};
	struct ranking ranking;

	rank(&question, &ranking);
	bool first = !trial->deleted && trial_lists(trial, "accept", ranking.index);
	bool right = first || (!trial->deleted && trial_lists(trial, "twins", ranking.index));
	bool acts = !ranking.refused;
	tally->targets += !trial->deleted;
	tally->first += first;
	tally->accepted += acts && right;
	tally->wrong += acts && !right;
	if (verbose && acts && !right)
		explain(trial, &ranking, trial->deleted ? "wrong (deleted)" : "wrong");
	else if (verbose && !trial->deleted && !(first && acts))
		explain(trial, &ranking, first ? "refused" : "not first");
	ranking_release(&ranking);
}

static void judge_fold(const struct trials *trials, int fold, bool verbose, struct tally *tally)
{
	struct signals weights;

	fit(trials, fold, &weights);
	for (int t = 0; t < trials->count; t++) {
		if (trials->all[t].site % FOLDS == fold)
			judge(&trials->all[t], &weights, verbose, tally);
	}
}

static void print_fit(const struct trials *trials)
{
	struct signals weights;

	fit(trials, -1, &weights);
	for (int i = 0; i < SIGNAL_COUNT; i++)
		printf("%-18s %5.1f\n", signal_table[i].name, weights.of[i]);
}

int main(int argc, char **argv)
{
	static struct trials trials;
	bool verbose = argc > 1 && text_equals(argv[1], "-v");
	struct tally all = {0};
	struct error err = {0};

	if (trials_read(stdin, &trials, &err) < 0) {
		fprintf(stderr, "tune: %s\n", err.text);
		return EXIT_INVALID;
	}
	for (int fold = 0; fold < FOLDS; fold++)
		judge_fold(&trials, fold, verbose, &all);
	print_fit(&trials);
	printf("On sites left out: %d targets, ranked first %.1f%%, accepted rightly %.1f%%, "
	       "wrongly %.1f%%\n",
	       all.targets, 100.0 * all.first / all.targets, 100.0 * all.accepted / all.targets,
	       50.0 * all.wrong / all.targets);
	return 0;
}
