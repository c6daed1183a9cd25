/* Prices, and the caps that a call must fit under before it is made. */
#pragma once

#include "model/ledger.h"

/* Dollars for a million tokens. */
struct price {
	bool known;
	double input;
	double output;
};

/* Reads the option of that name, "IN/OUT". */
int price_read(const struct settings *settings, enum setting option, struct price *price,
	       struct error *err);
double price_of(const struct price *price, const struct usage *usage);

/* Fails (E007) if a call that takes `worst` could pass a cap of the run or of the month. */
int budget_check(const struct settings *settings, const char *run, const struct usage *worst,
		 struct error *err);
