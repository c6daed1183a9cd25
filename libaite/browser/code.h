/* Which of its scripts' code a page has run, as a browser tells it. */
#pragma once

#include "core/base/base.h"

/* Offsets count UTF-16 units. */
struct code_range {
	int start;
	int end;
	bool ran;
	const char *function; /* its name, which may be "", if it is a whole function; else NULL */
};

/* One script, as one document or worker loaded it. All of it lasts as long as the call. */
struct code_load {
	const char *hash; /* of its text */
	const char *url;
	/* These two come once for each hash, if they could be read. */
	const char *text;
	const char *map; /* the address of its source map, as the script spells it */
	/* Outer ranges come first. Within a function that did not run, none is listed. */
	const struct code_range *ranges;
	size_t range_count;
	bool is_whole; /* false if the browser lost count, so that more may have run */
};

typedef void code_reader(const struct code_load *load, void *arg);
