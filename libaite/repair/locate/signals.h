/* Measuring how a candidate agrees with the target, signal by signal. */
#pragma once

#include "repair/locate/profile.h"

enum signal_id {
#define SIGNAL(name, ...) SIGNAL_##name,
#include "repair/locate/weights.def"
#undef SIGNAL
	SIGNAL_COUNT
};

struct signal {
	const char *name;
	const char *strategy;
	double guess;
	double weight;
	const char *reason;
};

extern const struct signal signal_table[SIGNAL_COUNT];

/* One number a signal: what was measured, or what it weighs. */
struct signals {
	double of[SIGNAL_COUNT];
};

/* One for each candidate, in order. */
struct signals *signals_measure(const cJSON *target, const cJSON *candidates);
/* The table's weights. `misses` (which may be NULL) counts how often each strategy has missed. */
void signals_weights(const cJSON *misses, struct signals *weights);
/* The log-odds that the candidate is the target. */
double signals_sum(const struct signals *measured, const struct signals *weights);
