/* The charts of all the scripts that a worker's tests have loaded, each drawn once. */
#pragma once

#include "browser/code.h"
#include "run/code/chart.h"
#include "run/network/gateway.h"

/* Starts as {0}. */
struct atlas {
	struct repository repository;
	struct atlas_page *pages;
};

/* NULL if the script's text has never come. With no gateway, no source map is fetched. */
const struct chart *atlas_chart(struct atlas *atlas, const struct code_load *load,
				const struct gateway *gateway);
void atlas_release(struct atlas *atlas);
