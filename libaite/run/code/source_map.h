/* Reading a source map, as ECMA-426 defines it. */
#pragma once

#include "core/base/base.h"

/* Lines and columns count from 0. */
struct mapping {
	int line;
	int column;
	int source; /* what `on_source` gave for it */
	int source_line;
	int source_column;
};

struct map_reader {
	/* `content` may be NULL. Below 0, that source's mappings are passed over. */
	int (*on_source)(const char *name, const char *content, void *arg);
	void (*on_mapping)(const struct mapping *mapping, void *arg);
	void *arg;
};

/* False if it is no source map, or a damaged one. */
bool source_map_read(const cJSON *map, const struct map_reader *reader);
