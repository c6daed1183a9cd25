#include "run/code/source_map.h"

#include "check.h"

static int on_source(const char *name, const char *content, void *arg)
{
	(void)content;
	(void)arg;
	return text_ends(name, "a.ts") ? 7 : -1;
}

static void on_mapping(const struct mapping *at, void *out)
{
	buf_format(out, "%d:%d>%d@%d:%d ", at->line, at->column, at->source, at->source_line,
		   at->source_column);
}

/* Takes the map. */
static char *mappings_of(cJSON *map)
{
	AUTO_JSON cJSON *owned = map;
	struct buf out = {0};

	if (!source_map_read(owned, &(struct map_reader){on_source, on_mapping, &out}))
		buf_add_text(&out, "damaged");
	return buf_detach(&out);
}

static cJSON *plain(const char *mappings)
{
	return json_build("{sources:['a.ts', 'library.js'], mappings:%s}", mappings);
}

int main(void)
{
	CHECK_NEW_TEXT(mappings_of(plain("AAAA,gBACE;;EAAD,C")), "0:0>7@0:0 0:16>7@1:2 2:2>7@1:1 ");
	CHECK_NEW_TEXT(mappings_of(plain("ACAA,EDAA")), "0:2>7@0:0 ");
	CHECK_NEW_TEXT(mappings_of(json_build("{sections:[{offset:{line:3, column:5}, map:%J}]}",
					      plain("AAAA;AACA"))),
		       "3:5>7@0:0 4:0>7@1:0 ");
	CHECK_NEW_TEXT(mappings_of(plain("AEAA")), "damaged");
	CHECK_NEW_TEXT(mappings_of(plain("AADA")), "damaged");
	CHECK_NEW_TEXT(mappings_of(plain("A!")), "damaged");
	CHECK_NEW_TEXT(mappings_of(plain("////////////")), "damaged");
	CHECK_NEW_TEXT(mappings_of(NULL), "damaged");
	return check_finish();
}
