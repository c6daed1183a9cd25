/* Gherkin's grammar: a feature's text as a tree. */
#pragma once

#include "core/base/base.h"

enum gherkin_style {
	GHERKIN_NONE,
	GHERKIN_STRICT,   /* a .feature file, read as Cucumber reads it */
	GHERKIN_MARKDOWN, /* a .feature.md file: headings and bullets */
	GHERKIN_LOOSE,    /* scenarios in any other file, with or without a Feature, among notes */
};

enum gherkin_style gherkin_style_of(const char *path, const char *body);
/*
 * Each part is {title, tags, notes}. The feature and each of its `rules` may have a
 * `background` and `scenarios`, both with `steps`; a scenario may have `examples`, with `rows`.
 * A step is {keyword, text, type, data}, where `data` lists its table and its doc string.
 */
cJSON *gherkin_parse(const char *body, enum gherkin_style style, int first_line, struct error *err);
